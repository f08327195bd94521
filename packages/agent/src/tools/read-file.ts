import fs from "node:fs";
import {
  decodeFile,
  describeFormat,
  encodeName,
  invalid,
  plural,
  showRawBytes,
  type TextFormat,
  withNewlines,
} from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { formatAt, MAX_BYTES, readSample } from "./file-format.ts";
import { boundedLines, takeLines } from "./lines.ts";
import { confine, existingFile, filePath } from "./paths.ts";

const DEFAULT_LINES = 2000;
const LINE_BYTES = 2000;

/** A file's pieces in UTF-8, without its mark. Raw bytes stay as they are. */
async function* asUtf8(pieces: AsyncIterable<Buffer> | Buffer[], format: TextFormat): AsyncGenerator<Buffer> {
  let { marked } = format;
  for await (const piece of pieces) {
    const { text } = decodeFile(piece, { ...format, marked });
    yield encodeName(Array.isArray(pieces) ? withNewlines(text) : text);
    marked = false;
  }
}

function formatNote(format: TextFormat): string[] {
  if (format.encoding === "UTF-8") return [];
  return format.encoding === "unknown"
    ? [
        "[The file's encoding is unknown, so its bytes beyond ASCII are shown as \\xNN. edit_file can keep those, and add only ASCII.]",
      ]
    : [`[The file is in ${describeFormat(format)}. edit_file and write_file keep that.]`];
}

export const readFile = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "read_file",
    description:
      "Read a text file. Each line comes after its number and a tab, which are not part of the file. " +
      `One call returns at most ${DEFAULT_LINES} lines by default, fewer if they are long, and says where to ` +
      "continue. In a large file, find the place with grep and read only that part. " +
      "To read several files, make the calls in one turn.",
    schema: z.object({
      path: filePath,
      offset: z
        .number()
        .int()
        .min(0)
        .optional()
        .describe("Number of the first line to read, counting from 1"),
      limit: z.number().int().min(1).optional().describe("How many lines to read"),
    }),
    repeatable: true,
    async run({ path: name, offset, limit = DEFAULT_LINES }, { signal }) {
      const path = confine(root, name, hidden);
      const { size } = existingFile(path, name);
      if (size === 0) return `[${name} is empty]`;
      const whole = size <= MAX_BYTES ? fs.readFileSync(encodeName(path)) : undefined;
      const format = formatAt(root, path, whole ?? readSample(encodeName(path)));
      if (format.binary) throw invalid(`${name} is a binary file of ${size} bytes, so it cannot be shown.`);
      const first = offset || 1;
      let number = 0;
      async function* numbered() {
        const pieces = whole ? [whole] : fs.createReadStream(encodeName(path), { signal });
        for await (const line of boundedLines(asUtf8(pieces, format), LINE_BYTES)) {
          if (++number >= first) yield `${number}\t${showRawBytes(line)}`;
        }
      }
      const { lines, more } = await takeLines(numbered(), limit);
      if (number === 0) return `[${name} is empty]`;
      if (lines.length === 0) throw invalid(`${name} has only ${plural(number, "line")}.`);
      if (more) lines.push(`[The file goes on. Continue with offset ${first + lines.length}.]`);
      return [...lines, ...formatNote(format)].join("\n");
    },
  });
