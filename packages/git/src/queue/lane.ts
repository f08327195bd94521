import { isMachineFault, oneLine, plural } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { GitError } from "../runner/git.ts";
import type { WorktreePool } from "../worktrees/pool.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { LandingRef } from "./landing-ref.ts";
import type { Landing, QueueOptions, Submission } from "./submission.ts";

interface Entry<F> extends Submission {
  resolve(landing: Landing<F>): void;
  reject(error: unknown): void;
}

/** An entry as a commit on top of the entries before it. */
interface Link<F> {
  entry: Entry<F>;
  parent: string;
  commit: string;
}

type Verdict<F> =
  { ok: true; passed: { detail?: F } } | { ok: false; detail: F } | { ok: false; error: unknown };

/** Ends a round whose chain lost an entry. The others stay queued, and are stacked again. */
class ChainBroken extends Error {}

/** The queue of one ref. An entry stays in it, in order of arrival, until its fate is settled. */
export class Lane<F> {
  readonly target: LandingRef;
  working: Promise<void> | undefined;
  readonly #repo: Repository;
  readonly #pool: WorktreePool;
  readonly #options: QueueOptions<F>;
  readonly #entries = new Set<Entry<F>>();
  /** Entries for which the ref is moving right now. It is too late to abort those. */
  #moving = new Set<Entry<F>>();
  #checking: { links: Link<F>[]; stop: AbortController } | undefined;
  #batchLimit = Number.POSITIVE_INFINITY;
  #failedLast = false;

  constructor(repo: Repository, pool: WorktreePool, ref: string, options: QueueOptions<F>) {
    this.target = new LandingRef(repo, ref, options);
    this.#repo = repo;
    this.#pool = pool;
    this.#options = options;
  }

  submit(submission: Submission): Promise<Landing<F>> {
    return new Promise((resolve, reject) => {
      const entry = { ...submission, resolve, reject };
      this.#entries.add(entry);
      submission.withdrawal?.addEventListener("abort", () => this.#withdraw(entry), { once: true });
      this.working ??= this.#drain();
    });
  }

  abort(): void {
    for (const entry of this.#entries) {
      if (!this.#moving.has(entry)) this.#fail(entry, this.#options.signal.reason);
    }
  }

  #withdraw(entry: Entry<F>): void {
    if (this.#moving.has(entry) || !this.#entries.has(entry)) return;
    this.#settle(entry, { kind: "withdrawn" });
    if (this.#checking?.links.some((link) => link.entry === entry)) this.#checking.stop.abort();
  }

  async #drain(): Promise<void> {
    const { signal } = this.#options;
    while (this.#entries.size > 0) {
      let chain: Link<F>[] | undefined;
      try {
        chain = await this.#stack(await this.target.check());
        if (chain.length > 0) await this.#decide(chain);
      } catch (error) {
        const affected =
          error instanceof ChainBroken ? [] : (chain?.map((link) => link.entry) ?? [...this.#entries]);
        for (const entry of affected) this.#fail(entry, signal.aborted ? signal.reason : error);
      }
      if (signal.aborted) this.abort();
    }
    this.#batchLimit = Number.POSITIVE_INFINITY;
    this.#failedLast = false;
    this.working = undefined;
  }

  /** Stacks the waiting entries on the tip. */
  async #stack(tip: string): Promise<Link<F>[]> {
    const chain: Link<F>[] = [];
    for (const entry of [...this.#entries]) {
      this.#options.signal.throwIfAborted();
      const last = chain.at(-1);
      if (last && (last.entry.verify !== entry.verify || chain.length >= this.#batchLimit)) break;
      if (this.#withdraws(entry)) continue;
      const parent = last?.commit ?? tip;
      try {
        const { commit, conflicts, empty } = await this.#repo.replay(entry.commit, parent, entry.message);
        if (conflicts.length === 0 && !empty) chain.push({ entry, parent, commit });
        // Against entries that may yet fail, neither a conflict nor a duplicate is final. It waits a round.
        else if (!last)
          this.#settle(entry, empty ? { kind: "empty" } : { kind: "conflict", tip, files: conflicts });
      } catch (error) {
        this.#fail(entry, error);
      }
    }
    return chain;
  }

  /** Lands the chain, or else the part before the first entry that fails. What follows that entry stays queued. */
  async #decide(chain: Link<F>[]): Promise<void> {
    const whole = await this.#verify(chain);
    if (whole.ok) {
      this.#failedLast = false;
      this.#batchLimit *= 2;
      await this.#land(chain, whole.passed);
      return;
    }
    // The last of the suspects is known to fail. Each half that passes lands at once.
    let suspects = chain;
    let cleared = 0;
    while (suspects.length > 1) {
      const half = suspects.slice(0, suspects.length >> 1);
      const result = await this.#verify(half);
      if (!result.ok) suspects = half;
      else if (await this.#land(half, result.passed)) {
        suspects = suspects.slice(half.length);
        cleared += half.length;
      } else return;
    }
    // Where failures are dense, bisecting large batches costs more than it saves.
    if (this.#failedLast) this.#batchLimit = Math.max(1, cleared);
    this.#failedLast = true;
    for (const suspect of suspects) await this.#recheck(suspect);
  }

  async #recheck(link: Link<F>): Promise<void> {
    const { entry, parent } = link;
    if (this.#withdraws(entry)) return;
    const result = await this.#verify([link]);
    if (result.ok) {
      const message = "verify failed and then passed on the same files, so it is flaky.";
      this.#options.onEvent?.({ kind: "flaky", ids: [entry.id], message });
      await this.#land([link], { ...result.passed, flaky: true });
    } else if ((await this.target.tip()) === parent) {
      if ("error" in result) this.#fail(entry, result.error);
      else this.#settle(entry, { kind: "rejected", tip: parent, detail: result.detail });
    }
  }

  async #verify(links: Link<F>[]): Promise<Verdict<F>> {
    if (links.some((link) => !this.#entries.has(link.entry))) throw new ChainBroken();
    const stop = new AbortController();
    const stopWithQueue = () => stop.abort(this.#options.signal.reason);
    this.#options.signal.throwIfAborted();
    this.#options.signal.addEventListener("abort", stopWithQueue);
    this.#checking = { links, stop };
    try {
      return await this.#check(links, stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? new ChainBroken() : error;
    } finally {
      this.#checking = undefined;
      this.#options.signal.removeEventListener("abort", stopWithQueue);
    }
  }

  async #check(links: Link<F>[], signal: AbortSignal): Promise<Verdict<F>> {
    const { verify, onEvent } = this.#options;
    if (!verify || !links[0]?.entry.verify) return { ok: true, passed: {} };
    const { base, commit } = span(links);
    const ids = links.map((link) => link.entry.id);
    const changed = (await this.#repo.changes(base, commit)).map((change) => change.path);
    let worktree: Worktree;
    try {
      worktree = await this.#pool.acquire({ base: commit, purpose: "verify", prepare: false, signal });
    } catch (error) {
      if (!(error instanceof GitError) || error.transient || isMachineFault(error)) throw error;
      // One change can be the cause, say by a name that is too long, so it is looked for like any other failure.
      error.message = `The change cannot be checked out for verify: ${oneLine(error.message)}`;
      return { ok: false, error };
    }
    try {
      onEvent?.({ kind: "verifying", ids, message: `Verifying ${plural(ids.length, "change")}` });
      const { ok, detail } = await verify({ worktree, base, commit, ids, changed, signal });
      signal.throwIfAborted();
      return ok ? { ok, passed: { detail } } : { ok, detail };
    } finally {
      worktree.release();
    }
  }

  /** False if things changed since the links were stacked. Their entries then stay queued. */
  async #land(links: Link<F>[], outcome: { detail?: F; flaky?: boolean }): Promise<boolean> {
    this.#options.signal.throwIfAborted();
    if (links.filter((link) => this.#withdraws(link.entry)).length > 0) return false;
    const { base, commit } = span(links);
    this.#moving = new Set(links.map((link) => link.entry));
    const moved = await this.target.move(base, commit).finally(() => this.#moving.clear());
    if (!moved) return false;
    for (const link of links) this.#settle(link.entry, { kind: "landed", commit: link.commit, ...outcome });
    return true;
  }

  #withdraws(entry: Entry<F>): boolean {
    try {
      if (!entry.withdrawal?.aborted && (entry.wanted?.() ?? true)) return false;
      this.#settle(entry, { kind: "withdrawn" });
    } catch (error) {
      this.#fail(entry, error);
    }
    return true;
  }

  #settle(entry: Entry<F>, landing: Landing<F>): void {
    if (this.#entries.delete(entry)) entry.resolve(landing);
  }

  #fail(entry: Entry<F>, error: unknown): void {
    if (this.#entries.delete(entry)) entry.reject(error);
  }
}

function span(links: { parent: string; commit: string }[]): { base: string; commit: string } {
  const [first, last] = [links[0], links.at(-1)];
  if (!first || !last) throw new Error("A batch cannot be empty");
  return { base: first.parent, commit: last.commit };
}
