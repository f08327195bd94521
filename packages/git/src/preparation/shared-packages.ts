import { mkdtempSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { hasRawBytes, listFolder, type Overlay, runCommand, withOverlay } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { entryAt, literal, remove } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import { copyFolder } from "./copy-folder.ts";
import { isDependencyFolder } from "./dependency-folders.ts";
import { exceeds } from "./folder-walk.ts";
import { makeLayer, ownPart, sharedPart } from "./package-layer.ts";
import { relocate } from "./relocate.ts";
import { sharingWay } from "./sharing-way.ts";

/** A smaller folder is not worth a mount for each command. */
const SMALL = { files: 2000, bytes: 10 * 1024 * 1024 };
const LAYER = "packages-";
/** Matches no state of the user's folder, so the next refresh replaces the copy. */
export const UNSHARED = "unshared";

interface Parts {
  repo: Repository;
  /** The pool's folder. */
  folder: string;
  slots(): Iterable<Slot>;
  isWanted?: () => Promise<boolean>;
}

const sharedOf = (slot: Slot | undefined) =>
  slot?.record.copied.flatMap(({ path, layer }) => (layer ? { path, layer } : [])) ?? [];

const listsAny = async ({ files }: Slot, paths: string[], index?: string) =>
  (await files.git(["ls-files", "-z", "--", ...paths.map(literal)], { index })).length > 0;

/**
 * Lets worktrees share one copy of a large package folder, the layer. A worktree then holds only what differs from it,
 * and each command sees the two through an overlay. Whatever else needs the files there calls `unshare` first.
 */
export class SharedPackages {
  readonly #parts: Parts;
  /** This process's layers by package folder. Undefined for one that is copied. */
  readonly #layers = new Map<string, Promise<string | undefined>>();
  /** What needed real files once will again, and each change costs a copy. */
  readonly #unshared = new WeakSet<Slot>();
  readonly #unsharing = new WeakMap<Slot, Promise<void>>();
  #canOverlay: Promise<boolean> | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The folders at the top of a worktree that are whole only inside `around`. */
  foldersIn(worktree: string): string[] {
    return sharedOf(this.#slotAt(worktree)).map(({ path }) => path);
  }

  /** Gives `run` the launcher that a command in `cwd` needs, if any. */
  async around<T>(cwd: string, signal: AbortSignal, run: (launcher?: string[]) => Promise<T>): Promise<T> {
    const slot = this.#slotAt(cwd);
    if (!slot || sharedOf(slot).length === 0) return run();
    if ((await this.unusable(slot)).length > 0) return this.unshare(cwd, signal).then(() => run());
    const result = await withOverlay(this.#overlay(slot), run);
    // A snapshot reads what `git add -f` named from the worktree itself.
    const [index, paths] = [slot.workersIndex(), this.foldersIn(cwd)];
    if (index && (await listsAny(slot, paths, index).catch(() => false))) await this.unshare(cwd, signal);
    return result;
  }

  /** Gives a worktree real files, just as its commands last saw them. No command may be running there. */
  async unshare(worktree: string, signal: AbortSignal): Promise<void> {
    const slot = this.#slotAt(worktree);
    if (!slot) return;
    this.#unshared.add(slot);
    const copying =
      this.#unsharing.get(slot) ?? this.#copyAll(slot, signal).finally(() => this.#unsharing.delete(slot));
    this.#unsharing.set(slot, copying);
    await copying;
  }

  /** The layer from which this worktree may have an ignored path. Undefined if it must be copied. */
  async layerFor(slot: Slot, path: string, signal: AbortSignal): Promise<string | undefined> {
    const source = join(this.#parts.repo.root, path);
    // Tracked folders above a shared one could not be renamed, by `git mv` or anything else.
    if (path.includes("/") || hasRawBytes(path) || !entryAt(source)?.isDirectory()) return undefined;
    if (!isDependencyFolder(source) || !exceeds(source, SMALL) || !(await this.#serves(slot)))
      return undefined;
    if (await listsAny(slot, [path])) return undefined;
    const layer = this.#layers.get(path) ?? this.#make(path, signal);
    this.#layers.set(path, layer);
    return layer;
  }

  /** Holds the part of a layer's package folder that each worktree gets a copy of. */
  ownPart(layer: string): string {
    return ownPart(join(this.#parts.folder, layer));
  }

  /** The shared folders that no overlay can complete now, as after a resume with other settings. */
  async unusable(slot: Slot): Promise<string[]> {
    const shared = sharedOf(slot);
    const serves = shared.length > 0 && (await this.#serves(slot));
    const isThere = (layer: string, path: string) => entryAt(join(this.#sharedPart(layer), path));
    return shared.filter(({ path, layer }) => !serves || !isThere(layer, path)).map(({ path }) => path);
  }

  /** Deletes the layers that no worktree uses. */
  async prune(): Promise<void> {
    const { folder, slots } = this.#parts;
    if ([...slots()].some((slot) => slot.busy)) return;
    const used = new Set([...slots()].flatMap(sharedOf).map(({ layer }) => layer));
    this.#layers.clear();
    for (const name of listFolder(folder))
      if (name.startsWith(LAYER) && !used.has(name)) await remove(join(folder, name));
  }

  #slotAt(worktree: string): Slot | undefined {
    return [...this.#parts.slots()].find(({ path }) => path === worktree);
  }

  #sharedPart(layer: string): string {
    return sharedPart(join(this.#parts.folder, layer));
  }

  #overlay(slot: Slot): Overlay {
    const layers = sharedOf(slot).map(({ layer }) => this.#sharedPart(layer));
    return { folder: slot.path, layers, scratch: slot.stateDir };
  }

  async #serves(slot: Slot): Promise<boolean> {
    const { repo, folder, isWanted } = this.#parts;
    if (this.#unshared.has(slot) || !(await isWanted?.())) return false;
    this.#canOverlay ??= sharingWay(repo, folder).then(({ way }) => way === "overlay");
    return this.#canOverlay;
  }

  async #make(path: string, signal: AbortSignal): Promise<string | undefined> {
    const layer = mkdtempSync(join(this.#parts.folder, LAYER));
    try {
      await makeLayer(this.#parts.repo, path, layer, signal);
      return basename(layer);
    } catch {
      // Plain copying may still work, and otherwise says what is wrong.
      await remove(layer);
      if (signal.aborted) this.#layers.delete(path);
      return undefined;
    }
  }

  async #copyAll(slot: Slot, signal: AbortSignal): Promise<void> {
    const { root, runner } = this.#parts.repo;
    const [whole, former] = [join(slot.stateDir, "whole"), join(slot.stateDir, "former")];
    for (const { path } of sharedOf(slot)) {
      const place = join(slot.path, path);
      for (const folder of [whole, former]) await remove(folder);
      const command = 'if [ -e "$1" ] || [ -L "$1" ]; then exec cp -RPp -- "$@"; fi';
      const { ok } = await withOverlay(this.#overlay(slot), (launcher) =>
        runCommand({ command, args: [path, whole], launcher, cwd: slot.path, env: runner.env, signal }),
      ).catch(() => ({ ok: false }));
      signal.throwIfAborted();
      // The layer is gone, or mounts no longer work.
      if (!ok) await remove(whole).then(() => copyFolder(join(root, path), whole, runner.env, signal));
      if (entryAt(place)) renameSync(place, former);
      if (entryAt(whole)) renameSync(whole, place);
      if (!ok) await relocate(path, { root, worktree: slot.path });
      slot.mark.shelve(undefined);
      const { copied } = slot.record;
      slot.save({
        copied: copied.map((entry) => (entry.path === path ? { path, source: UNSHARED } : entry)),
      });
      await remove(former);
    }
  }
}
