import { basename, join } from "node:path";
import { MusterError } from "@muster/host";
import PQueue from "p-queue";
import { editsInSubmodules } from "../edits/in-submodules.ts";
import { findDeparture, mendDeparture } from "../edits/moved-head.ts";
import { writeSmallTree } from "../edits/small-tree.ts";
import { stagedChanges } from "../edits/staged.ts";
import { openFolders, writeTree } from "../edits/write-tree.ts";
import { isDependencyFolder, untrackedPaths, untrackedStatus } from "../preparation/dependency-folders.ts";
import { isClutter } from "../preparation/ignored-files.ts";
import type { Refresher } from "../preparation/refresher.ts";
import { relocateEnvironment } from "../preparation/relocate.ts";
import type { Setup } from "../preparation/setup.ts";
import type { Change } from "../repository/contents.ts";
import type { Repository } from "../repository/repository.ts";
import { ancestors, entryInside, isCovered, toText, trimSlash } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import type { Submodules } from "../slots/submodules.ts";

export interface Snapshot {
  /** A child of the worktree's base. */
  commit: string;
  changed: Change[];
}

/** Some edits cannot be put in a commit, or would undo the base by accident. `saved` has all the others. */
export class UnsavedEdits extends MusterError {
  readonly saved: Snapshot | undefined;

  constructor(unsaved: string[], saved: Snapshot | undefined, refusal?: string) {
    const lost =
      unsaved.length > 0 && `Git cannot store the edits to ${unsaved.join("; ")}. Correct or undo them.`;
    super("refused", [refusal, lost].filter(Boolean).join(" "));
    this.saved = saved;
  }
}

export interface SnapshotOptions {
  ref?: string;
  /** A command is still at work here, so its `.git` is not put right. */
  busy?: boolean;
  /** Nothing will write here before `freshen` or `release`, so the next refresh need not scan the files again. */
  last?: boolean;
}

export interface Worktree {
  readonly path: string;
  /** For a reused worktree, the base that it was first acquired with. */
  readonly base: string;
  /** True if these are the files that were left under the same key. */
  readonly reused: boolean;
  /**
   * All working files as one commit on the base. Undefined, leaving `ref` alone, if they equal the base.
   * Throws `UnsavedEdits`.
   */
  snapshot(options?: SnapshotOptions): Promise<Snapshot | undefined>;
  /**
   * Makes the files a fresh clone of the last snapshot, with the user's ignored files and setup, while HEAD is the base.
   * Returns the files that the holder had written, and that are now gone or as they were provided.
   */
  freshen(signal: AbortSignal): Promise<string[]>;
  /** Moves the files out of the pool for good, for a person to look at, and returns where they are. */
  setAside(): Promise<string | undefined>;
  /** Ignored paths that the holder created, caches aside. With `all`, also those, and the given ones that it changed. */
  leftOut(options?: { all?: boolean }): Promise<string[]>;
  /** Runs setup if it has not yet run with the manifests that are now in the working files. */
  prepare(signal: AbortSignal): Promise<void>;
  /** `env` for commands that run here: PATH, an active venv and the like lead here, not to the user's checkout. */
  environment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** With `keep`, the files wait for the next `acquire` with the same key. A second call does nothing. */
  release(options?: { keep?: boolean }): void;
}

interface Terms {
  repo: Repository;
  setup: Setup;
  refresher: Refresher;
  submodules: Submodules;
  setAside(): Promise<string | undefined>;
  exclude: Set<string>;
  isLitter(path: string): boolean;
  base: string;
  /** The commit that the files were checked out from. */
  start: string;
  reused: boolean;
}

/** One holder's use of a slot. */
export class HeldWorktree implements Worktree {
  readonly path: string;
  readonly base: string;
  readonly reused: boolean;
  readonly #slot: Slot;
  readonly #terms: Terms;
  readonly #steps = new PQueue({ concurrency: 1 });
  #last: { tree: string; snapshot: Snapshot } | undefined;
  /** The commit that the files were last checked out from. */
  #start: string;
  /** What the last snapshot found. */
  #found: { commit: string; unstaged: ReadonlySet<string>; storedFrom?: string };
  #released = false;

  constructor(slot: Slot, terms: Terms) {
    this.path = slot.path;
    this.base = terms.base;
    this.reused = terms.reused;
    this.#slot = slot;
    this.#terms = terms;
    this.#start = terms.start;
    this.#found = { commit: terms.start, unstaged: new Set() };
  }

  snapshot({ ref, busy, last }: SnapshotOptions = {}): Promise<Snapshot | undefined> {
    return this.#step(async () => {
      const { repo, exclude, isLitter, submodules } = this.#terms;
      const slot = this.#slot;
      const atRest = !busy && slot.isWhole();
      if (atRest) slot.relink();
      slot.mark.shelve(undefined);
      // A scan covers installed packages too, which pays only if it serves again. It opens locked folders.
      const scans = last || ![...slot.provided()].some((path) => isDependencyFolder(join(slot.path, path)));
      const scan = atRest && scans && slot.known ? await slot.mark.scan().catch(() => undefined) : undefined;
      if (atRest && !scan) await openFolders(slot.path);
      const departure = await findDeparture(repo, slot, this.base);
      const staged = await stagedChanges(slot, departure?.behind);
      const rules = { exclude, isLitter, provided: slot.provided(), staged };
      const written =
        (scan && (await writeSmallTree(repo, slot, scan, rules))) ?? (await writeTree(slot, rules));
      const tree = written.tree ?? (await repo.commits.read(this.#start)).tree;
      const mended =
        departure && (await mendDeparture(repo, slot, { base: this.base, tree, origin: departure.origin }));
      const snapshot = await this.#commit(mended?.tree ?? tree);
      this.#found = { commit: snapshot?.commit ?? this.base, unstaged: staged.unstaged };
      if (ref && snapshot) await repo.setRef(ref, snapshot.commit);
      const unsaved = [
        ...written.unsaved,
        ...(mended?.unsaved ?? []),
        ...(await editsInSubmodules(repo.runner, slot, submodules, written.index)),
      ];
      if (mended || unsaved.length > 0) throw new UnsavedEdits(unsaved, snapshot, mended?.refusal);
      if (last) slot.mark.shelve(scan);
      if (last && written.index !== slot.files.index) this.#found.storedFrom = written.index;
      return snapshot;
    });
  }

  async #commit(tree: string): Promise<Snapshot | undefined> {
    const { repo } = this.#terms;
    if (tree === (await repo.commits.read(this.base)).tree) return undefined;
    if (this.#last?.tree !== tree) {
      const [commit, changed] = await Promise.all([
        repo.commits.write(tree, [this.base], "Unlanded edits\n"),
        repo.changes(this.base, tree),
      ]);
      this.#last = { tree, snapshot: { commit, changed } };
    }
    return this.#last.snapshot;
  }

  freshen(signal: AbortSignal): Promise<string[]> {
    return this.#step(async () => {
      const { refresher } = this.#terms;
      const slot = this.#slot;
      const { commit: start, unstaged, storedFrom } = this.#found;
      const showing = { base: this.base, start, unstaged };
      this.#found = { commit: start, unstaged };
      // Half-way there, the files are nobody's work to come back to.
      if (slot.record.holder) slot.save({ holder: undefined });
      const provided = slot.provided();
      slot.clearLocks();
      const written = await refresher.refresh(slot, { ...showing, storedFrom }, signal);
      this.#start = showing.start;
      const undone = written.filter(
        (path) => isCovered(toText(path), provided) || !entryInside(slot.path, path),
      );
      await refresher.setUp(slot, showing, signal);
      return undone.map(toText);
    });
  }

  async setAside(): Promise<string | undefined> {
    const destination = await this.#step(this.#terms.setAside);
    this.#released = true;
    return destination;
  }

  leftOut({ all = false } = {}): Promise<string[]> {
    return this.#step(async () => {
      const slot = this.#slot;
      const rows = (await slot.files.git(untrackedStatus)).map(toText);
      const changes = all && slot.mark.read() ? (await slot.mark.scan()).changes : [];
      const touched = new Set(changes.flatMap((path) => [...ancestors(path), path]).map(toText));
      const provided = slot.provided();
      return untrackedPaths(this.path, rows, ["!!"]).filter(
        (path) =>
          !isCovered(path, this.#terms.exclude) &&
          (!isCovered(path, provided) || touched.has(trimSlash(path))) &&
          (all || !isClutter(basename(path))) &&
          !isDependencyFolder(join(this.path, path)),
      );
    });
  }

  prepare(signal: AbortSignal): Promise<void> {
    const { setup, refresher } = this.#terms;
    // Only checks run in a worktree for verifying, and they come after this.
    return this.#step(() =>
      this.#slot.record.purpose === "verify"
        ? refresher.setUp(this.#slot, { base: this.base, start: this.#start }, signal)
        : setup.follow(this.#slot, signal),
    );
  }

  environment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return relocateEnvironment(env, { root: this.#terms.repo.root, worktree: this.path });
  }

  release({ keep = false }: { keep?: boolean } = {}): void {
    if (this.#released) return;
    this.#released = true;
    const slot = this.#slot;
    if (!keep && slot.record.holder && slot.isWhole()) slot.save({ holder: undefined });
    else if (!keep) slot.record = { ...slot.record, holder: undefined };
    const free = () => {
      slot.busy = false;
    };
    if (this.#steps.pending + this.#steps.size === 0) free();
    else void this.#steps.onIdle().then(free);
  }

  async #step<T>(work: () => Promise<T>): Promise<T> {
    if (this.#released) throw new Error(`The worktree ${this.path} was used after its release`);
    return this.#steps.add(work);
  }
}
