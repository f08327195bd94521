import { copyFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { plainIndex } from "./contents.ts";
import { GitError, joinFields, splitFields } from "./git.ts";
import { ancestors, entryAt, isCovered, remove, trimSlash } from "./paths.ts";
import type { Repository } from "./repository.ts";

interface Options {
  index?: string;
  input?: string[];
  answers?: number[];
  config?: string[];
  folder?: string;
}

/** Ignored folders that are slow to make, and whose tools notice changed sources. They outlive a task. */
const caches = new Set(["node_modules", ".venv", "venv", ".tox", "target", ".gradle", ".turbo"]);

// File names need not be UTF-8, so between git commands they travel as Latin-1, one character a byte.
export const toText = (raw: string): string => Buffer.from(raw, "latin1").toString();
const toRaw = (text: string): string => Buffer.from(text).toString("latin1");

export function copyIndex(from: string, to: string): void {
  const staged = `${to}.tmp`;
  copyFileSync(from, staged);
  // Git compares the content of files as new as the index. A newer copy would hide quick, same-size edits.
  const { atime, mtimeMs } = statSync(from);
  utimesSync(staged, atime, new Date(Math.floor(mtimeMs) - 1));
  rmSync(to, { force: true, recursive: true });
  renameSync(staged, to);
}

/**
 * A worktree's files, seen through an index of Muster's own that holds the commit they started from.
 * Nothing that a worker does to the worktree's `.git`, HEAD or index has a say in it.
 */
export class WorkingFiles {
  readonly path: string;
  readonly index: string;
  readonly #repo: Repository;

  constructor(repo: Repository, path: string, index: string) {
    this.#repo = repo;
    this.path = path;
    this.index = index;
  }

  /** Git's NUL-separated output, as raw names. */
  async git(args: string[], options: Options = {}): Promise<string[]> {
    const { index = this.index, folder = this.path, input, answers, config = [] } = options;
    const { stdout } = await this.#repo.runner.run(args, {
      cwd: folder,
      env: { GIT_DIR: this.#repo.commonDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index },
      config: [...plainIndex, ...config],
      input: input && Buffer.from(joinFields(input), "latin1"),
      answers,
    });
    return splitFields(stdout.toString("latin1"));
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

  async checkOut(commit: string): Promise<void> {
    await this.git(["read-tree", "--reset", "-u", commit]);
  }

  /** Removes all untracked files, ignored ones too, but for those provided and for build caches. */
  async sweep(provided: Set<string>): Promise<void> {
    const kept = new Set([...provided].map(toRaw));
    const listed = await this.git(["ls-files", "-z", "--others", "--directory"]);
    const strays = listed.filter((path) => !isCovered(trimSlash(path), kept));
    const cached = await this.#ignored(strays.filter((path) => caches.has(posix.basename(path))));
    const above = new Set([...kept].flatMap(ancestors));
    const discard = async (path: string): Promise<void> => {
      if (kept.has(path)) return;
      const full = this.#locate(path);
      if (!above.has(path) || !entryAt(full)?.isDirectory()) return remove(full);
      for (const name of await readdir(full, "latin1")) await discard(`${path}/${name}`);
    };
    for (const path of strays) if (!cached.has(path)) await discard(trimSlash(path));
  }

  /** Whether a submodule is at another commit than the tree says. Checking out does not mend that. */
  async hasStraySubmodule(): Promise<boolean> {
    if (!entryAt(join(this.path, ".gitmodules"))) return false;
    const modified = await this.git(["ls-files", "-z", "--modified"]);
    return modified.some((path) => entryAt(this.#locate(path))?.isDirectory());
  }

  /** The files as a tree, or undefined if they are as they started. */
  async writeTree(rules: {
    exclude: Set<string>;
    isLitter(path: string): boolean;
    provided: Set<string>;
    workersIndex: string | undefined;
  }): Promise<string | undefined> {
    const rows = await this.git(["ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard"]);
    const tagged = (tag: string) => rows.filter((row) => row[0] === tag).map((row) => row.slice(2));
    const isWork = (path: string) =>
      !isCovered(toText(trimSlash(path)), rules.exclude) && !rules.isLitter(toText(path));
    const isNewWork = (path: string) => isWork(path) && !isCovered(toText(trimSlash(path)), rules.provided);
    const untracked = [...tagged("?"), ...(await this.#forceAdded(rules.workersIndex))].filter(isNewWork);
    const added = new Set((await this.#openRepositories(untracked)).filter(isNewWork));
    // Where a link took the place of a folder, adding the link drops the folder's files.
    const modified = tagged("C").filter((path) => isWork(path) && !isCovered(path, added));
    const input = [...modified, ...added];
    if (input.length === 0) return undefined;

    const index = `${this.index}.next`;
    copyIndex(this.index, index);
    const config = input.length > 16 ? ["core.fsyncMethod=batch"] : [];
    await this.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      index,
      input,
      config,
    });
    const [tree] = await this.git(["write-tree"], { index });
    return tree?.trim();
  }

  /** Ignored files that the worker added to git on purpose. */
  async #forceAdded(index: string | undefined): Promise<string[]> {
    if (!index) return [];
    try {
      const paths = await this.git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"], {
        index,
      });
      return paths.filter((path) => entryAt(this.#locate(path))?.isDirectory() === false);
    } catch (error) {
      // The worker broke its own index. That must not cost it its edits.
      if (error instanceof GitError) return [];
      throw error;
    }
  }

  /** Git lists a repository that a worker made, say with a scaffolding tool, as `folder/`. Its files are work too. */
  async #openRepositories(paths: string[]): Promise<string[]> {
    const files = paths.filter((path) => !path.endsWith("/"));
    for (const nested of paths.filter((path) => path.endsWith("/"))) {
      const options = { folder: join(this.path, toText(nested)), index: `${this.index}.none` };
      const names = await this.git(["ls-files", "-z", "--others", "--exclude-standard"], options);
      const inside = names.map((name) => nested + name);
      const ignored = await this.#ignored(inside);
      for (const file of await this.#openRepositories(inside.filter((path) => !ignored.has(path)))) {
        files.push(file);
      }
    }
    return files;
  }

  async #ignored(paths: string[]): Promise<Set<string>> {
    if (paths.length === 0) return new Set();
    // The dot keeps a leading colon from being read as pathspec magic.
    const options = { input: paths.map((path) => `./${path}`), answers: [1] };
    const ignored = await this.git(["check-ignore", "--no-index", "-z", "--stdin"], options);
    return new Set(ignored.map((path) => path.slice(2)));
  }

  #locate(raw: string): Buffer {
    return Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(raw, "latin1")]);
  }
}
