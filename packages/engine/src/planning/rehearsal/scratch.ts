import type { Board } from "@muster/board";
import { type PoolOptions, type Worktree, WorktreePool } from "@muster/git";
import { ReportFiles } from "../../workspace/report-files.ts";
import { type CheckResult, failedSetup, SetupFailed } from "../../workspace/shell.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The lead's worktree is apart from the scheduler's, so that `amend` can use it beside a live run. */
export const leadPoolFolder = (folder: string): string => `${folder}-lead`;

export interface Prepared {
  worktree: Worktree;
  brokenSetup?: CheckResult;
}

/** A codemod's work, and the terms on which `setup` runs on it. */
interface Change {
  commit: string;
  /** Setup runs the tree's scripts, so it would otherwise be a way out of the sandbox before approval. */
  confined: boolean;
  timeoutMs: number;
}

/** The one worktree in which plans are tried. Nothing in it lands. Its user must hold the lead's lock. */
export class Scratch {
  readonly #workspace: Workspace;
  readonly #signal: AbortSignal;
  readonly #folder: string;
  #pool: WorktreePool | undefined;
  #held: Worktree | undefined;
  #hasPackages = false;
  #change: Change | undefined;

  constructor(board: Board, workspace: Workspace, signal: AbortSignal) {
    this.#workspace = workspace;
    this.#signal = signal;
    this.#folder = leadPoolFolder(WorktreePool.folderFor(workspace.repo, board.dir, workspace.env));
  }

  /** A clean checkout to read, without the cost of ignored files and `setup`. */
  async bare(base: string): Promise<Worktree> {
    this.#pool ??= await this.#open({ copyIgnored: false });
    return this.#take(this.#pool, base);
  }

  /** A clean checkout with the project's packages. */
  async prepared(base: string, change?: Change): Promise<Prepared> {
    if (!this.#pool || !this.#hasPackages) {
      this.#held?.release();
      this.#hasPackages = true;
      this.#pool = await this.#open(this.#withPackages());
    }
    this.#change = change;
    const worktree = await this.#take(this.#pool, base, change?.commit);
    return { worktree, brokenSetup: await worktree.prepare(this.#signal).then(() => undefined, failedSetup) };
  }

  /** A worktree in which commands ran is removed, and one that was only read is kept for the next reader. */
  async close(): Promise<void> {
    this.#held?.release();
    if (this.#hasPackages) await this.#pool?.removeAll();
    [this.#pool, this.#held, this.#hasPackages] = [undefined, undefined, false];
  }

  async #take(pool: WorktreePool, base: string, content?: string): Promise<Worktree> {
    this.#held?.release();
    this.#held = await pool.acquire({
      base,
      content,
      prepare: false,
      purpose: "verify",
      signal: this.#signal,
    });
    return this.#held;
  }

  async #open(options: Partial<PoolOptions>): Promise<WorktreePool> {
    const { repo, exclude } = this.#workspace;
    const pool = new WorktreePool(repo, { ...options, exclude, folder: this.#folder });
    await pool.recover(new Set());
    return pool;
  }

  /** Without `keepCaches`, through which one command's writes would reach the next. */
  #withPackages(): Partial<PoolOptions> {
    const workspace = this.#workspace;
    const { setup: command, sandbox, copyIgnored, junit = [] } = workspace.settings;
    const reports = new ReportFiles(junit);
    const isLitter = (root: string, path: string) => reports.isReport(root, path);
    if (!command) return { copyIgnored, isLitter };
    const setup = async (cwd: string, signal: AbortSignal) => {
      const confined = this.#change?.confined || (workspace.confinesChecks && sandbox === "require");
      const limit = this.#change && { timeoutMs: this.#change.timeoutMs };
      const check = await workspace.shell.check("setup", {
        command,
        cwd,
        confined,
        name: "scratch",
        signal,
        ...limit,
      });
      if (!check.record.ok) throw new SetupFailed(check);
    };
    return { copyIgnored, isLitter, setup, setupId: command };
  }
}
