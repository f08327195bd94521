import { oneLine, printable } from "@muster/host";
import { fenced, fenceFor } from "../model/prose.ts";

export function code(text: string): string {
  const line = oneLine(text);
  const fence = fenceFor(line, 1);
  return line.includes("`") ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** A zero-width space breaks what a code host would turn into a link, a mention or an issue's number. */
const inert = (text: string) =>
  text
    .replace(/[\\`*[\]<>~&|$]|\b_+|_+\b/g, (found) => found.replace(/./g, "\\$&"))
    .replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, "$&\u200b");

/** One line in which nothing is markup, a link, an image or a mention. Plain code spans stay as they are. */
export const plain = (text: string): string =>
  oneLine(text)
    .split(/((?<!`)`[^`]+`(?!`))/)
    .map((part, i) => (i % 2 === 1 ? part : inert(part)))
    .join("")
    .replace(/^(#+ |[-+=])/, "\\$1");

export const block = (text: string, language = "text"): string => fenced(printable(text), language);
