import { readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { type Entry, GITLINK } from "../objects/tree-format.ts";
import { plainIndex } from "../repository/contents.ts";
import { type Git, GitError, joinFields, type KeptGit, splitFields } from "../runner/git.ts";
import { ancestors, entryAt, isCovered, locate, remove, trimSlash } from "../runner/paths.ts";

interface Options {
  index?: string;
  input?: string[];
  answers?: number[];
  config?: string[];
  folder?: string;
}

/** Otherwise glibc hands zlib's buffers back to the system after each file, which doubles the time to store many. */
const SPARE_HEAP = { MALLOC_TOP_PAD_: String(4 << 20) };

export type IndexEntry = Entry;
export { GITLINK };

export function writeIndex(to: string, bytes: Buffer, date?: Date): void {
  const staged = `${to}.tmp`;
  // On ext4, a file that overwrites another goes to the disk at once, which an index is not worth.
  if (entryAt(staged)) rmSync(staged, { recursive: true });
  writeFileSync(staged, bytes);
  if (date) utimesSync(staged, date, date);
  rmSync(to, { force: true, recursive: true });
  renameSync(staged, to);
}

export function copyIndex(from: string, to: string): void {
  // Git compares the content of files as new as the index. A newer copy would hide quick, same-size edits.
  writeIndex(to, readFileSync(from), new Date(Math.floor(statSync(from).mtimeMs) - 1));
}

interface WorkingFilesOptions {
  /** The user's git directory, which has the objects and the settings. */
  gitDir: string;
  path: string;
  index: string;
  config(): string[];
}

/**
 * A worktree's files, seen through an index of Muster's own that holds the commit they started from.
 * Nothing that a worker does to the worktree's `.git`, HEAD or settings has a say in it. All names are raw.
 */
export class WorkingFiles {
  readonly path: string;
  readonly index: string;
  readonly gitDir: string;
  readonly #runner: Git;
  readonly #config: WorkingFilesOptions["config"];

  constructor(runner: Git, { gitDir, path, index, config }: WorkingFilesOptions) {
    this.#runner = runner;
    this.gitDir = gitDir;
    this.path = path;
    this.index = index;
    this.#config = config;
  }

  /** Git's NUL-separated output. */
  async git(args: string[], options: Options = {}): Promise<string[]> {
    const { input, answers } = options;
    const { stdout } = await this.#runner.run(args, {
      ...this.#place(options),
      input: input && Buffer.from(joinFields(input), "latin1"),
      answers,
    });
    return splitFields(stdout.toString("latin1"));
  }

  keep(args: string[]): KeptGit {
    return this.#runner.keep(args, this.#place({}));
  }

  #place({ index = this.index, folder = this.path, config = [] }: Options) {
    return {
      cwd: folder,
      env: { GIT_DIR: this.gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index, ...SPARE_HEAP },
      config: [...plainIndex, "core.trustctime=true", ...this.#config(), ...config],
    };
  }

  /** False if the index is gone or damaged, say by a power cut. */
  async isReadable(): Promise<boolean> {
    if (!entryAt(this.index)?.size) return false;
    try {
      await this.git(["ls-files", "-z", "--unmerged"]);
      return true;
    } catch (error) {
      if (error instanceof GitError) return false;
      throw error;
    }
  }

  /** Git writes only the files that differ from the index. `anew` has it write all, as other attributes require. */
  async checkOut(commit: string, { anew = false } = {}): Promise<void> {
    await this.git(["read-tree", "--reset", "-u", commit]);
    if (!anew) return;
    rmSync(this.index);
    await this.checkOut(commit);
  }

  /** Removes all untracked files and folders, ignored ones too, but for those `kept`. They may be known as `strays`. */
  async sweep(kept: Set<string>, strays?: Iterable<string>): Promise<void> {
    const listed = strays ?? (await this.git(["ls-files", "-z", "--others", "--directory"]));
    const above = new Set([...kept].flatMap(ancestors));
    const discard = async (path: string): Promise<void> => {
      if (isCovered(path, kept)) return;
      const full = locate(this.path, path);
      if (!above.has(path) || !entryAt(full)?.isDirectory()) return remove(full);
      for (const name of await readdir(full, "latin1")) await discard(`${path}/${name}`);
    };
    for (const path of listed) await discard(trimSlash(path));
  }

  async entries(index = this.index): Promise<Map<string, IndexEntry>> {
    const rows = await this.git(["ls-files", "-z", "--stage"], { index });
    return new Map(
      rows.map((row) => {
        const [mode = "", id = ""] = row.split(" ", 2);
        return [row.slice(row.indexOf("\t") + 1), { mode, id }];
      }),
    );
  }

  /** The paths in which two trees differ. */
  differences(from: string, to: string): Promise<string[]> {
    const options = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
    return this.git(["diff-tree", ...options, from, to]);
  }

  /** Sets entries whatever the files hold. One without an entry is removed. */
  async stage(entries: [path: string, entry?: IndexEntry][], index: string): Promise<void> {
    const removals = entries.flatMap(([path, entry]) => (entry ? [] : path));
    const rows = entries.flatMap(([path, entry]) => (entry ? `${entry.mode} ${entry.id}\t${path}` : []));
    if (removals.length > 0)
      await this.git(["update-index", "--force-remove", "-z", "--stdin"], { index, input: removals });
    if (rows.length > 0) await this.git(["update-index", "-z", "--index-info"], { index, input: rows });
  }

  /** Each submodule's path and commit. */
  async gitlinks(index = this.index): Promise<Map<string, string>> {
    if (!entryAt(locate(this.path, ".gitmodules"))) return new Map();
    const entries = [...(await this.entries(index))];
    return new Map(entries.flatMap(([path, { mode, id }]) => (mode === GITLINK ? [[path, id]] : [])));
  }

  async ignored(paths: string[]): Promise<Set<string>> {
    if (paths.length === 0) return new Set();
    // The dot keeps a leading colon from being read as pathspec magic.
    const options = { input: paths.map((path) => `./${path}`), answers: [1] };
    const ignored = await this.git(["check-ignore", "--no-index", "-z", "--stdin"], options);
    return new Set(ignored.map((path) => path.slice(2)));
  }
}
