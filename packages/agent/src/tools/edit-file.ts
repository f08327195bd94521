import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { invalid, plural } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../tool.ts";
import { ignoredNote } from "./ignored-writes.ts";
import { confine, existingFile, filePath } from "./paths.ts";
import { replaceFile } from "./write-file.ts";

const MAX_BYTES = 8 * 1024 * 1024;

/** One character per byte, so that bytes which are not UTF-8 pass through an edit unchanged. */
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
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

function replace(text: string, places: [number, number][], replacement: string, literal: boolean): string {
  const withCrlf = literal ? replacement : replacement.replaceAll("\n", "\r\n");
  const lastNewline = text.lastIndexOf("\n");
  let [result, done, newline] = ["", 0, -1];
  for (const [start, end] of places) {
    // New lines end as the edited line does.
    if (newline < start) newline = start > lastNewline ? lastNewline : text.indexOf("\n", start);
    result += text.slice(done, start) + (text[newline - 1] === "\r" ? withCrlf : replacement);
    if (result.length > 2 * MAX_BYTES) throw invalid("That edit would make the file too large. Use bash.");
    done = end;
  }
  return result + text.slice(done);
}

function whyMissing(data: Buffer, old: string): string {
  if (!isUtf8(data)) return "The file is not UTF-8, so match only its ASCII text.";
  const squeeze = (text: string) => text.replace(/\s+/g, "");
  return squeeze(data.toString()).includes(squeeze(old))
    ? "The text is there with different whitespace. Read those lines again and copy them exactly."
    : "Read the file again and copy the text exactly, without line numbers.";
}

export const editFile = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "edit_file",
    description:
      "Replace one exact piece of text in a file and leave everything else as it is. `old_string` must match " +
      "the file, indentation included, in exactly one place: add neighbouring lines until it does, or set " +
      "`replace_all`. Both strings are plain text, not patterns. Write line breaks as plain newlines; " +
      "a CRLF file keeps its endings. Several edits in one turn apply in order.",
    schema: z.object({
      path: filePath,
      old_string: z.string().min(1).describe("The text to replace, without read_file's line numbers"),
      new_string: z.string().describe("The text to put in its place; empty to delete"),
      replace_all: z.boolean().optional().describe("Replace every occurrence in the file"),
    }),
    mutates: true,
    async run({ path: name, old_string: old, new_string: replacement, replace_all: all }, { signal }) {
      const path = confine(root, name, hidden);
      const stats = existingFile(path, name);
      if (stats.size > MAX_BYTES) throw invalid(`${name} is too large for edit_file. Change it with bash.`);
      if (old === replacement)
        throw invalid("old_string and new_string are the same, so nothing would change.");
      const data = fs.readFileSync(path);
      const text = data.toString("latin1");
      const places = occurrences(text, asBytes(old), !all);
      const [first, second] = places;
      if (!first) throw invalid(`old_string is not in ${name}. ${whyMissing(data, old)}`);
      const line = lineAt(text, first[0]);
      if (second && !all) {
        throw invalid(
          `old_string occurs more than once in ${name}, first at lines ${line} and ${lineAt(text, second[0])}. ` +
            "Add neighbouring lines to single one out, or set replace_all.",
        );
      }
      const edited = replace(text, places, asBytes(replacement), `${old}${replacement}`.includes("\r"));
      replaceFile(path, Buffer.from(edited, "latin1"), stats);
      const note = await ignoredNote(root, path, signal);
      return `Edited ${name}: ${plural(places.length, "replacement")}, starting at line ${line}.${note}`;
    },
  });
