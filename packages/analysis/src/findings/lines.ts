import { posix } from "node:path";

/** What the output says about the folder that a tool ran in. */
export interface Hint {
  /** Absolute, or from the top of the repository. */
  folder?: string;
  /** Paths may start from a parent of the folder, as in a cargo workspace. */
  orParent?: boolean;
  /** Of packages, whose folders are often called the same. */
  names?: readonly string[];
}

export interface Line {
  /** Without colours or a task runner's prefix. */
  text: string;
  /** Its place in the whole output. */
  index: number;
  /** The `ERROR` of `[ERROR] text`. */
  tag?: string;
  hint?: Hint;
}

// Node's stripVTControlCharacters leaves parts of hyperlinks behind in some versions.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)|\ufeff/g;
const TURBO_START = /^(([^\s:]{1,200}):\S{1,100}): cache (?:miss|hit|bypass)/;
const TURBO_FAILURE = /^([^\s#]{1,200})[#:](\S{1,100}): +ERROR:? .{0,40}?command \((\/[^)]*)\)/;
const PNPM_START = /^((\S{1,200}) [^\s$]{1,100})\$ /;
const TAG = /^\[([\w@:./-]{1,60})\](?: |$)/;

/** The output's lines, in one list for each task, since turbo and pnpm interleave tasks that run side by side. */
export function splitByTask(output: string): Line[][] {
  const untasked: Line[] = [];
  const tasks = new Map<string, { lines: Line[]; hint: Hint }>();
  const start = (prefix: string, hint: Hint) => tasks.has(prefix) || tasks.set(prefix, { lines: [], hint });

  for (const [index, whole] of output
    .replace(ESCAPES, "")
    .split(/\r\n|[\r\n]/)
    .entries()) {
    const [, turbo, name] = (whole.includes(": cache ") && TURBO_START.exec(whole)) || [];
    if (turbo && name) start(turbo, name === "//" ? { folder: "" } : { names: [posix.basename(name)] });
    const [, pnpm, folder] = (whole.includes("$ ") && PNPM_START.exec(whole)) || [];
    if (pnpm && folder) start(pnpm, { folder, names: [posix.basename(folder)] });
    const failure = tasks.size ? TURBO_FAILURE.exec(whole) : null;
    const failed = failure && tasks.get(`${failure[1]}:${failure[2]}`);
    if (failed) failed.hint.folder = failure[3];

    const end = tasks.size ? whole.search(/:(?: |$)/) : -1;
    const task = end > 0 ? tasks.get(whole.slice(0, end)) : undefined;
    const text = task ? whole.slice(end + 2) : whole;
    const tag = TAG.exec(text);
    const line = { text: tag ? text.slice(tag[0].length) : text, index, tag: tag?.[1], hint: task?.hint };
    (task?.lines ?? untasked).push(line);
  }
  return [untasked, ...[...tasks.values()].map((task) => task.lines)];
}
