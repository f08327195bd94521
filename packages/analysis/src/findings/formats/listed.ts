const BEFORE = /^(?:would reformat:?|unformatted:|Diff in) /i;
const AFTER = /(?: at line \d+|:\d+):$/;

/** The path of a line that may only list a file: grep -l, gofmt -l, prettier, black, ruff format, rustfmt. */
export function listedPath(text: string): string {
  const line = text.trim();
  return BEFORE.test(line) ? line.replace(BEFORE, "").replace(AFTER, "") : line;
}
