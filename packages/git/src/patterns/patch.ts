// Reads git's patch a file at a time, with every switch set that could otherwise hide a change.
import { decodeName } from "@muster/host";
import type { Git } from "../runner/git.ts";
import { toText } from "../runner/paths.ts";
import { BinaryEvidence } from "./binary.ts";

/** Changed lines and the few unchanged ones between them. Each line keeps its ending. */
export interface Hunk {
  beforeLine: number;
  afterLine: number;
  before: string[];
  after: string[];
}

export interface Version {
  path: string;
  /** Absent if git did not print it, since it is the same in both versions. */
  mode?: string;
}

export interface FilePatch {
  /** Absent for a new file. */
  before?: Version;
  /** Absent for a deleted file. */
  after?: Version;
  /** The ids of both contents, if they differ. */
  blobs: string;
  hunks: Hunk[];
  /** Why it has no hunks, although its content changed. */
  unread?: "binary" | "huge";
  /** The commit that it belongs to, when several are read. */
  commit?: string;
}

const MOST_BYTES = 16 * 1024 * 1024;
const MOST_LINES = 200_000;
/** From here on, a file that looks binary is read no further. */
const SAMPLE_BYTES = 64 * 1024;
const NEWLINE = 10;
const [SPACE, PLUS, MINUS, BACKSLASH] = Buffer.from(" +-\\");

const format = [
  ...["-r", "-p", "-U0", "--full-index", "--src-prefix=a/", "--dst-prefix=b/", "-M", "-l2000"],
  ...["--text", "--no-textconv", "--no-ext-diff", "--ignore-submodules=none", "--submodule=short"],
  // Git pairs any two equal lines, such as braces of different depths. Joined hunks can be paired anew.
  ...["--diff-algorithm=myers", "--inter-hunk-context=4"],
];
const config = ["diff.suppressBlankEmpty=false", "core.useReplaceRefs=false"];

const escapes: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

function unquote(raw: string): string {
  if (!raw.startsWith('"')) return toText(raw);
  const plain = (_: string, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code);
  return toText(raw.slice(1, -1).replace(/\\([0-7]{3}|.)/g, plain));
}

class PatchReader {
  readonly #take: (file: FilePatch) => void;
  #pieces: Buffer[] = [];
  #held = 0;
  #commit: string | undefined;
  #file: FilePatch | undefined;
  #hunk: Hunk | undefined;
  #bytes = 0;
  #lines = 0;
  #evidence = new BinaryEvidence();
  #lastSign: number | undefined;

  constructor(take: (file: FilePatch) => void) {
    this.#take = take;
  }

  write(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const last = chunk.subarray(start, end + 1);
      this.#line(this.#held > 0 ? Buffer.concat([...this.#pieces, last]) : last);
      this.#pieces = [];
      this.#held = 0;
      start = end + 1;
    }
    if (start === chunk.length || this.#held > MOST_BYTES) return;
    this.#pieces.push(chunk.subarray(start));
    this.#held += chunk.length - start;
  }

  endFile(): void {
    if (this.#file && this.#isBinary(this.#file)) this.#take({ ...this.#file, unread: "binary", hunks: [] });
    else if (this.#file) this.#take(this.#file);
    this.#evidence = new BinaryEvidence();
    this.#file = this.#hunk = undefined;
    this.#bytes = this.#lines = 0;
  }

  #isBinary({ before, after }: FilePatch): boolean {
    return this.#evidence.isBinary((after ?? before)?.path ?? "", this.#bytes);
  }

  #line(line: Buffer): void {
    const sign = line[0];
    const inHunk = sign === SPACE || sign === PLUS || sign === MINUS || sign === BACKSLASH;
    if (this.#file && this.#hunk && inHunk) this.#content(this.#file, this.#hunk, line);
    else this.#header(line.toString("latin1", 0, line.length - 1));
  }

  #content(file: FilePatch, hunk: Hunk, line: Buffer): void {
    if (file.unread) return;
    this.#bytes += line.length;
    this.#evidence.add(line);
    if (this.#bytes > SAMPLE_BYTES && this.#isBinary(file)) file.unread = "binary";
    else if (this.#bytes > MOST_BYTES || ++this.#lines > MOST_LINES) file.unread = "huge";
    if (file.unread) {
      file.hunks = [];
    } else if (line[0] === BACKSLASH) {
      if (this.#lastSign !== PLUS) hunk.before.push(hunk.before.pop()?.slice(0, -1) ?? "");
      if (this.#lastSign !== MINUS) hunk.after.push(hunk.after.pop()?.slice(0, -1) ?? "");
    } else {
      const text = decodeName(line.subarray(1));
      this.#lastSign = line[0];
      if (line[0] !== PLUS) hunk.before.push(text);
      if (line[0] !== MINUS) hunk.after.push(text);
    }
  }

  #header(line: string): void {
    if (line.startsWith("diff --git ")) {
      this.endFile();
      // Both names are the same, or else the lines of a rename follow.
      const names = line.slice("diff --git ".length);
      const path = unquote(names.slice(0, names.length >> 1)).slice("a/".length);
      this.#file = { before: { path }, after: { path }, blobs: "", hunks: [], commit: this.#commit };
    } else if (/^[0-9a-f]{40,64}$/.test(line)) {
      this.#commit = line;
    } else if (this.#file) this.#detail(this.#file, line);
  }

  #detail(file: FilePatch, line: string): void {
    const range = /^@@ -(\d+)(,0)?\S* \+(\d+)(,0)?/.exec(line);
    if (range) {
      // An empty range is named by the line before it.
      const start = (at: number) => Number(range[at]) + (range[at + 1] ? 1 : 0);
      this.#hunk = { beforeLine: start(1), afterLine: start(3), before: [], after: [] };
      if (!file.unread) file.hunks.push(this.#hunk);
      return;
    }
    const [, key, value = ""] = /^(index|rename \w+|\w+(?: file)? mode) (.*)$/s.exec(line) ?? [];
    const { before, after } = file;
    if (key === "index") file.blobs = value;
    if (before && key === "rename from") before.path = unquote(value);
    if (after && key === "rename to") after.path = unquote(value);
    if (before && (key === "old mode" || key === "deleted file mode")) before.mode = value;
    if (after && (key === "new mode" || key === "new file mode")) after.mode = value;
    if (key === "new file mode") file.before = undefined;
    if (key === "deleted file mode") file.after = undefined;
  }
}

/** Two revisions, or commits that are each compared with their first parent. */
export type Compared = { from: string; to: string } | { commits: readonly string[] };

export async function readPatches(
  git: Git,
  compared: Compared,
  take: (file: FilePatch) => void,
  signal?: AbortSignal,
): Promise<void> {
  signal?.throwIfAborted();
  const reader = new PatchReader(take);
  const faults: unknown[] = [];
  const consume = (chunk: Buffer) => {
    try {
      signal?.throwIfAborted();
      reader.write(chunk);
    } catch (error) {
      faults.push(error);
    }
    return faults.length === 0;
  };
  const [operands, input] =
    "commits" in compared
      ? [["--stdin", "--diff-merges=first-parent"], `${compared.commits.join("\n")}\n`]
      : [["--end-of-options", compared.from, compared.to, "--"]];
  await git.run(["diff-tree", ...format, ...operands], { config, consume, input });
  if (faults.length > 0) throw faults[0];
  reader.endFile();
}
