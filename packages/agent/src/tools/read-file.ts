import fs from "node:fs";
import { invalid, plural } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../tool.ts";
import { boundedLines, takeLines } from "./lines.ts";
import { confine, existingFile, filePath } from "./paths.ts";

const DEFAULT_LINES = 2000;
const LINE_BYTES = 2000;

/** Git's rule: a NUL among the first 8000 bytes. */
function isBinary(path: string): boolean {
  const start = Buffer.alloc(8000);
  const fd = fs.openSync(path, "r");
  try {
    return start.subarray(0, fs.readSync(fd, start)).includes(0);
  } finally {
    fs.closeSync(fd);
  }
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
      if (isBinary(path)) throw invalid(`${name} is a binary file of ${size} bytes, so it cannot be shown.`);
      const first = offset || 1;
      let number = 0;
      async function* numbered() {
        for await (const line of boundedLines(fs.createReadStream(path, { signal }), LINE_BYTES)) {
          if (++number >= first) yield `${number}\t${number === 1 ? line.replace(/^\ufeff/, "") : line}`;
        }
      }
      const { lines, more } = await takeLines(numbered(), limit);
      if (lines.length === 0) throw invalid(`${name} has only ${plural(number, "line")}.`);
      if (more) lines.push(`[The file goes on. Continue with offset ${first + lines.length}.]`);
      return lines.join("\n");
    },
  });
