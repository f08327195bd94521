const unsafe = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code}`;
}

/** Text that is safe on a terminal: control characters, but for newlines and tabs, are shown as escapes. */
export const printable = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(unsafe, (c) => (c === "\n" || c === "\t" ? c : escaped(c)));

/** Printable text on a single line, so that it cannot pass for another line of output. */
export const oneLine = (text: string): string => printable(text.replace(/[\r\n\t]+ */g, " ").trim());

/** At most `limit` characters, cut at the end. */
export function clip(text: string, limit: number): string {
  if (limit < 1) return "";
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** At most `limit` characters, cut at the start: the end of a log says most. */
export function clipStart(text: string, limit: number): string {
  if (limit < 1) return "";
  return text.length <= limit
    ? text
    : `…${text.slice(text.length + 1 - limit).replace(/^[\udc00-\udfff]/, "")}`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
