import { oneLine, printable } from "@muster/host";

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function code(text: string): string {
  const line = oneLine(text);
  const fence = fenceFor(line, 1);
  return line.includes("`") ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** One line in which nothing is markup, a link, an image or a mention. Plain code spans stay as they are. */
export const plain = (text: string): string =>
  oneLine(text)
    .split(/((?<!`)`[^`]+`(?!`))/)
    .map((part, i) =>
      i % 2 === 1 ? part : part.replace(/[\\`*[\]<>~&|]|\b_|_\b/g, "\\$&").replace(/@(?=\w)/g, "@\u200b"),
    )
    .join("")
    .replace(/^(#+ |[-+=])/, "\\$1");

export function block(text: string, language = "text"): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}
