import type { Where } from "./finding.ts";
import type { Line } from "./lines.ts";
import { scanOutput } from "./scan-output.ts";
import { TrackedPaths } from "./tracked-paths.ts";

const WORD = /[^\s"'`‘’“”()[\]{}<>:;,=|?!#*]+/g;
const PASSED = /^\s*(?:(?:ok|pass|passed|skip|skipped|unchanged)(?![\w./-])|[✓✔√])|\s(?:ok|passed)\s*$/i;
const FAILED =
  /(?<!\b(?:0|no|without) )\b(?:err|errors?|fail(?:s|ed|ures?|ing)?|fatal|panic(?:ked)?|cannot|can't|could not|couldn't|unable|invalid|unexpected|not ok)\b(?![:=] ?0\b)|[a-z](?:Error|Exception)\b|[✖✗✘×❌]/i;
/** A runner repeats the command that failed, with every file that it was given. */
const RUNNER = /^(?:g?make(?:\[\d+\])?: |npm (?:error|ERR!) command|\s*ERR_PNPM_|(?:\w+:? )?Command failed)/;
const STACK_FRAME = /^\s+(?:at |File "|from |❯ )|^\S+:\d+$/;

/**
 * The tracked files that a failure's output blames: those of its findings, error lines and stack frames.
 * When there are none, every file that it mentions, except on lines that report a pass.
 */
export function namedFiles(output: string, where: Where): string[] {
  const paths = new TrackedPaths(where);
  const { found, unread } = scanOutput(output, paths);
  const blamed = new Set(
    found.flatMap(({ diagnostic, from }) => paths.find(diagnostic.path, from.hint) ?? []),
  );
  const mentioned = new Set<string>();
  const reach = wordsByEnding(where);

  for (const line of unread.flatMap(splitReports)) {
    const { files, rest } = readMentions(line, paths, reach);
    if (!files.size) continue;
    const said = `${line.tag ?? ""} ${rest}`;
    const failed = !RUNNER.test(line.text) && (FAILED.test(said) || STACK_FRAME.test(line.text));
    // A passing test's title may well speak of errors, so how the line starts counts most.
    if (PASSED.test(failed ? `${said.slice(0, 20)}.` : said)) continue;
    for (const file of files) (failed ? blamed : mentioned).add(file);
  }
  return [...(blamed.size ? blamed : mentioned)];
}

/** One line may report on several files, as in "ok a.js; failed b.js". */
function splitReports(line: Line): Line[] {
  return PASSED.test(line.text) ? line.text.split(/ \/ |; /).map((text) => ({ ...line, text })) : [line];
}

const ending = (word: string) => word.slice(word.lastIndexOf("/") + 1);

/** For the last word of each file's name, the most words that a mention of such a file can have. */
function wordsByEnding({ files, roots }: Where): Map<string, number> {
  const inRoot = Math.max(1, ...roots.map((root) => root.match(WORD)?.length ?? 1));
  const reach = new Map<string, number>();
  for (const file of files) {
    const words = file.match(WORD) ?? [];
    const last = ending(words.at(-1) ?? "");
    reach.set(last, Math.max(reach.get(last) ?? 0, words.length + inRoot));
  }
  return reach;
}

/** The files on a line, and its other words, since a file called errors.js is no error. */
function readMentions({ text, hint }: Line, paths: TrackedPaths, reach: ReadonlyMap<string, number>) {
  const files = new Set<string>();
  let rest = "";
  let restFrom = 0;
  let starts: number[] = [];
  for (const { 0: whole, index } of text.matchAll(WORD)) {
    starts.push(index);
    let length = whole.length;
    while (whole[length - 1] === ".") length--;
    const word = whole.slice(0, length);
    // A name that is percent-encoded, or quoted by git, is known only once it is decoded.
    const words = reach.get(ending(word)) ?? (/%[\dA-F]{2}|\\\d{3}/i.test(word) ? 2 : 0);
    if (!words) continue;
    const end = index + length;
    for (const start of starts.slice(-words)) {
      const file = findMention(text, start, end, (printed) => paths.find(printed, hint));
      if (!file) continue;
      files.add(file);
      rest += text.slice(restFrom, start);
      restFrom = end;
      starts = [];
      break;
    }
  }
  return { files, rest: rest + text.slice(restFrom) };
}

function findMention(
  text: string,
  start: number,
  end: number,
  find: (printed: string) => string | undefined,
) {
  const printed = text.slice(start, end);
  const before = text[start - 1] ?? "";
  return (
    // A name may start with a bracket, as in [id].tsx.
    (/[[(]/.test(before) ? find(before + printed) : undefined) ??
    find(before === '"' ? `"${printed}"` : printed) ??
    // A diff puts a/ and b/ before its paths.
    (/^[ab]\//.test(printed) ? find(printed.slice(2)) : undefined)
  );
}
