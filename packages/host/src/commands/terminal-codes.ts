const ESC = "\\x1b";
/** Colours and cursor moves; titles and links; character sets and the other short codes. */
const code = new RegExp(
  `${ESC}(?:\\[[0-?]*[ -/]*[@-~]|[\\]P^_X][^\\x07${ESC}\\n]*(?:\\x07|${ESC}\\\\)|[ -/]*[0-~])`,
  "g",
);
/** Spinners also go back to the start of the line this way. */
const toFirstColumn = new RegExp(`${ESC}\\[[01]?G`, "g");

/** Of a line that was written over, its last version. A carriage return that only ends the line stays. */
function lastVersion(line: string): string {
  const last = line.split("\r").findLast(Boolean) ?? "";
  return line.endsWith("\r") ? `${last}\r` : last;
}

/** A command's output without terminal codes, and without progress that it wrote over. */
export function withoutTerminalCodes(text: string): string {
  const plain = text.includes("\x1b") ? text.replace(toFirstColumn, "\r").replace(code, "") : text;
  return plain.includes("\r") ? plain.split("\n").map(lastVersion).join("\n") : plain;
}
