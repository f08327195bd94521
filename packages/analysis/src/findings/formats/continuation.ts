import { type Cursor, isCodeFrame, linesWhile } from "./format.ts";

const hasPosition = (text: string) => /\w:\d+:|\(\d+,\d+\):/.test(text);
const endsInCode = (text: string) => /\[[a-z-]+\]$/.test(text.trimEnd());

/**
 * The lines that go on with the message at the cursor, and how many lines to pass over for them.
 * Only tools known to continue are followed: after any other, an indented line is as likely a runner's noise.
 */
export function readContinuation(
  cursor: Cursor,
  path: string,
  message: string,
): { lines: string[]; length: number } {
  const from = (offset: number, lines: string[]) => ({ lines, length: offset - 1 + lines.length });

  if (/^\w+ TS\d+:/.test(message)) {
    return from(
      1,
      linesWhile(cursor, 1, (text) => /^(?: {2})+\S/.test(text)),
    );
  }
  if (path.endsWith(".go")) {
    return from(
      1,
      linesWhile(cursor, 1, (text) => text.startsWith("\t") && !hasPosition(text)),
    );
  }
  if (path.endsWith(".java")) {
    // javac puts the source and a caret before its details. Maven leaves them out.
    const offset = isCodeFrame(cursor, 1) ? 3 : 1;
    const isDetail = (text: string) =>
      /^\s{2,}(?!\s|at |Note: |\d+ (?:error|warning))./.test(text) && !hasPosition(text);
    return from(offset, linesWhile(cursor, offset, isDetail));
  }
  if (/\.pyi?$/.test(path) && /^\s/.test(cursor.line(0))) {
    // pyright
    return from(
      1,
      linesWhile(cursor, 1, (text) => /^\s{3,}\S/.test(text)),
    );
  }
  if (/\.pyi?$/.test(path) && message.startsWith("error:") && !endsInCode(message)) {
    // mypy --pretty wraps a message without indenting it, and ends it with the code.
    const wrapped = linesWhile(cursor, 1, (text) => /^\S/.test(text) && !hasPosition(text));
    return from(1, wrapped.slice(0, wrapped.findIndex(endsInCode) + 1));
  }
  return from(1, []);
}
