import { createHash } from "node:crypto";
import { constants, mkdirSync, rmSync, type Stats } from "node:fs";
import { copyFile, readlink, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import {
  clip,
  decodeName,
  encodeName,
  globBase,
  globMatcher,
  isExclusion,
  messageOf,
  oneLine,
  refused,
} from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { splitFields } from "../runner/git.ts";
import {
  ancestors,
  entryAt,
  isCovered,
  isWithin,
  namesIn,
  remove,
  toRaw,
  trimSlash,
} from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import { copyFolder } from "./copy-folder.ts";
import { isDependencyFolder, untrackedPaths, untrackedStatus } from "./dependency-folders.ts";
import { exceeds, walk } from "./folder-walk.ts";
import { relocate } from "./relocate.ts";
import { type SharedPackages, UNSHARED } from "./shared-packages.ts";

const MOST_COPIED = { files: 20_000, bytes: 256 * 1024 * 1024 };
const MOST_RESTORED = 200;

/** Caches, logs and editor files. No check needs them, and some hold paths into the user's checkout. */
export const isClutter = globMatcher([
  "{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.tox,.nox,.cache,.parcel-cache,.turbo,.next,.gradle}",
  "{target,coverage,htmlcov,.coverage,.nyc_output,.eslintcache,.idea,.vscode,.DS_Store,.direnv}",
  "*.{log,pyc,swp,pid,sock}",
]);

function digest(entries: Iterable<[string, Stats]>): string {
  const hash = createHash("sha1");
  for (const [path, { size, mtimeMs }] of entries) hash.update(`${path}\0${size}\0${mtimeMs}\0`);
  return hash.digest("hex");
}

/** Installing a package shows at the top of node_modules, and at lib/python3.x/site-packages in a venv. */
const sourceStamp = (path: string) =>
  digest(walk(path, basename(path) === "node_modules" ? 1 : isDependencyFolder(path) ? 3 : undefined));

interface Options {
  exclude: Set<string>;
  globs: string[] | false | undefined;
  packages: SharedPackages;
  onWarning?: (message: string) => void;
}

/** Tells the paths that `globs` name. One with no slash matches at any depth. */
export const nameMatcher = (globs: string[]): ((path: string) => boolean) =>
  globs.length > 0 ? globMatcher(globs.flatMap(anywhere)) : () => false;

function anywhere(given: string): string[] {
  const glob = trimSlash(given);
  if (isExclusion(glob)) return anywhere(glob.slice(1)).map((one) => `!${one}`);
  return glob.includes("/") ? [glob] : [glob, `**/${glob}`, `**/${glob}/**`];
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

  /** The paths that the user has changed, added or removed since the worktree got its copies. */
  async outdated(slot: Slot): Promise<string[]> {
    const sources = await this.#list();
    const copies = new Map(slot.record.copied.map(({ path, source }) => [path, source]));
    const unusable = await this.#options.packages.unusable(slot);
    return [...new Set([...sources.keys(), ...copies.keys()])].filter(
      (path) => sources.get(path) !== copies.get(path) || unusable.includes(path),
    );
  }

  /** Copies what the worktree's record lacks, and returns those paths. */
  async provide(slot: Slot, signal: AbortSignal): Promise<string[]> {
    const { copied } = slot.record;
    const have = new Set(copied.map((entry) => entry.path));
    const { packages } = this.#options;
    const wanted: typeof copied = [];
    for (const [path, source] of await this.#list()) {
      if (have.has(path)) continue;
      signal.throwIfAborted();
      const layer = await packages.layerFor(slot, path, signal);
      await this.#copy(path, slot.path, signal, layer && packages.ownPart(layer));
      wanted.push({ path, source, layer });
    }
    if (wanted.length > 0) slot.save({ copied: [...copied, ...wanted] });
    return wanted.map((entry) => entry.path);
  }

  /** The paths whose files are new only because they ceased to be shared. */
  unshared(slot: Slot): Set<string> {
    return new Set(
      slot.record.copied.flatMap(({ path, source }) => (source === UNSHARED ? toRaw(path) : [])),
    );
  }

  /** Copies single paths inside a copy again. False if the whole should be copied instead. */
  async restore(slot: Slot, paths: string[], signal: AbortSignal): Promise<boolean> {
    if (paths.length > MOST_RESTORED || !paths.every((path) => entryAt(join(this.#repo.root, path))))
      return false;
    try {
      for (const path of paths) await this.#copy(path, slot.path, signal);
      return true;
    } catch {
      signal.throwIfAborted();
      return false;
    }
  }

  #list(): Promise<Map<string, string>> {
    this.#sources ??= this.#find().catch((error: unknown) => {
      this.#sources = undefined;
      throw error;
    });
    return this.#sources;
  }

  async #find(): Promise<Map<string, string>> {
    const { exclude, globs } = this.#options;
    if (globs === false) return new Map();
    const { root } = this.#repo;
    const ignored = untrackedPaths(
      root,
      splitFields(decodeName((await this.#repo.runner.run(untrackedStatus)).stdout)),
      ["!!"],
    );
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
    return entryAt(full)?.isDirectory() ? namesIn(full).map((name) => `${path}/${name}`) : [];
  }

  #matching(paths: string[], globs: string[]): string[] {
    const matches = nameMatcher(globs);
    const bases = globs
      .filter((glob) => trimSlash(glob).includes("/") && !isExclusion(glob))
      .map(globBase)
      .filter(Boolean);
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
    if (isDependencyFolder(full) || !exceeds(full, MOST_COPIED)) return true;
    this.#options.onWarning?.(
      `The ignored path ${oneLine(path)} is too large to copy into worktrees. If the checks need it, name it in copyIgnored.`,
    );
    return false;
  }

  async #copy(path: string, worktree: string, signal: AbortSignal, source = this.#repo.root): Promise<void> {
    const [from, to] = [join(source, path), join(worktree, path)];
    for (const folder of ancestors(path).map((name) => join(worktree, name))) {
      if (entryAt(folder)?.isDirectory()) continue;
      // A link that a worker left here would send the copy elsewhere.
      rmSync(encodeName(folder), { force: true });
      mkdirSync(encodeName(folder));
    }
    await remove(to);
    const entry = entryAt(from);
    try {
      if (entry?.isDirectory()) await copyFolder(from, to, this.#repo.runner.env, signal);
      else if (entry?.isSymbolicLink())
        await symlink(await readlink(encodeName(from), "buffer"), encodeName(to));
      else if (entry?.isFile()) await copyFile(encodeName(from), encodeName(to), constants.COPYFILE_FICLONE);
    } catch (error) {
      signal.throwIfAborted();
      throw refused(
        `Could not copy the ignored path ${oneLine(path)} into a worktree: ${clip(oneLine(messageOf(error)), 600)}. Fix that, or list only the ignored files that the checks need in copyIgnored.`,
      );
    }
    await relocate(path, { root: this.#repo.root, worktree });
  }
}
