import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { constants, mkdirSync, rmSync, type Stats } from "node:fs";
import { copyFile, readlink, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { clip, cloneFlag, listFolder, messageOf, oneLine, refused } from "@muster/host";
import picomatch from "picomatch";
import { isDependencyFolder, untrackedPaths, untrackedStatus } from "./dependency-folders.ts";
import { ancestors, entryAt, isCovered, isWithin, remove, trimSlash } from "./paths.ts";
import { relocate } from "./relocate.ts";
import type { Repository } from "./repository.ts";
import type { Slot } from "./slot.ts";

const MAX_FILES = 20_000;
const MAX_BYTES = 256 * 1024 * 1024;
const WATCHED_FILES = 1000;

/** Caches, logs and editor files. No check needs them, and some hold paths into the user's checkout. */
export const isClutter = picomatch(
  [
    "{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.tox,.nox,.cache,.parcel-cache,.turbo,.next,.gradle}",
    "{target,coverage,htmlcov,.coverage,.nyc_output,.eslintcache,.idea,.vscode,.DS_Store,.direnv}",
    "*.{log,pyc,swp,pid,sock}",
  ],
  { dot: true },
);

function* walk(path: string, depth = Number.POSITIVE_INFINITY): Generator<[string, Stats]> {
  const entry = entryAt(path);
  if (!entry) return;
  yield [path, entry];
  if (!entry.isDirectory() || depth === 0) return;
  for (const name of listFolder(path)) yield* walk(join(path, name), depth - 1);
}

function digest(entries: Iterable<[string, Stats]>, limit = Number.POSITIVE_INFINITY): string {
  const hash = createHash("sha1");
  let count = 0;
  for (const [path, { size, mtimeMs }] of entries) {
    if (++count > limit) return "large";
    hash.update(`${path}\0${size}\0${mtimeMs}\0`);
  }
  return hash.digest("hex");
}

/** Changes when a copy is changed. It is taken for every task, so of a large folder it only tells that it is there. */
export function stamp(path: string): string {
  return entryAt(path) && isDependencyFolder(path) ? "large" : digest(walk(path), WATCHED_FILES);
}

/** Installing a package shows at the top of node_modules, and at lib/python3.x/site-packages in a venv. */
const sourceStamp = (path: string) =>
  digest(walk(path, basename(path) === "node_modules" ? 1 : isDependencyFolder(path) ? 3 : undefined));

function isTooLarge(path: string): boolean {
  let [files, bytes] = [0, 0];
  for (const [, entry] of walk(path)) {
    bytes += entry.size;
    if (++files > MAX_FILES || bytes > MAX_BYTES) return true;
  }
  return false;
}

interface Options {
  exclude: Set<string>;
  globs: string[] | false | undefined;
  onWarning?: (message: string) => void;
}

/** Gives worktrees their own copies of the ignored files in the user's checkout. */
export class IgnoredFiles {
  readonly #repo: Repository;
  readonly #options: Options;
  #sources: Promise<Map<string, string>> | undefined;

  constructor(repo: Repository, options: Options) {
    this.#repo = repo;
    this.#options = options;
  }

  /** Copies what the worktree lacks, what an earlier task changed, and what the user has changed since. */
  async provide(slot: Slot, signal: AbortSignal): Promise<void> {
    this.#sources ??= this.#find().catch((error: unknown) => {
      this.#sources = undefined;
      throw error;
    });
    const sources = await this.#sources;
    const { copied, installed } = slot.record;
    const present = (path: string) => entryAt(join(slot.path, path)) !== undefined;
    const bySetup = new Set(installed.filter(present));
    const good = copied.filter(
      ({ path, source, copy }) =>
        sources.get(path) === source && (bySetup.has(path) || stamp(join(slot.path, path)) === copy),
    );
    const have = new Set(good.map((entry) => entry.path));
    const wanted = [...sources].filter(([path]) => !have.has(path));
    const setupIsStale =
      bySetup.size < installed.length ||
      wanted.some(([path]) => bySetup.has(path) || isDependencyFolder(join(this.#repo.root, path)));
    if (wanted.length === 0 && good.length === copied.length && !setupIsStale) return;

    const manifests = setupIsStale ? undefined : slot.record.manifests;
    slot.save({ copied: good, installed: [...bySetup], manifests });
    const fresh = [];
    for (const [path, source] of wanted) {
      signal.throwIfAborted();
      await this.#copy(path, slot.path, signal);
      fresh.push({ path, source, copy: stamp(join(slot.path, path)) });
    }
    slot.save({ copied: [...good, ...fresh] });
  }

  async #find(): Promise<Map<string, string>> {
    const { exclude, globs } = this.#options;
    if (globs === false) return new Map();
    const { root } = this.#repo;
    const ignored = untrackedPaths(root, await this.#repo.runner.fields(untrackedStatus), ["!!"]);
    const aboveExcluded = new Set([...exclude].flatMap(ancestors));
    const around = (path: string): string[] => {
      if (isCovered(path, exclude)) return [];
      return aboveExcluded.has(path) ? this.#children(path).flatMap(around) : [path];
    };
    const allowed = ignored.flatMap(around);
    const chosen = globs ? this.#matching(allowed, globs) : allowed.filter((path) => this.#isUseful(path));
    return new Map(chosen.map((path) => [path, sourceStamp(join(root, path))]));
  }

  #children(path: string): string[] {
    const full = join(this.#repo.root, path);
    return entryAt(full)?.isDirectory() ? listFolder(full).map((name) => `${path}/${name}`) : [];
  }

  #matching(paths: string[], globs: string[]): string[] {
    const patterns = globs.map(trimSlash).map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
    const matches = picomatch(patterns, { dot: true });
    const bases = patterns.map((glob) => picomatch.scan(glob).base).filter(Boolean);
    const pick = (path: string): string[] => {
      if (matches(path) || ancestors(path).some((folder) => matches(folder))) return [path];
      const leadsThere = bases.some((base) => isWithin(base, path) || isWithin(path, base));
      return leadsThere ? this.#children(path).flatMap(pick) : [];
    };
    return paths.flatMap(pick);
  }

  #isUseful(path: string): boolean {
    const full = join(this.#repo.root, path);
    if (isClutter(basename(path)) || entryAt(join(full, ".git"))) return false;
    if (isDependencyFolder(full) || !isTooLarge(full)) return true;
    this.#options.onWarning?.(
      `The ignored path ${oneLine(path)} is too large to copy into worktrees. If the checks need it, name it in copyIgnored.`,
    );
    return false;
  }

  async #copy(path: string, worktree: string, signal: AbortSignal): Promise<void> {
    const [from, to] = [join(this.#repo.root, path), join(worktree, path)];
    for (const folder of ancestors(path).map((name) => join(worktree, name))) {
      if (entryAt(folder)?.isDirectory()) continue;
      // A link that a worker left here would send the copy elsewhere.
      rmSync(folder, { force: true });
      mkdirSync(folder);
    }
    await remove(to);
    const entry = entryAt(from);
    try {
      if (entry?.isDirectory()) await copyFolder(from, to, this.#repo.runner.env, signal);
      else if (entry?.isSymbolicLink()) await symlink(await readlink(from), to);
      else if (entry?.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE);
    } catch (error) {
      signal.throwIfAborted();
      throw refused(
        `Could not copy the ignored path ${oneLine(path)} into a worktree: ${clip(oneLine(messageOf(error)), 600)}. Fix that, or list only the ignored files that the checks need in copyIgnored.`,
      );
    }
    await relocate(path, { root: this.#repo.root, worktree });
  }
}

/** `cp` is several times faster than Node here, and shares blocks where the file system can. */
async function copyFolder(from: string, to: string, env: NodeJS.ProcessEnv, signal: AbortSignal) {
  const cp = (...flags: string[]) => promisify(execFile)("cp", ["-RPp", ...flags, from, to], { env, signal });
  try {
    await cp(cloneFlag);
  } catch {
    signal.throwIfAborted();
    await remove(to);
    await cp();
  }
}
