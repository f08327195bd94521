import fs from "node:fs";
import { join, relative } from "node:path";
import { ifPresent, invalid, messageOf } from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../tool.ts";
import { gitLines, gitPaths } from "./git-lines.ts";
import { takeLines } from "./lines.ts";
import { argument, confine, hiddenWithin } from "./paths.ts";

const MAX_MATCHES = 200;
const LINE_BYTES = 500;
const PATHS_PER_CALL = 500;

interface Query {
  syntax: string;
  pattern: string;
  path: string;
  hidden: readonly string[];
}

async function* search(top: string, { syntax, pattern, path, hidden }: Query, signal: AbortSignal) {
  const excluded = hiddenWithin(top, hidden).map((name) => `:(exclude,literal)${name}`);
  const grep = (flags: string[], paths: string[]) => {
    const format = ["-I", "-n", "--no-color", "--no-column", "--no-recurse-submodules"];
    const pathspecs = [...paths.map((name) => `:(literal)${name}`), ...excluded];
    const args = ["grep", syntax, ...format, ...flags, "-e", pattern, "--", ...pathspecs];
    return gitLines(top, args, signal, LINE_BYTES);
  };
  const ignored =
    path !== "." && (await gitPaths(top, ["check-ignore", "--no-index", `./${path}`], signal)).length > 0;
  if (ignored) return yield* grep(["--untracked", "--no-exclude-standard"], [path]);
  yield* grep(["--untracked"], [path]);

  // `--untracked` passes over files that are tracked although an ignore rule covers them.
  const listing = [
    "--literal-pathspecs",
    "ls-files",
    "--cached",
    "--ignored",
    "--exclude-standard",
    "--",
    path,
  ];
  const forced = (await gitPaths(top, listing, signal)).filter(
    (name) => ifPresent(() => fs.realpathSync(join(top, name))) === join(top, name),
  );
  while (forced.length > 0) yield* grep([], forced.splice(0, PATHS_PER_CALL));
}

export const grep = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "grep",
    description:
      "Search the text of files, line by line, and return each match as path:line:text. " +
      "Binary files are skipped. So are files that git ignores, unless `path` names an ignored file or folder. " +
      `Shows at most ${MAX_MATCHES} matches and says when there are more.`,
    schema: z.object({
      pattern: argument.describe(
        "A Perl-style regular expression. Escape literal brackets and dots, as in `fetch\\(`. Start with `(?i)` to ignore case",
      ),
      path: argument
        .or(z.literal(""))
        .optional()
        .describe("A file or folder to search, not a glob. Default: the whole repository"),
    }),
    repeatable: true,
    async run({ pattern, path: name }, { signal }) {
      const top = fs.realpathSync(root);
      const path = confine(top, name || ".", hidden);
      if (!fs.existsSync(path)) throw invalid(`${name} does not exist. Give a file or folder, not a glob.`);
      const find = (syntax: string) =>
        takeLines(
          search(top, { syntax, pattern, path: relative(top, path) || ".", hidden }, signal),
          MAX_MATCHES,
        );
      const { lines, more } = await find("--perl-regexp").catch((error: unknown) => {
        if (!messageOf(error).includes("USE_LIBPCRE")) throw error;
        // This git was built without Perl's syntax.
        return find("--extended-regexp");
      });
      if (more) lines.push("[There are more matches. Narrow the pattern or the path to see them.]");
      return lines.join("\n") || "No matches.";
    },
  });
