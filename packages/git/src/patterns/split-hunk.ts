// Cuts a block of changed lines into edits: the smallest groups of old and new lines that belong together.
import { align, gapsAround, type Pair, type Span } from "./align.ts";
import { depthChange, isContent, type Line } from "./tokens.ts";

interface Row {
  words: string[];
  /** The brackets that it opens, less those that it closes. */
  opens: number;
  /** Its text without white space. */
  bare: () => string;
}

interface Sides {
  before: Row[];
  after: Row[];
}

const rowOf = ({ tokens }: Line): Row => ({
  words: tokens.filter(isContent).map(({ key }) => key),
  opens: tokens.reduce((sum, token) => sum + depthChange(token), 0),
  bare: () => tokens.map(({ key }) => key).join(""),
});

const isEmpty = ({ b, bEnd, a, aEnd }: Span) => b === bEnd && a === aEnd;
const single = ([b, a]: Pair): Span => ({ b, bEnd: b + 1, a, aEnd: a + 1 });
const diagonal = ({ b, bEnd, a }: Span) => Array.from({ length: bEnd - b }, (_, i): Pair => [b + i, a + i]);
const shifted = (pairs: Pair[], { b, a }: Span) => pairs.map(([i, j]): Pair => [b + i, a + j]);

/** Each row's words, of those that the other side has too. What a codemod takes out or puts in drops away. */
function sharedWords(rows: Row[], others: Row[]): string[][] {
  const known = new Set(others.flatMap(({ words }) => words));
  return rows.map(({ words }) => words.filter((word) => known.has(word)));
}

function mostlyIn(words: string[] = [], others: string[] = []): boolean {
  const known = new Set(others);
  return words.filter((word) => known.has(word)).length * 2 >= words.length;
}

/** The old and new lines that share content, in order. A line that was wrapped or joined has several links. */
function linkLines(sides: Sides, span: Span, depth = 0): Pair[] {
  const [before, after] = [sides.before.slice(span.b, span.bEnd), sides.after.slice(span.a, span.aEnd)];
  if (before.length === 0 || after.length === 0) return [];
  if (before.length === 1 && after.length === 1) return diagonal(span);
  const [old, now] = [sharedWords(before, after), sharedWords(after, before)];
  const signature = (words: string[]) => words.toSorted().join("\n") || undefined;
  const anchors = depth < 3 ? shifted(align(old.map(signature), now.map(signature)), span) : [];
  if (anchors.length > 0) {
    return gapsAround(anchors, span).flatMap((gap, i) => [
      ...linkLines(sides, gap, depth + 1),
      ...anchors.slice(i, i + 1),
    ]);
  }
  const inStep = (row: Row, i: number) =>
    row.opens === after[i]?.opens && mostlyIn(old[i], now[i]) && mostlyIn(now[i], old[i]);
  if (before.length === after.length && before.every(inStep)) return diagonal(span);
  const linesOf = (rows: string[][]) => rows.flatMap((words, i) => words.map(() => i));
  const [oldLines, newLines] = [linesOf(old), linesOf(now)];
  return align(old.flat(), now.flat()).map(([i, j]) => [
    span.b + (oldLines[i] ?? 0),
    span.a + (newLines[j] ?? 0),
  ]);
}

function linkedSpans(links: Pair[]): Span[] {
  const spans: Span[] = [];
  for (const [b, a] of links) {
    const last = spans.at(-1);
    if (last && (b < last.bEnd || a < last.aEnd)) Object.assign(last, { bEnd: b + 1, aEnd: a + 1 });
    else spans.push(single([b, a]));
  }
  return spans;
}

/** Takes in the lines of mere punctuation that the other side has on its last line. */
function withRest({ before, after }: Sides, span: Span, next: Pair): Span {
  const textOf = (rows: Row[]) => rows.map((row) => row.bare()).join("");
  const endOf = (rows: Row[], start: number, end: number, limit: number, others: Row[]) => {
    if (end === limit) return end;
    let [text, at] = [textOf(rows.slice(start, end)), end];
    for (const wanted = textOf(others); at < limit; at++) {
      const more = rows[at]?.bare();
      text += more;
      if (!more || !wanted.startsWith(text)) break;
    }
    return at;
  };
  const { b, bEnd, a, aEnd } = span;
  return {
    ...span,
    bEnd: endOf(before, b, bEnd, next[0], after.slice(a, aEnd)),
    aEnd: endOf(after, a, aEnd, next[1], before.slice(b, bEnd)),
  };
}

/** Takes in the lines that close what one side alone left open, such as the `)` under a wrapped call. */
function withClosers({ before, after }: Sides, span: Span, next: Pair): Span {
  const opened = (rows: Row[]) => rows.reduce((sum, { opens }) => sum + opens, 0);
  const surplus = opened(before.slice(span.b, span.bEnd)) - opened(after.slice(span.a, span.aEnd));
  const closedAt = (rows: Row[], start: number, limit: number) => {
    let open = Math.abs(surplus);
    for (let i = start; i < limit && open > 0; i++) {
      open += rows[i]?.opens ?? 0;
      if (open === 0) return i + 1;
    }
    return start;
  };
  return surplus > 0
    ? { ...span, bEnd: closedAt(before, span.bEnd, next[0]) }
    : { ...span, aEnd: closedAt(after, span.aEnd, next[1]) };
}

/** Lines with no link pair up by their text or their place. A run of inserted or deleted lines is one edit. */
function unlinkedSpans({ before, after }: Sides, span: Span): Span[] {
  if (isEmpty(span)) return [];
  const texts = (rows: Row[], start: number, end: number) => rows.slice(start, end).map((row) => row.bare());
  const pairs = shifted(align(texts(before, span.b, span.bEnd), texts(after, span.a, span.aEnd)), span);
  return gapsAround(pairs, span).flatMap((gap, i) => [
    ...(gap.bEnd - gap.b === gap.aEnd - gap.a ? diagonal(gap).map(single) : [gap]),
    ...pairs.slice(i, i + 1).map(single),
  ]);
}

/** Spans in order that hold every line of both sides once. Those of unchanged lines are among them. */
export function splitHunk(before: readonly Line[], after: readonly Line[]): Span[] {
  const whole = { b: 0, bEnd: before.length, a: 0, aEnd: after.length };
  if (before.length * after.length <= 1) return [whole];
  const sides = { before: before.map(rowOf), after: after.map(rowOf) };
  const linked = linkedSpans(linkLines(sides, whole));
  let [b, a] = [0, 0];
  const spans = linked.flatMap((found, i) => {
    const next = linked[i + 1];
    const limit: Pair = next ? [next.b, next.a] : [whole.bEnd, whole.aEnd];
    const span = withClosers(sides, withRest(sides, found, limit), limit);
    const gap = { b, bEnd: span.b, a, aEnd: span.a };
    [b, a] = [span.bEnd, span.aEnd];
    return [...unlinkedSpans(sides, gap), span];
  });
  return [...spans, ...unlinkedSpans(sides, { ...whole, b, a })];
}
