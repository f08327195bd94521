import fs from "node:fs";
import {
  decodeFile,
  encodeFile,
  encodeName,
  endsLinesWithCr,
  hasRawBytes,
  invalid,
  plural,
  readRawBytes,
  requireEncodable,
  type TextFile,
} from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { formatAt, MAX_BYTES } from "./file-format.ts";
import { ignoredNote } from "./ignored-writes.ts";
import { confine, existingFile, filePath } from "./paths.ts";
import { replaceFile } from "./write-file.ts";

const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** Where `old` occurs, as [start, end] in `text`. A model sees no CRs, so its LF also matches a CRLF. */
function occurrences(text: string, old: string, overlapping: boolean): [number, number][] {
  const exact = old.includes("\r");
  const seen = exact ? text : text.replaceAll("\r\n", "\n");
  const advance = (from: number, count: number) => {
    let at = from;
    for (let step = 0; step < count; step++) at += !exact && text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  const found: [number, number][] = [];
  let [last, start] = [0, 0];
  for (let at = seen.indexOf(old); at >= 0; at = seen.indexOf(old, at + (overlapping ? 1 : old.length))) {
    [last, start] = [at, advance(start, at - last)];
    found.push([start, advance(start, old.length)]);
    // Two are enough to refuse the edit.
    if (overlapping && found.length === 2) break;
  }
  return found;
}

function replace(text: string, spans: [number, number][], replacement: string, literal: boolean): string {
  const withCrlf = literal ? replacement : replacement.replaceAll("\n", "\r\n");
  const lastNewline = text.lastIndexOf("\n");
  let [result, done, newline] = ["", 0, -1];
  for (const [start, end] of spans) {
    // New lines end as the edited line does.
    if (newline < start) newline = start > lastNewline ? lastNewline : text.indexOf("\n", start);
    result += text.slice(done, start) + (text[newline - 1] === "\r" ? withCrlf : replacement);
    if (result.length > 2 * MAX_BYTES) throw invalid("That edit would make the file too large. Use bash.");
    done = end;
  }
  return result + text.slice(done);
}

/** Undoes what read_file changed to show `text`: raw bytes as `\xNN`, and lone CRs as newlines. */
function asInFile(text: string, old: string, replacement: string): [string, string] {
  const raw = hasRawBytes(text) && old !== readRawBytes(old) && occurrences(text, old, true).length === 0;
  const crs = endsLinesWithCr(text) && !`${old}${replacement}`.includes("\r");
  const restore = (shown: string) => (raw ? readRawBytes(shown) : shown).replaceAll("\n", crs ? "\r" : "\n");
  return [restore(old), restore(replacement)];
}

function whyMissing(text: string, old: string): string {
  if (text.normalize().includes(old.normalize()))
    return "The text is there with its accents stored differently. Match only the text around them.";
  const squeeze = (some: string) => some.replace(/\s+/g, "");
  return squeeze(text).includes(squeeze(old))
    ? "The text is there with different whitespace. Read those lines again and copy them exactly."
    : "Read the file again and copy the text exactly, without line numbers.";
}

/** In Shift JIS, GBK and Big5, a character's second byte can look like a letter or a backslash. */
const splitsCharacter = ({ encoding, binary, text }: TextFile, at: number): boolean =>
  encoding === "unknown" && !binary && at > 0 && /^[^\0-\x7f][@-~]$/.test(text.slice(at - 1, at + 1));

export const editFile = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "edit_file",
    description:
      "Replace one exact piece of text in a file and leave everything else as it is. `old_string` must match " +
      "the file, indentation included, in exactly one place: add neighbouring lines until it does, or set " +
      "`replace_all`. Both strings are plain text, not patterns. Write line breaks as plain newlines; " +
      "the file keeps its line endings and its encoding. Several edits in one turn apply in order.",
    schema: z.object({
      path: filePath,
      old_string: z.string().min(1).describe("The text to replace, without read_file's line numbers"),
      new_string: z.string().describe("The text to put in its place; empty to delete"),
      replace_all: z.boolean().optional().describe("Replace every occurrence in the file"),
    }),
    mutates: true,
    async run({ path: name, old_string, new_string, replace_all: all }, { signal }) {
      const path = confine(root, name, hidden);
      const stats = existingFile(path, name);
      if (stats.size > MAX_BYTES) throw invalid(`${name} is too large for edit_file. Change it with bash.`);
      if (old_string === new_string)
        throw invalid("old_string and new_string are the same, so nothing would change.");
      const data = fs.readFileSync(encodeName(path));
      const file = decodeFile(data, formatAt(root, path, data, new_string));
      const { text } = file;
      const [old, replacement] = asInFile(text, old_string, new_string);
      const spans = occurrences(text, old, !all);
      const [first, second] = spans;
      if (!first) throw invalid(`old_string is not in ${name}. ${whyMissing(text, old)}`);
      const line = lineAt(text, first[0]);
      if (second && !all) {
        throw invalid(
          `old_string occurs more than once in ${name}, first at lines ${line} and ${lineAt(text, second[0])}. ` +
            "Add neighbouring lines to single one out, or set replace_all.",
        );
      }
      // What the edit only carries along is in the file already.
      const added = [...replacement].filter((character) => !old.includes(character)).join("");
      requireEncodable(added, file, name);
      if (spans.flat().some((at) => splitsCharacter(file, at)))
        throw invalid(
          `In ${name}, old_string may begin or end within a two-byte character. Widen it to whole words.`,
        );
      const edited = replace(text, spans, replacement, `${old}${replacement}`.includes("\r"));
      replaceFile(root, path, encodeFile({ ...file, text: edited }), stats);
      const note = await ignoredNote(root, path, signal);
      return `Edited ${name}: ${plural(spans.length, "replacement")}, starting at line ${line}.${note}`;
    },
  });
