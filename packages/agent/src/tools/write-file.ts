import fs from "node:fs";
import { plural, stageFile } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../tool.ts";
import { ignoredNote } from "./ignored-writes.ts";
import { confine, filePath, regularFile } from "./paths.ts";

/**
 * Replaces a file by renaming, so that a failed write leaves the old content and other hard links to it,
 * such as a package store's, keep theirs. It is synchronous, so changes apply in the order asked for.
 */
export function replaceFile(path: string, data: Buffer, old: fs.Stats | undefined): void {
  const staged = stageFile(path, data, { sync: false });
  if (old) fs.chmodSync(staged, old.mode);
  fs.renameSync(staged, path);
}

export const writeFile = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "write_file",
    description:
      "Create a file, or replace all of an existing one, with exactly the content given. Missing folders are created. " +
      "To change part of a file use edit_file, which costs less and cannot lose the rest.",
    schema: z.object({ path: filePath, content: z.string().describe("The whole content of the file") }),
    mutates: true,
    async run({ path: name, content }, { signal }) {
      const path = confine(root, name, hidden);
      const old = regularFile(path, name);
      const data = Buffer.from(content);
      replaceFile(path, data, old);
      return `${old ? "Replaced" : "Created"} ${name} (${plural(data.length, "byte")}).${await ignoredNote(root, path, signal)}`;
    },
  });
