import fs from "node:fs";
import { relative } from "node:path";
import {
  boundedSearch,
  clip,
  encodeName,
  globMatcher,
  hasRawBytes,
  ifPresent,
  invalid,
  isExclusion,
  plural,
  type Searched,
} from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { gitPaths } from "./git-lines.ts";
import { takeLines } from "./lines.ts";
import { argument, confine, hiddenTest } from "./paths.ts";
import { perlPattern } from "./perl-pattern.ts";
import { textsOf } from "./searched-files.ts";

const MAX_MATCHES = 200;
const LINE_CHARACTERS = 500;

/** The tracked and new files under `folder` or, if git ignores that folder, all that are there. */
async function filesUnder(top: string, folder: string, signal: AbortSignal): Promise<string[]> {
  const ignored =
    folder !== "" && (await gitPaths(top, ["check-ignore", "--no-index", `./${folder}`], signal)).length > 0;
  const which = ["--cached", "--others", ...(ignored ? [] : ["--exclude-standard"])];
  // No argument can hold a raw byte.
  const limit = folder === "" || hasRawBytes(folder) ? "." : folder;
  const paths = await gitPaths(top, ["--literal-pathspecs", "ls-files", ...which, "--", limit], signal);
  return paths.filter((path) => folder === "" || path.startsWith(`${folder}/`)).sort();
}

/** Every file's count, the largest first, for as many files as fit. The totals leave none out. */
async function countsIn(texts: Iterable<Searched>, pattern: RegExp, signal: AbortSignal): Promise<string[]> {
  const files: { name: string; count: number }[] = [];
  for await (const { name, lines } of boundedSearch(pattern, texts, { lines: Infinity, signal }))
    files.push({ name, count: lines.length });
  if (files.length === 0) return [];
  const total = files.reduce((sum, { count }) => sum + count, 0);
  const rows = files.sort((a, b) => b.count - a.count).map(({ name, count }) => `${name}:${count}`);
  const { lines, more } = await takeLines(rows, MAX_MATCHES);
  const shown = more ? ` The ${lines.length} with the most are shown.` : "";
  return [...lines, `[${plural(total, "matching line")} in ${plural(files.length, "file")}.${shown}]`];
}

/** As in ripgrep, a glob with no slash is for names at any depth. Others start at the root or at `folder`. */
function globFilter(glob: string, folder: string): (path: string) => boolean {
  const negated = isExclusion(glob);
  const plain = negated ? glob.slice(1) : glob;
  const anywhere = !plain.replace(/\/$/, "").includes("/");
  const matches = globMatcher(anywhere ? [plain, `**/${plain}`, `**/${plain}/**`] : [plain]);
  const below = (path: string) => path.startsWith(`${folder}/`) && matches(path.slice(folder.length + 1));
  return (path) => (matches(path) || below(path)) !== negated;
}

async function* matchesIn(texts: Iterable<Searched>, pattern: RegExp, signal: AbortSignal) {
  for await (const { name, text, lines } of boundedSearch(pattern, texts, {
    lines: MAX_MATCHES + 1,
    signal,
  })) {
    const all = text.split("\n");
    for (const at of lines) {
      const line = all[at]?.replace(/\r$/, "") ?? "";
      const cut = line.length > LINE_CHARACTERS;
      yield `${name}:${at + 1}:${cut ? `${clip(line, LINE_CHARACTERS - 1)} [line cut]` : line}`;
    }
  }
}

export const grep = (root: string, hidden: readonly string[]): Tool =>
  defineTool({
    name: "grep",
    description:
      "Search the text of files, line by line, and return each match as path:line:text. " +
      "Binary files are skipped. So are files that git ignores, unless `path` names an ignored file or folder. " +
      `Shows at most ${MAX_MATCHES} matches. To size a job, use \`count\`, which has no limit.`,
    schema: z.object({
      pattern: argument.describe(
        "A Perl-style regular expression. Escape literal brackets and dots, as in `fetch\\(`. Start with `(?i)` to ignore case",
      ),
      path: argument
        .or(z.literal(""))
        .optional()
        .describe("A file, a folder, or a glob such as `src/**/*.ts`. Default: the whole repository"),
      glob: argument
        .or(z.literal(""))
        .optional()
        .describe(
          "Search only files that match, such as `*.{ts,tsx}` (at any depth) or `src/**/*.py`. A leading `!` leaves them out",
        ),
      count: z
        .boolean()
        .optional()
        .describe("Return path:count for each file, and the totals of matching lines and files"),
    }),
    repeatable: true,
    async run({ pattern, path: name, glob, count }, { signal }) {
      const top = fs.realpathSync(root);
      const path = confine(top, name || ".", hidden);
      const stats = ifPresent(() => fs.statSync(encodeName(path)));
      const [wanted, inside, isHidden] = [perlPattern(pattern), relative(top, path), hiddenTest(top, hidden)];
      let names = [inside];
      if (stats?.isDirectory()) names = await filesUnder(top, inside, signal);
      else if (!stats) names = (await filesUnder(top, "", signal)).filter(globMatcher([inside]));
      if (!stats && names.length === 0)
        throw invalid(
          `${name} is no file or folder, and matches none. Start a glob with **/ to look in every folder.`,
        );
      if (glob) names = names.filter(globFilter(glob, inside));
      if (glob && names.length === 0)
        return `No matches: the glob ${glob} matches no file${name ? ` in ${name}` : ""}.`;
      const unread: string[] = [];
      const texts = textsOf(
        top,
        names.filter((each) => !isHidden(each)),
        wanted,
        unread,
      );
      const { lines, more } = count
        ? { lines: await countsIn(texts, wanted, signal), more: false }
        : await takeLines(matchesIn(texts, wanted, signal), MAX_MATCHES);
      if (lines.length === 0) lines.push("No matches.");
      if (unread.length > 0)
        lines.push(`[Too large or unreadable, so not searched: ${clip(unread.join(", "), 500)}]`);
      if (more)
        lines.push(
          "[There are more matches. Set `count` to count them all, or narrow the pattern, path or glob.]",
        );
      return lines.join("\n");
    },
  });
