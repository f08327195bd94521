import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, rmSync, unlinkSync } from "node:fs";
import { unlink } from "node:fs/promises";
import { join, posix } from "node:path";
import { readIfPresent } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { GitError } from "../runner/git.ts";
import {
  ancestors,
  entryAt,
  entryInside,
  isCovered,
  locate,
  remove,
  removeIfEmpty,
  toRaw,
  toText,
} from "../runner/paths.ts";
import { KnownFiles } from "../slots/known-files.ts";
import type { FreshState } from "../slots/mark.ts";
import type { Slot } from "../slots/slot.ts";
import type { Submodules } from "../slots/submodules.ts";
import { copyIndex } from "../slots/working-files.ts";
import { isDependencyFolder } from "./dependency-folders.ts";
import type { IgnoredFiles } from "./ignored-files.ts";
import { makeGivenIndex, type Showing } from "./present.ts";
import type { Setup } from "./setup.ts";
import { alreadyAsStored } from "./stored-files.ts";

interface Parts {
  repo: Repository;
  ignored: IgnoredFiles;
  setup: Setup;
  submodules: Submodules;
  /** Tells the paths that the user lets outlive a task. */
  isCache?: (path: string) => boolean;
}

interface Findings {
  /** Provided paths that must be made again. */
  spoilt: Set<string>;
  caches: Set<string>;
  /** True if setup would read the same files as at the last refresh. */
  sameInputs: boolean;
}

const AT_ONCE = 32;

const rootOf = (path: string, roots: ReadonlySet<string>) =>
  [...ancestors(path), path].find((p) => roots.has(p));
const providedRaw = (slot: Slot) => new Set([...slot.provided()].map(toRaw));
const isBytecode = (path: string) => /(^|\/)__pycache__(\/|$)/.test(path);

/**
 * Makes a worktree hold what a fresh clone of a commit would, plus the user's ignored files and what setup makes.
 * Its work grows with what was done there since the mark. Paths are raw.
 */
export class Refresher {
  readonly #parts: Parts;
  #settings: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Leaves setup to `setUp`. Returns the files that had been written since the worktree was last fresh. */
  async refresh(slot: Slot, showing: Showing, signal: AbortSignal): Promise<string[]> {
    try {
      return await this.#refresh(slot, showing, signal);
    } catch (error) {
      slot.known = undefined;
      throw error;
    }
  }

  async #refresh(slot: Slot, showing: Showing, signal: AbortSignal): Promise<string[]> {
    const { repo, ignored, setup, submodules } = this.#parts;
    const { start } = showing;
    const settings = await this.#settingsDigest();
    await slot.anchor(start);
    const marked = slot.mark.read();
    const { tree } = await repo.commits.read(start);
    const known = marked?.settings === settings ? slot.known : undefined;
    const [scan, small] = await Promise.all([
      marked && slot.mark.scan(),
      known && repo.trees.compare(known.tree, tree),
    ]);
    const changes = scan?.changes ?? [];
    const moved =
      small?.map(({ path }) => path) ??
      (marked?.settings === settings ? await this.#differences(slot, marked.commit, start) : undefined);
    const unshared = ignored.unshared(slot);
    const written = changes.filter(
      (path) => !isCovered(path, unshared) && !entryAt(locate(slot.path, path))?.isDirectory(),
    );
    const last = moved && marked;
    if (!last) await wipe(slot);

    const caches = last ? await this.#caches(slot, changes, last) : new Set<string>();
    const kept = new Set([...providedRaw(slot), ...caches]);
    const unspared = last ? changes.filter((path) => !isCovered(path, caches)) : [];
    const cachesStay = last?.caches.every((path) => caches.has(path));
    const survey = scan && small && cachesStay ? known?.survey(scan, kept) : undefined;
    const { storedFrom } = showing;
    const intact =
      storedFrom && moved && !survey
        ? await alreadyAsStored(slot, { changes, stored: moved, kept })
        : undefined;
    // That index knows these files, so git leaves them alone.
    if (storedFrom && intact?.size) copyIndex(storedFrom, slot.files.index);
    await clear(
      slot,
      unspared.filter((path) => !isCovered(path, kept) && !intact?.has(path)),
      kept,
      survey?.strays,
    );
    const spoilt = await this.#mendProvided(slot, unspared, caches, signal);
    // Git leaves the folder of a submodule alone, and takes no care of what it overwrites among provided files.
    const left = new Set(last?.submodules.map(({ path }) => path));
    for (const path of moved ?? []) {
      if (left.has(path)) await removeInside(slot, path);
      const root = rootOf(path, kept);
      if (root !== undefined) spoilt.add(root);
    }
    const anew = moved?.some((path) => posix.basename(path) === ".gitattributes");
    const direct = survey && small && (await known?.checkOut(tree, small, survey.touched, kept));
    if (!direct) await slot.files.checkOut(start, { anew });
    const supplied = await submodules.supply(slot, last?.submodules ?? [], kept);

    const sameInputs = Boolean(direct) && !moved?.some((path) => setup.mayRead(path));
    const discarded = await this.#discardOutdated(slot, start, { spoilt, caches, sameInputs });
    const copied = await ignored.provide(slot, signal);
    // A file that the commit tracks wins over an ignored one of the same name.
    const again = discarded || copied.length > 0;
    if (again) await slot.files.checkOut(start);
    const byGit = again || !direct;
    if (byGit) slot.known = slot.disk().isExact ? new KnownFiles(slot.files, repo.objects, tree) : undefined;
    for (const path of copied)
      if (entryInside(slot.path, toRaw(path))) await slot.inventory.take(toRaw(path));
    for (const folder of slot.record.cleanSetup?.folders ?? []) makeInside(slot, folder);
    await makeGivenIndex(repo, slot, showing);
    await slot.renewGit(showing.base);
    await slot.mark.set(
      { commit: start, settings, submodules: supplied, caches: [...caches] },
      byGit ? undefined : scan,
    );
    return written;
  }

  /** Runs setup, if it is due, on files that nobody has touched since `refresh`, and notes what it made. */
  async setUp(slot: Slot, showing: Showing, signal: AbortSignal): Promise<void> {
    const { repo, setup } = this.#parts;
    const state = slot.mark.read();
    // `refresh` keeps the note of a clean setup only where it still holds.
    if (!setup.isGiven || slot.record.cleanSetup || !state) return;
    await setup.run(slot, signal);
    const { changes } = await slot.mark.scan();
    const provided = providedRaw(slot);
    const installed = new Set(slot.record.installed.map(toRaw));
    const supplied = new Set(state.submodules.map(({ path }) => path));
    const folders: string[] = [];
    for (const path of changes) {
      const [root, parent] = [rootOf(path, provided), posix.dirname(path)];
      const full = locate(slot.path, path);
      if (root !== undefined) installed.add(root);
      // A submodule that setup cloned.
      else if (path.endsWith("/.git") && !supplied.has(parent)) installed.add(parent);
      else if (entryAt(full)?.isDirectory() && readdirSync(full).length === 0) folders.push(path);
    }
    // What setup does to tracked files, such as reformatting a lockfile, is no task's change.
    await slot.files.checkOut(showing.start);
    for (const root of installed) await slot.inventory.take(root, { detach: true });
    await slot.renewGit(showing.base);
    await slot.mark.set(state);
    slot.save({
      installed: [...installed].map(toText),
      manifests: await setup.digest(slot),
      cleanSetup: { tree: (await repo.commits.read(showing.start)).tree, folders },
    });
  }

  /** Undefined if they cannot be told, since git has collected the earlier commit. */
  async #differences(slot: Slot, from: string, to: string): Promise<string[] | undefined> {
    if (from === to) return [];
    try {
      return await slot.files.differences(from, to);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** Covers what decides a file's bytes besides the commit: line endings, filters and the user's own attributes. */
  async #settingsDigest(): Promise<string> {
    const { runner, commonDir } = this.#parts.repo;
    const names = "^(filter\\.|core\\.(autocrlf|eol|symlinks|attributesfile)$)";
    this.#settings ??= createHash("sha1")
      .update(await runner.text(["config", "--get-regexp", names], { answers: [1] }))
      .update(readIfPresent(join(commonDir, "info", "attributes")) ?? "")
      .digest("hex");
    return this.#settings;
  }

  async #caches(slot: Slot, changes: string[], last: FreshState): Promise<Set<string>> {
    const { isCache } = this.#parts;
    if (!isCache) return new Set();
    const found = new Set<string>();
    for (const path of [...last.caches, ...providedRaw(slot), ...changes]) {
      if (path === "" || isCovered(path, found)) continue;
      const cache = [...ancestors(path), path].find((name) => isCache(toText(name)));
      if (cache !== undefined && entryInside(slot.path, cache)) found.add(cache);
    }
    return slot.files.ignored([...found]);
  }

  /** Undoes what was done to the provided paths. Returns those that must be made again as a whole. */
  async #mendProvided(slot: Slot, changes: string[], caches: Set<string>, signal: AbortSignal) {
    const roots = providedRaw(slot);
    const byRoot = new Map<string, string[]>();
    for (const path of changes) {
      const root = rootOf(path, roots);
      if (root !== undefined && !byRoot.get(root)?.push(path)) byRoot.set(root, [path]);
    }
    const holdsCache = new Set([...caches].flatMap((path) => [...ancestors(path), path]));
    const spoilt = new Set<string>();
    for (const [root, paths] of byRoot) {
      const damaged = await slot.inventory.undoAdditions(root, paths, (path) => holdsCache.has(path));
      if (slot.record.copied.some(({ path, layer }) => layer && toRaw(path) === root)) {
        // A folder that was made anew hides the shared one, and may have the inode of the one before.
        const isRemade = (path: string) => !isCovered(path, caches) && slot.mark.precedes(path, "made");
        if (damaged.length > 0 || paths.some(isRemade)) spoilt.add(root);
        continue;
      }
      if (damaged.length === 0) continue;
      let mended = false;
      if (damaged.includes(root)) mended = false;
      else if (!slot.record.installed.includes(toText(root)))
        mended = await this.#parts.ignored.restore(slot, damaged.map(toText), signal);
      else if (damaged.every(isBytecode)) {
        for (const path of damaged) await remove(locate(slot.path, path));
        mended = true;
      }
      if (mended) await slot.inventory.take(root);
      else spoilt.add(root);
    }
    return spoilt;
  }

  /** Removes the copies that are out of date, and what setup made unless it would make the same for this tree. */
  async #discardOutdated(slot: Slot, start: string, { spoilt, caches, sameInputs }: Findings) {
    const { repo, ignored, setup } = this.#parts;
    const { copied, installed, cleanSetup, manifests } = slot.record;
    const isLost = (path: string) => spoilt.has(toRaw(path)) || !entryInside(slot.path, toRaw(path));
    const outdated = await ignored.outdated(slot);
    const stale = new Set([...outdated, ...[...slot.provided()].filter(isLost)]);
    const holds =
      cleanSetup !== undefined &&
      ![...stale].some((path) => installed.includes(path) || isDependencyFolder(join(repo.root, path))) &&
      (sameInputs || manifests === (await setup.digest(slot)));
    const sameTree = cleanSetup?.tree === (await repo.commits.read(start)).tree;
    const unwanted = installed.filter(
      (path) =>
        !caches.has(toRaw(path)) && (!holds || (!sameTree && setup.isBuilt(join(slot.path, path), path))),
    );
    for (const path of unwanted) stale.add(path);
    const again = !holds || unwanted.length > 0;
    if (stale.size === 0 && !(again && (cleanSetup || manifests))) return false;
    slot.save({
      copied: copied.filter(({ path }) => !stale.has(path)),
      installed: installed.filter((path) => !stale.has(path)),
      ...(again && { manifests: undefined, cleanSetup: undefined }),
    });
    for (const path of stale) await removeInside(slot, toRaw(path));
    for (const folder of again ? (cleanSetup?.folders ?? []) : []) removeIfEmpty(slot.path, folder);
    return true;
  }
}

async function wipe(slot: Slot): Promise<void> {
  const names = readdirSync(slot.path, "latin1").filter((name) => name !== ".git");
  if (slot.provided().size > 0 || slot.record.manifests)
    slot.save({ copied: [], installed: [], manifests: undefined, cleanSetup: undefined });
  rmSync(slot.files.index, { force: true });
  for (const name of names) await remove(locate(slot.path, name));
}

/** Removes whatever was touched or is untracked. Git overlooks most modes, sockets and nested `.git` folders. */
async function clear(slot: Slot, changes: string[], kept: Set<string>, strays?: Set<string>): Promise<void> {
  const at = (path: string) => locate(slot.path, path);
  const { folderMode } = slot.disk();
  for (const path of changes) {
    const entry = entryAt(at(path));
    if (entry?.isDirectory() && entry.mode !== folderMode) chmodSync(at(path), folderMode);
  }
  await slot.files.sweep(kept, strays);
  const present = changes.flatMap((path) => {
    const entry = path === "" ? undefined : entryAt(at(path));
    return entry ? { path, isFolder: entry.isDirectory() } : [];
  });
  const files = present.flatMap(({ path, isFolder }) => (isFolder ? [] : at(path)));
  // Freeing a file's blocks may wait for the disk, so many are removed side by side and off the event loop.
  while (files.length > AT_ONCE) await Promise.all(files.splice(-AT_ONCE).map((file) => unlink(file)));
  for (const file of files) unlinkSync(file);
  for (const { path, isFolder } of present.toReversed()) if (isFolder) removeIfEmpty(slot.path, path);
}

async function removeInside(slot: Slot, path: string): Promise<void> {
  if (!entryInside(slot.path, path)) return;
  await remove(locate(slot.path, path));
  for (const folder of ancestors(path).reverse()) removeIfEmpty(slot.path, folder);
}

function makeInside(slot: Slot, path: string): void {
  for (const folder of [...ancestors(path), path]) {
    const entry = entryAt(locate(slot.path, folder));
    if (!entry) mkdirSync(locate(slot.path, folder));
    else if (!entry.isDirectory()) return;
  }
}
