import { readContinuation } from "./continuation.ts";
import { type Cursor, isCodeFrame, type TextFormat } from "./format.ts";

/** What stands between a path and its message. The one group that matches is the line. */
const POSITION = new RegExp(
  [
    /:(\d+)(?::\d+){1,3}(?::| - | (?=\S))/, // :line:col: and :line:col - and mypy's ranges
    /:(\d+)(?:\.\d+(?:-[\d.]+)?(?=: ))?:(?!\d+$)/, // :line: and GNU's :line.col:
    /\((\d+)(?:, ?\d+){0,3}\) ?:/, // tsc, MSBuild
    /:\[(\d+)(?:,\d+)?\]/, // Maven
    /: line (\d+)(?:, col \d+,|:)/, // ESLint's compact, bash -n
    /:cell \d+:\d+:\d+:/, // ruff, in a notebook
    /:(?= (?:(?:fatal )?error|warning|[A-Z][a-z]*Error): )/, // the whole file
  ]
    .map((form) => form.source)
    .join("|"),
  "g",
);
const SEVERITY = /^ ?(?:fatal error|error|warning)\b/i;
/** Notes, and the frames of gcc's, Ruby's, pytest's and make's traces. */
const ASIDE =
  /^(?: ?(?:note|remark|information): | +(?:recursively )?required (?:from|by) | {3}in |in [`']| in \S+$| $| recipe for target )/;
/** Such as `vet: `, or a task runner's prefix that the output did not announce. */
const LABEL = /^(?!note|help|ok|pass)[\w@/.:#-]{1,100}(?: [\w:-]{1,60})?: /i;
/** A name may itself hold something like a position, but not many. */
const MOST_POSITIONS = 4;

interface Split {
  path: string;
  position: RegExpExecArray;
  rest: string;
}

/** `path:line[:col]: message` and its relatives: tsc, mypy, pyright, go, gcc, clang, javac, grep -n and most others. */
export const readLocated: TextFormat = (cursor) => {
  const whole = cursor.line(0);
  const split = splitAtPosition(whole.trimStart(), cursor);
  if (!split || isCodeFrame(cursor)) return undefined;
  const { path, position, rest } = split;
  const severe = SEVERITY.test(rest);
  // Indented, it is related information, a stack frame or a test's log, unless it says otherwise.
  if (/^\s/.test(whole) && !severe) return undefined;

  const digits = position.slice(1).find(Boolean);
  const line = digits ? Number(digits) : undefined;
  const lineOnly = /^:\d+:$/.test(position[0]);
  if (ASIDE.test(rest) && !(lineOnly && /^(?:note|remark|information|\s{2})/.test(rest)))
    return { diagnostics: [], length: 1 };
  if (lineOnly && !/^ \S/.test(rest) && !severe) {
    return { diagnostics: [{ path, line, message: rest, quoted: true }], length: 1 };
  }
  const message = rest.trim();
  const more = readContinuation(cursor, path, message);
  return {
    diagnostics: [{ path, line, message: [message, ...more.lines].join(" ") }],
    length: 1 + more.length,
  };
};

function splitAtPosition(text: string, cursor: Cursor): Split | undefined {
  let untracked: Split | undefined;
  POSITION.lastIndex = 0;
  for (let tried = 0; tried < MOST_POSITIONS; tried++) {
    const position = POSITION.exec(text);
    if (!position) break;
    const before = text.slice(0, position.index);
    const rest = text.slice(POSITION.lastIndex);
    if (cursor.isTracked(before)) return { path: before, position, rest };
    if (untracked) continue;
    const split = { path: before.replace(LABEL, ""), position, rest };
    if (tried === 0 && cursor.isTracked(split.path)) return split;
    if (tried === 0 && isClearlyAFile(split)) untracked = split;
  }
  return untracked;
}

/** Tells an untracked file from a time of day, an address or a sentence. */
function isClearlyAFile({ path, position, rest }: Split): boolean {
  if (!/\.[a-z]\w{0,9}$/i.test(path) || /["'`=]|^(?!file:)\w+:\/\//.test(path)) return false;
  if (/^[^/]*\s/.test(path)) return false;
  return path.includes("/") || SEVERITY.test(rest) || /\d[:,]\d/.test(position[0]);
}
