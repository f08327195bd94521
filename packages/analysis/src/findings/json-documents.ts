import type { Line } from "./lines.ts";

interface Span {
  first: number;
  start: number;
  last: number;
  end: number;
}

const DOCUMENT_START = /\[\s*\{\s*(?:"|$)|\{\s*"|[[{]\s*$/;
const OPENING = /^\s*(?:\[\s*)?(?:\{\s*)?(?:"|$)/;

/** The JSON documents among a task's other output, each with the line that it starts on. */
export function jsonDocuments(lines: readonly Line[]): { line: Line; document: unknown }[] {
  return outermostSpans(lines).flatMap(({ first, start, last, end }) => {
    const line = lines[first];
    const texts = lines
      .slice(first, last + 1)
      .map(({ text }, at) => (first + at === last ? text.slice(0, end) : text));
    try {
      return line ? { line, document: JSON.parse(texts.join("\n").slice(start)) } : [];
    } catch {
      return [];
    }
  });
}

/** One pass, in which a bracket or quote that other text leaves open hides nothing after it. */
function outermostSpans(lines: readonly Line[]): Span[] {
  const spans: Span[] = [];
  const open: { first: number; start: number; depth: number; closer: string }[] = [];
  let depth = 0;
  for (const [at, { text }] of lines.entries()) {
    const start = text.includes("{") || text.includes("[") ? text.search(DOCUMENT_START) : -1;
    if (start < 0 && !open.length) continue;
    let awaited = start >= 0;
    let inString = false;
    // Inside a document, the bracket may be in a string. Outside, quotes before it mean nothing.
    for (
      let column = open.length && OPENING.test(text) ? 0 : Math.max(start, 0);
      column < text.length;
      column++
    ) {
      const char = text[column];
      if (inString) {
        if (char === "\\") column++;
        else if (char === '"') inString = false;
      } else if (char === '"') inString = true;
      else if (char === "{" || char === "[") {
        if (awaited && column >= start) {
          open.push({ first: at, start: column, depth, closer: char === "{" ? "}" : "]" });
          awaited = false;
        }
        depth++;
      } else if (char === "}" || char === "]") {
        const closed = open.at(-1)?.depth === --depth ? open.pop() : undefined;
        if (closed?.closer !== char) continue;
        while ((spans.at(-1)?.first ?? -1) >= closed.first) spans.pop();
        spans.push({ first: closed.first, start: closed.start, last: at, end: column + 1 });
      }
    }
  }
  return spans;
}
