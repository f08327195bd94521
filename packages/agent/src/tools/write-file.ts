import fs from "node:fs";
import { dirname, join } from "node:path";
import {
  decodeFile,
  encodeFile,
  encodeName,
  endsLinesWithCr,
  hasRawBytes,
  invalid,
  lineEndingOf,
  plural,
  requireEncodable,
  stageFile,
} from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { formatAt, MAX_BYTES } from "./file-format.ts";
import { ignoredNote } from "./ignored-writes.ts";
import { confine, filePath, regularFile } from "./paths.ts";

/**
 * Replaces a file by renaming, so that a failed write leaves the old content and other hard links to it,
 * such as a package store's, keep theirs. It is synchronous, so changes apply in the order asked for.
 */
export function replaceFile(root: string, path: string, data: Buffer, old: fs.Stats | undefined): void {
  const raw = hasRawBytes(path);
  if (raw) fs.mkdirSync(encodeName(dirname(path)), { recursive: true });
  const staged = stageFile(raw ? join(root, "file") : path, data, { sync: false });
  try {
    if (old) fs.chmodSync(staged, old.mode);
    fs.renameSync(staged, encodeName(path));
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

/** A line that `before` has keeps its ending, and a new one takes the usual. Endings given outright stay. */
function withEndingsOf(before: string, content: string): string {
  if (endsLinesWithCr(before) && !content.includes("\r")) return content.replaceAll("\n", "\r");
  if (content.includes("\r\n") || !before.includes("\r\n")) return content;
  const endings = new Map<string, string[]>();
  for (const line of before.split("\n").slice(0, -1).reverse()) {
    const bare = line.replace(/\r$/, "");
    const known = endings.get(bare) ?? [];
    known.push(bare === line ? "\n" : "\r\n");
    endings.set(bare, known);
  }
  const usual = lineEndingOf(before);
  const lines = content.split("\n");
  return lines
    .map((line, i) => (i === lines.length - 1 ? line : line + (endings.get(line)?.pop() ?? usual)))
    .join("");
}

/** `content` in the encoding and line endings of the file that it replaces. */
function bytesFor(root: string, path: string, name: string, content: string, old?: fs.Stats): Buffer {
  const refuse = (reason: string) =>
    invalid(`${name} ${reason}. To replace it all the same, delete it with bash first.`);
  if (old && old.size > MAX_BYTES) throw refuse("is too large for write_file");
  const data = old ? fs.readFileSync(encodeName(path)) : Buffer.alloc(0);
  const text = content.replace(/^\ufeff/, "");
  const file = decodeFile(data, formatAt(root, path, data, text));
  if (file.binary) throw refuse("is a binary file");
  if (hasRawBytes(file.text))
    throw refuse("holds text in an unknown encoding, which rewriting it would destroy. Use edit_file");
  requireEncodable(text, file, name);
  return encodeFile({
    ...file,
    marked: file.marked || text !== content,
    text: withEndingsOf(file.text, text),
  });
}

export const writeFile = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "write_file",
    description:
      "Create a file, or replace all of an existing one, with the content given. Missing folders are created. " +
      "An existing file keeps its encoding and its line endings, so write plain newlines. " +
      "To change part of a file use edit_file, which costs less and cannot lose the rest.",
    schema: z.object({ path: filePath, content: z.string().describe("The whole content of the file") }),
    mutates: true,
    async run({ path: name, content }, { signal }) {
      const path = confine(root, name, hidden);
      const old = regularFile(path, name);
      if (!old && path.includes("\ufffd") && name.includes("\ufffd"))
        throw invalid(`${name} has a garbled character in its name. Copy the name from glob.`);
      const data = bytesFor(root, path, name, content, old);
      replaceFile(root, path, data, old);
      return `${old ? "Replaced" : "Created"} ${name} (${plural(data.length, "byte")}).${await ignoredNote(root, path, signal)}`;
    },
  });
