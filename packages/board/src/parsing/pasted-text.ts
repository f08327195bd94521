// What chat windows, web pages and word processors do to a file's text. Lines keep their numbers throughout.
import { faultAt } from "./source-text.ts";

/** No-break and other spaces that look like a plain one, and characters with no width, as a character class. */
export const ODD_SPACES = "\\u00a0\\u2000-\\u200b\\u202f\\u205f\\u2060\\u3000\\ufeff";

export const plainSpaces = (text: string): string =>
  text.replace(/[\u200b\u2060\ufeff]/g, "").replace(new RegExp(`[${ODD_SPACES}]`, "g"), " ");

const lookalikes: [RegExp, string][] = [
  [/[“”„‘’]/, "a curly quote. Type a straight one"],
  [/[：，［］｛｝]/, "full-width punctuation. Type the plain kind"],
  [/(?<=^\s*)[–—•−](?=\s)/, 'a dash or bullet. Type "-"'],
  [new RegExp(`[${ODD_SPACES}]`), "a no-break or invisible space. Type a plain one"],
];

/** Names a character of `text` that only looks like the one that the syntax needs. */
export function lookalikeIn(text: string): string | undefined {
  for (const [pattern, what] of lookalikes) {
    const code = pattern.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    if (code) return `U+${code} is ${what}.`;
  }
  return undefined;
}

interface Block {
  marker: string;
  language: string;
  start: number;
  end?: number;
}

function fencedBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  for (const [index, line] of lines.entries()) {
    // An indented fence is part of a description.
    const [, marker, language = ""] = /^(`{3,}|~{3,})\s*(\w*)/.exec(line) ?? [];
    const last = blocks.at(-1);
    if (!marker) continue;
    if (!last || last.end !== undefined)
      blocks.push({ marker, language: language.toLowerCase(), start: index });
    else if (!language && marker.startsWith(last.marker)) last.end = index;
  }
  return blocks;
}

/** The one YAML or JSON block of a Markdown text, with all other lines blank. Undefined for any other text. */
export function fencedDocument(text: string, file: string): { text: string; language: string } | undefined {
  if (!/^(```|~~~)/m.test(text)) return undefined;
  const lines = text.split(/\r\n?|\n/);
  const blocks = fencedBlocks(lines);
  const startsAsData = lines.slice(0, blocks[0]?.start).some((line) => /^([a-z]\w*:(\s|$)|\s*\{)/.test(line));
  if (startsAsData && !/\.(md|markdown)$/i.test(file)) return undefined;
  const named = blocks.filter(({ language }) => /^(ya?ml|json[c5]?)$/.test(language));
  const [block, second] = named.length > 0 ? named : blocks.filter(({ language }) => !language);
  const fault = (at: Block | undefined, cause: string) =>
    faultAt(file, { line: (at?.start ?? 0) + 1, column: 1 }, cause);
  if (!block) throw fault(blocks[0], "no Markdown fence here holds YAML or JSON. Mark the one that does.");
  if (second)
    throw fault(
      second,
      `a second Markdown fence, after the one on line ${block.start + 1}. Keep one of the two.`,
    );
  const { start, end, language } = block;
  if (end === undefined)
    throw fault(block, "this Markdown fence never closes, so the text may be cut short. Close it.");
  return {
    text: lines.map((line, index) => (index > start && index < end ? line : "")).join("\n"),
    language,
  };
}
