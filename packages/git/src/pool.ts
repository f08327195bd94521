import { createHash, randomBytes } from "node:crypto";
import { basename, dirname, join, resolve } from "node:path";
import { explainSystemError, listFolder, makeFolder, readIfPresent, refused } from "@muster/host";
import PQueue from "p-queue";
import { IgnoredFiles } from "./ignored-files.ts";
import { entryAt, trimSlash } from "./paths.ts";
import type { Repository } from "./repository.ts";
import { Setup, type SetupCommand } from "./setup.ts";
import { Slot, type SlotRecord } from "./slot.ts";
import { HeldWorktree, type Worktree } from "./worktree.ts";
import { makeWorktreesHome, realPath, worktreesHome } from "./worktrees-home.ts";

export interface PoolOptions {
  /** The folder above it is Muster's too, and is made private. */
  folder: string;
  /** Paths, such as `.tasks`, that are never copied and whose edits never enter a snapshot. */
  exclude: string[];
  /** Globs of the ignored files that worktrees get. By default, all but caches, logs and very large ones. */
  copyIgnored?: string[] | false;
  /** Tells the files that checks write, such as test reports. They never enter a snapshot. */
  isLitter?: (worktreePath: string, path: string) => boolean;
  /** Runs once in each worktree, and again when a manifest or lockfile differs. */
  setup?: SetupCommand;
  /** Names the setup, say by its command, so that worktrees prepared by another one are set up again. */
  setupId?: string;
  onWarning?: (message: string) => void;
}

export interface AcquireOptions {
  base: string;
  /** A commit whose tree becomes the working files, while HEAD stays at `base`. */
  content?: string;
  /** Finds the same files again after a crash or a `release({ keep: true })`. */
  key?: string;
  /** False leaves setup to the caller's `prepare`. */
  prepare?: boolean;
  /** Worktrees of one purpose are never used for another. */
  purpose?: SlotRecord["purpose"];
  signal?: AbortSignal;
}

const shortHash = (text: string, length: number) =>
  createHash("sha256").update(text).digest("hex").slice(0, length);

/** Starts the name of each worktree, so that git's notes on them can be found even if the folder is gone. */
const prefixFor = (folder: string) => `muster-${shortHash(folder, 8)}-`;

/** Reusable worktrees in one folder, which one process at a time may use. */
export class WorktreePool {
  readonly #repo: Repository;
  readonly #folder: string;
  readonly #home: string;
  readonly #exclude: Set<string>;
  readonly #isLitter: PoolOptions["isLitter"];
  readonly #ignored: IgnoredFiles;
  readonly #setup: Setup;
  /** Git's own adding and removing of worktrees can fail when they overlap. */
  readonly #registry = new PQueue({ concurrency: 1 });
  readonly #acquiring = new Set<string>();
  #loaded: Set<Slot> | undefined;

  constructor(repo: Repository, options: PoolOptions) {
    this.#repo = repo;
    this.#folder = realPath(resolve(options.folder));
    this.#home = dirname(resolve(options.folder));
    this.#exclude = new Set(options.exclude.map(trimSlash));
    this.#isLitter = options.isLitter;
    const { copyIgnored: globs, onWarning } = options;
    this.#ignored = new IgnoredFiles(repo, { exclude: this.#exclude, globs, onWarning });
    this.#setup = new Setup(options.setup, options.setupId);
  }

  /** A folder for this board's worktrees, where the user's linters and test runners will not find them. */
  static folderFor(repo: Repository, boardDir: string, env: NodeJS.ProcessEnv): string {
    const parent = worktreesHome(env, repo.root);
    const label = basename(repo.root)
      .replace(/[^\w-]+/g, "_")
      .slice(0, 24);
    return join(parent, `${label}-${shortHash(`${repo.commonDir}\0${realPath(resolve(boardDir))}`, 12)}`);
  }

  async acquire(options: AcquireOptions): Promise<Worktree> {
    const { key, signal = new AbortController().signal } = options;
    signal.throwIfAborted();
    if (key !== undefined && (this.#acquiring.has(key) || this.#holding(key)?.busy)) {
      throw refused(`The worktree for ${key} is in use. Release it before acquiring it again.`);
    }
    if (key !== undefined) this.#acquiring.add(key);
    try {
      return (await this.#reopen(options, signal)) ?? (await this.#fill(options, signal));
    } catch (error) {
      throw explainSystemError(error);
    } finally {
      if (key !== undefined) this.#acquiring.delete(key);
    }
  }

  /** Tidies up after a crash. No other process may be using the pool or running in its worktrees. */
  async recover(keepKeys: Set<string>): Promise<void> {
    const known = new Map([...this.#slots].map((slot) => [slot.name, slot]));
    for (const slot of [...known.values(), ...this.#onDisk().filter(({ name }) => !known.has(name))]) {
      if (slot.busy) continue;
      const { holder, beforeSetup } = slot.record;
      const kept = holder !== undefined && keepKeys.has(holder.key);
      // A setup that was cut off may have left an install that only looks finished.
      if (!known.has(slot.name) || !slot.isWhole() || (!kept && (beforeSetup || this.#isElsewhere(slot)))) {
        await this.#drop(slot);
        continue;
      }
      slot.clearLocks();
      slot.relink();
      await slot.leaveBranch(holder?.base ?? (await this.#repo.commits.idOf("HEAD")));
      if (holder && !kept) slot.save({ holder: undefined });
    }
  }

  list(): { path: string; key?: string }[] {
    return [...this.#slots].map(({ path, record }) => ({
      path,
      ...(record.holder && { key: record.holder.key }),
    }));
  }

  /** Lets others have the worktree that was kept under `key`. */
  forget(key: string): void {
    this.#holding(key)?.save({ holder: undefined });
  }

  /** Deletes the pool's worktrees, kept ones too, and no others. Returns how many there were. */
  async removeAll(): Promise<number> {
    const slots = this.#onDisk();
    this.#loaded = new Set();
    for (const slot of slots) await this.#drop(slot);
    return slots.length;
  }

  get #slots(): Set<Slot> {
    this.#loaded ??= new Set(this.#onDisk().filter((slot) => slot.load()));
    return this.#loaded;
  }

  /** Also those in a folder of the same name elsewhere, where an older Muster or another environment kept this pool. */
  #onDisk(): Slot[] {
    const registry = join(this.#repo.commonDir, "worktrees");
    const registered = listFolder(registry).filter((name) => name.startsWith("muster-"));
    const former = registered
      .map((name) => join(registry, name, "gitdir"))
      .flatMap((file) => (entryAt(file)?.isFile() ? dirname(dirname(readIfPresent(file) ?? "")) : []))
      .filter((folder) => basename(folder) === basename(this.#folder));
    return [...new Set([this.#folder, ...former])].flatMap((folder) => {
      const names = [...listFolder(folder), ...registered].filter((name) =>
        name.startsWith(prefixFor(folder)),
      );
      const slots = new Set(names.map((name) => name.replace(/\.state$/, "")));
      return [...slots].map((name) => new Slot(this.#repo, folder, name));
    });
  }

  #isElsewhere(slot: Slot): boolean {
    return dirname(slot.path) !== this.#folder;
  }

  #holding(key: string | undefined): Slot | undefined {
    return key === undefined ? undefined : [...this.#slots].find((slot) => slot.record.holder?.key === key);
  }

  async #reopen({ key, prepare }: AcquireOptions, signal: AbortSignal): Promise<Worktree | undefined> {
    const slot = this.#holding(key);
    const holder = slot?.record.holder;
    if (!slot || !holder) return undefined;
    slot.busy = true;
    try {
      if (!slot.isWhole() || !(await slot.files.isReadable())) {
        await this.#drop(slot);
        return undefined;
      }
      slot.clearLocks();
      slot.relink();
      const wasSettingUp = slot.record.beforeSetup !== undefined;
      await this.#setup.settle(slot);
      if (wasSettingUp && prepare !== false) await this.#setup.ensure(slot, signal);
      return this.#hand(slot, { ...holder, reused: true });
    } catch (error) {
      slot.busy = false;
      throw error;
    }
  }

  async #fill(options: AcquireOptions, signal: AbortSignal): Promise<Worktree> {
    const { key, purpose = "work" } = options;
    const base = (await this.#repo.commits.read(options.base)).id;
    const start = (await this.#repo.commits.read(options.content ?? base)).id;
    const slot =
      (await this.#recycle(purpose, base, start, signal)) ??
      (await this.#create(purpose, base, start, signal));
    try {
      // What setup does to tracked files, such as reformatting a lockfile, is no task's change.
      if (options.prepare !== false) await this.#setup.ensure(slot, signal, () => slot.files.checkOut(start));
      signal.throwIfAborted();
      if (key !== undefined) slot.save({ holder: { key, base, start } });
      return this.#hand(slot, { base, start, reused: false });
    } catch (error) {
      slot.busy = false;
      throw error;
    }
  }

  async #recycle(
    purpose: string,
    base: string,
    start: string,
    signal: AbortSignal,
  ): Promise<Slot | undefined> {
    for (const slot of this.#slots) {
      if (slot.busy || slot.record.holder || slot.record.purpose !== purpose) continue;
      slot.busy = true;
      try {
        if (slot.isWhole() && !slot.record.beforeSetup && !this.#isElsewhere(slot)) {
          slot.clearLocks();
          await this.#reset(slot, base, start, signal);
          if (!(await slot.files.hasStraySubmodule())) return slot;
        }
      } catch {
        // It holds nobody's work, so it is replaced. A fault that is not its own will show again in the new one.
        if (signal.aborted) slot.busy = false;
        signal.throwIfAborted();
      }
      await this.#drop(slot);
    }
    return undefined;
  }

  async #create(
    purpose: SlotRecord["purpose"],
    base: string,
    start: string,
    signal: AbortSignal,
  ): Promise<Slot> {
    makeWorktreesHome(this.#home);
    makeFolder(this.#folder, 0o700);
    const slot = new Slot(this.#repo, this.#folder, prefixFor(this.#folder) + randomBytes(4).toString("hex"));
    slot.busy = true;
    slot.record.purpose = purpose;
    this.#slots.add(slot);
    try {
      await this.#registry.add(() => slot.create(base));
      await this.#reset(slot, base, start, signal);
      slot.save({});
      return slot;
    } catch (error) {
      await this.#drop(slot);
      throw error;
    }
  }

  async #reset(slot: Slot, base: string, start: string, signal: AbortSignal): Promise<void> {
    // Copying comes first, so that a file which the commit tracks wins over an ignored one of the same name.
    await this.#ignored.provide(slot, signal);
    await slot.files.checkOut(start);
    await slot.files.sweep(slot.provided());
    await slot.present(base, start);
  }

  #hand(slot: Slot, terms: { base: string; start: string; reused: boolean }): Worktree {
    return new HeldWorktree(slot, {
      ...terms,
      repo: this.#repo,
      setup: this.#setup,
      exclude: this.#exclude,
      isLitter: (path) => this.#isLitter?.(slot.path, path) ?? false,
    });
  }

  async #drop(slot: Slot): Promise<void> {
    this.#slots.delete(slot);
    await this.#registry.add(() => slot.destroy());
  }
}
