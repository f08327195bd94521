// Patterns as text in the style of a diff. Every line of a file gets a sign, so none can pass for a heading.
import { plural, printable, showRawBytes } from "@muster/host";
import { hasLines } from "./edits.ts";
import { aroundDifference } from "./example.ts";
import type { EditPatterns, Pattern } from "./group.ts";

export interface ExampleLimits {
  /** For each side. */
  lines: number;
  /** Characters in a line. */
  width: number;
}

type Shown = Pick<Pattern, "kind" | "example" | "lines">;

const WHOLE = { lines: Number.POSITIVE_INFINITY, width: Number.POSITIVE_INFINITY };
const SHORTER = [WHOLE, { lines: 60, width: 500 }, { lines: 8, width: 200 }];
/** The most that `describeOmitted` writes. */
const NOTICE_BYTES = 450;

/** One line in which nothing is invisible or acts on a terminal. */
export const visible = (text: string): string =>
  printable(showRawBytes(text).replaceAll("\n", "\\n")).replace(
    /(?! )[\p{Default_Ignorable_Code_Point}\p{Zs}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

export function placeOf({ kind, example }: Shown): string {
  return visible(example.file) + (kind === "lines" ? `:${example.line}` : "");
}

/** A pattern's example as `-` and `+` lines. */
export function exampleLines(pattern: Shown, limits: ExampleLimits): { lines: string[]; whole: boolean } {
  const { example, kind } = pattern;
  const split = (text: string, count: number) =>
    !hasLines(pattern) ? [text] : text || count > 0 ? text.split("\n") : [];
  const [old, now] = [
    split(example.before, pattern.lines.removed),
    split(example.after, pattern.lines.added),
  ];
  let whole = !example.cut && kind !== "huge";
  const side = (sign: string, own: string[], other: string[]) => {
    const shown = own.slice(0, limits.lines).map((line, i) => {
      whole &&= line.length <= limits.width;
      return `${sign} ${visible(aroundDifference(line, other[i] ?? "", limits.width)[0])}`;
    });
    if (shown.length === own.length) return shown;
    whole = false;
    return [...shown, `(${plural(own.length - shown.length, "more line")} left out)`];
  };
  const lines = [...side("-", old, now), ...side("+", now, old)];
  if (example.cut || kind === "huge") lines.push("(too long to show whole)");
  return { lines, whole };
}

export function describeTotals({ edits, files, lines, patterns, exceptions }: EditPatterns): string {
  const size = `${plural(edits, "edit")} in ${plural(files, "file")} (+${lines.added} -${lines.removed} lines)`;
  return `${size}: ${plural(patterns.length, "pattern")} and ${plural(exceptions.length, "lone edit")}.`;
}

function entryOf(pattern: Pattern, limits: ExampleLimits) {
  const { count, files, summary } = pattern;
  const { lines, whole } = exampleLines(pattern, limits);
  const what = count === 1 ? "Lone edit" : `${count} edits in ${plural(files.length, "file")}, such as`;
  const text = `\n\n${[`@@ ${what} at ${placeOf(pattern)}: ${visible(summary)}`, ...lines].join("\n")}`;
  return { pattern, text, whole, bytes: Buffer.byteLength(text) };
}

function describeOmitted(omitted: Pattern[]): string {
  if (omitted.length === 0) return "";
  const lone = omitted.filter(({ count }) => count === 1).length;
  const edits = omitted.reduce((sum, { count }) => sum + count, 0) - lone;
  const files = [...new Set(omitted.flatMap(({ files }) => files))];
  const named = files
    .slice(0, 5)
    .map(visible)
    .filter((name) => Buffer.byteLength(name) <= 60);
  return (
    `\n\nLeft out for lack of room: ${plural(lone, "lone edit")}, and ${plural(omitted.length - lone, "pattern")} ` +
    `of ${plural(edits, "edit")}, in ${plural(files.length, "file")}${named.length > 0 ? ` such as ${named.join(", ")}` : ""}.`
  );
}

/**
 * Lone edits first, then patterns from the rarest, within `maxBytes`. Long examples are shortened before any entry is
 * dropped. Unless `whole`, the text says what it lacks.
 */
export function describePatterns(
  found: EditPatterns,
  { maxBytes }: { maxBytes: number },
): { text: string; whole: boolean } {
  const ordered = [...found.exceptions, ...found.patterns.toReversed()];
  const totals = describeTotals(found);
  let entries: ReturnType<typeof entryOf>[] = [];
  const textOf = () => totals + entries.map(({ text }) => text).join("");
  for (const limits of SHORTER) {
    entries = ordered.map((pattern) => entryOf(pattern, limits));
    if (entries.reduce((sum, { bytes }) => sum + bytes, totals.length) <= maxBytes)
      return { text: textOf(), whole: entries.every(({ whole }) => whole) };
  }
  let room = maxBytes - totals.length - NOTICE_BYTES;
  const omitted: Pattern[] = [];
  entries = entries.filter(({ pattern, bytes }) => {
    if (bytes > room) omitted.push(pattern);
    else room -= bytes;
    return omitted.at(-1) !== pattern;
  });
  const fitting = [textOf() + describeOmitted(omitted), `${totals} All left out.`, "All left out."];
  return { text: fitting.find((text) => Buffer.byteLength(text) <= maxBytes) ?? "", whole: false };
}
