import fs from "node:fs";
import { dirname, join, relative } from "node:path";
import {
  boundedSearch,
  clip,
  decodeFile,
  encodeName,
  errorCode,
  formatOf,
  globMatcher,
  hasRawBytes,
  ifPresent,
  invalid,
  MusterError,
  SAMPLE_BYTES,
  type Searched,
  searchedText,
} from "@muster/host";
import { z } from "zod";
import { defineTool, type Tool } from "../conversation/tool.ts";
import { readSample } from "./file-format.ts";
import { gitPaths } from "./git-lines.ts";
import { takeLines } from "./lines.ts";
import { argument, confine, hiddenTest, isDirect } from "./paths.ts";
import { perlPattern } from "./perl-pattern.ts";

const MAX_MATCHES = 200;
const LINE_CHARACTERS = 500;
const MAX_BYTES = 64 * 1024 * 1024;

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

/** The text files among `names`. A link could lead out of the repository, so none is followed. */
function* textsOf(
  top: string,
  names: readonly string[],
  pattern: RegExp,
  unread: string[],
): Generator<Searched> {
  const direct = new Map<string, boolean>();
  for (const name of names) {
    const folder = dirname(name);
    const path = encodeName(`${top}/${name}`);
    try {
      if (!direct.has(folder)) direct.set(folder, isDirect(join(top, folder)));
      const stats = direct.get(folder) ? fs.lstatSync(path, { throwIfNoEntry: false }) : undefined;
      if (!stats?.isFile()) continue;
      if (stats.size > SAMPLE_BYTES && formatOf(readSample(path)).binary) continue;
      if (stats.size > MAX_BYTES) {
        unread.push(name);
        continue;
      }
      const bytes = fs.readFileSync(path);
      const format = formatOf(bytes);
      if (!format.binary) yield { name, text: searchedText(decodeFile(bytes, format), pattern) };
    } catch (error) {
      if (!(error instanceof MusterError) && !/^(EACCES|ENOENT|ENOTDIR)$/.test(errorCode(error) ?? ""))
        throw error;
      unread.push(name);
    }
  }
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
      `Shows at most ${MAX_MATCHES} matches and says when there are more.`,
    schema: z.object({
      pattern: argument.describe(
        "A Perl-style regular expression. Escape literal brackets and dots, as in `fetch\\(`. Start with `(?i)` to ignore case",
      ),
      path: argument
        .or(z.literal(""))
        .optional()
        .describe("A file, a folder, or a glob such as `src/**/*.ts`. Default: the whole repository"),
    }),
    repeatable: true,
    async run({ pattern, path: name }, { signal }) {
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
      const unread: string[] = [];
      const texts = textsOf(
        top,
        names.filter((each) => !isHidden(each)),
        wanted,
        unread,
      );
      const { lines, more } = await takeLines(matchesIn(texts, wanted, signal), MAX_MATCHES);
      if (lines.length === 0) lines.push("No matches.");
      if (unread.length > 0)
        lines.push(`[Too large or unreadable, so not searched: ${clip(unread.join(", "), 500)}]`);
      if (more) lines.push("[There are more matches. Narrow the pattern or the path to see them.]");
      return lines.join("\n");
    },
  });
