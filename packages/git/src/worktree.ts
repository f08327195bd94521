import { basename, join } from "node:path";
import PQueue from "p-queue";
import type { Change } from "./contents.ts";
import { isDependencyFolder, untrackedPaths, untrackedStatus } from "./dependency-folders.ts";
import { isClutter } from "./ignored-files.ts";
import { isCovered } from "./paths.ts";
import { relocateEnvironment } from "./relocate.ts";
import type { Repository } from "./repository.ts";
import type { Setup } from "./setup.ts";
import type { Slot } from "./slot.ts";
import { toText } from "./working-files.ts";

export interface Snapshot {
  /** A child of the worktree's base. */
  commit: string;
  changed: Change[];
}

export interface Worktree {
  readonly path: string;
  /** For a reused worktree, the base that it was first acquired with. */
  readonly base: string;
  /** True if these are the files that were left under the same key. */
  readonly reused: boolean;
  /**
   * All working files as one commit on the base. Undefined, leaving `ref` alone, if they equal the base.
   * With `busy`, a command is still at work here, so its `.git` and HEAD are not put right.
   */
  snapshot(options?: { ref?: string; busy?: boolean }): Promise<Snapshot | undefined>;
  /** Ignored paths that the holder created, caches aside. No snapshot has them. */
  leftOut(): Promise<string[]>;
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
  #released = false;

  constructor(slot: Slot, terms: Terms) {
    this.path = slot.path;
    this.base = terms.base;
    this.reused = terms.reused;
    this.#slot = slot;
    this.#terms = terms;
  }

  snapshot({ ref, busy }: { ref?: string; busy?: boolean } = {}): Promise<Snapshot | undefined> {
    return this.#step(async () => {
      const { repo, exclude, isLitter, start } = this.#terms;
      const slot = this.#slot;
      if (!busy && slot.isWhole()) {
        slot.relink();
        await slot.leaveBranch(this.base);
      }
      const rules = { exclude, isLitter, provided: slot.provided(), workersIndex: slot.workersIndex() };
      const tree = (await slot.files.writeTree(rules)) ?? (await repo.commits.read(start)).tree;
      if (tree === (await repo.commits.read(this.base)).tree) return undefined;
      if (this.#last?.tree !== tree) {
        const [commit, changed] = await Promise.all([
          repo.commits.write(tree, [this.base], "Unlanded edits\n"),
          repo.changes(this.base, tree),
        ]);
        this.#last = { tree, snapshot: { commit, changed } };
      }
      const { snapshot } = this.#last;
      if (ref) await repo.setRef(ref, snapshot.commit);
      return snapshot;
    });
  }

  leftOut(): Promise<string[]> {
    return this.#step(async () => {
      const rows = (await this.#slot.files.git(untrackedStatus)).map(toText);
      const expected = new Set([...this.#slot.provided(), ...this.#terms.exclude]);
      return untrackedPaths(this.path, rows, ["!!"]).filter(
        (path) =>
          !isCovered(path, expected) &&
          !isClutter(basename(path)) &&
          !isDependencyFolder(join(this.path, path)),
      );
    });
  }

  prepare(signal: AbortSignal): Promise<void> {
    return this.#step(() => this.#terms.setup.ensure(this.#slot, signal));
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
