import { isAbsolute, relative } from "node:path";
import { globMatcher, invalid } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { gitPaths } from "./git-lines.ts";
import { takeLines } from "./lines.ts";
import { argument } from "./paths.ts";

const MAX_FILES = 500;

export const glob = (root: string): Tool =>
  defineTool({
    name: "glob",
    description:
      "List the files whose path matches a glob, in sorted order. The pattern is matched against the whole path " +
      "from the repository root: `*.ts` finds files at the top only, and `**/*.ts` finds them at any depth. " +
      "Type names such as `app/(auth)/[id]` as they are. A folder stands for all that is in it. " +
      `New and hidden files are included; files that git ignores are not. Shows at most ${MAX_FILES} and counts the rest.`,
    schema: z.object({ pattern: argument.describe("For example `src/**/*.{ts,tsx}`") }),
    repeatable: true,
    async run({ pattern }, { signal }) {
      const inside = isAbsolute(pattern) ? relative(root, pattern) || "." : pattern;
      if (inside.split("/").includes("..")) {
        throw invalid(`${pattern} leads outside the repository. Write the pattern from its root.`);
      }
      const [listed, deleted] = await Promise.all([
        gitPaths(root, ["ls-files", "--cached", "--others", "--exclude-standard"], signal),
        gitPaths(root, ["ls-files", "--deleted"], signal),
      ]);
      const gone = new Set(deleted);
      const matches = globMatcher([inside]);
      const found = listed.filter((path) => !gone.has(path) && matches(path)).sort();
      if (found.length === 0) return "No files match. Start the pattern with **/ to look in every folder.";
      const { lines, more } = await takeLines(found, MAX_FILES);
      if (more)
        lines.push(`[${lines.length} of ${found.length} files shown. Narrow the pattern to see the rest.]`);
      return lines.join("\n");
    },
  });
