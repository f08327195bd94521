import { EventEmitter, once } from "node:events";
import { isMachineFault, oneLine, plural } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { GitError } from "../runner/git.ts";
import type { WorktreePool } from "../worktrees/pool.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { Backlog } from "./backlog.ts";
import { LandingRef } from "./landing-ref.ts";
import { Line, type Order, type Stacked } from "./line.ts";
import { commitOf, type Step, settles } from "./steps.ts";
import type { Landing, QueueOptions, Submission } from "./submission.ts";

interface Entry<F> extends Submission {
  notBefore: number;
  resolve(landing: Landing<F>): void;
  reject(error: unknown): void;
}

type Verdict<F> =
  | { outcome: "passed"; proof: { detail?: F } }
  | { outcome: "failed"; landing: Landing<F> }
  | { outcome: "failed" | "broke"; error: unknown };

type LaneStep<F> = Step<Entry<F>, Verdict<F>>;

/** The queue of one ref. It carries out what its `Line` decides: checks in the background, and all else in turn. */
export class Lane<F> {
  readonly target: LandingRef;
  working: Promise<void> | undefined;
  readonly #repo: Repository;
  readonly #pool: WorktreePool;
  readonly #options: QueueOptions<F>;
  readonly #line: Line<Entry<F>, Verdict<F>>;
  readonly #checks = new Map<LaneStep<F>, AbortController>();
  readonly #backlog = new Backlog();
  readonly #alarm = new EventEmitter().setMaxListeners(0);
  /** Entries for which the ref is moving right now. It is too late to abort those. */
  #moving = new Set<Entry<F>>();

  constructor(repo: Repository, pool: WorktreePool, ref: string, options: QueueOptions<F>) {
    this.target = new LandingRef(repo, ref, options);
    this.#repo = repo;
    this.#pool = pool;
    this.#options = options;
    this.#line = new Line(options.jobs ?? 1, (step) => this.#checks.get(step)?.abort(options.signal.reason));
  }

  submit(submission: Submission): Promise<Landing<F>> {
    return new Promise((resolve, reject) => {
      const notBefore = performance.now() + (submission.patienceMs ?? 0);
      const entry = { ...submission, notBefore, resolve, reject };
      this.#line.add(entry);
      const withdraw = () => this.#moving.has(entry) || this.#settle(entry, { kind: "withdrawn" });
      submission.withdrawal?.addEventListener("abort", withdraw, { once: true });
      this.working ??= this.#drain();
      this.#alarm.emit("change");
    });
  }

  abort(): void {
    for (const entry of this.#line.entries) {
      if (!this.#moving.has(entry)) this.#fail(entry, this.#options.signal.reason);
    }
  }

  async #drain(): Promise<void> {
    while (this.#line.entries.size > 0 || this.#checks.size > 0) {
      const move = this.#line.next(performance.now());
      if (move.kind === "check") this.#start(move.step);
      else if (move.kind === "stack") await this.#extend();
      else if (move.kind === "retire") await this.#retire(move.step);
      else await this.#wait(move.until);
      if (this.#options.signal.aborted) this.abort();
    }
    this.working = undefined;
  }

  async #wait(until: number | undefined): Promise<void> {
    const changed = once(this.#alarm, "change");
    const wake = () => this.#alarm.emit("change");
    const timer = until === undefined ? undefined : setTimeout(wake, until - performance.now());
    this.#noteBacklog(this.#line.isBackedUp);
    await changed;
    this.#noteBacklog(false);
    clearTimeout(timer);
  }

  #noteBacklog(isWaiting: boolean): void {
    if (!this.#backlog.note(performance.now(), isWaiting)) return;
    const message = "Finished changes spend much of their time waiting for the checks of others.";
    this.#options.onEvent?.({ kind: "backlog", ids: [], message });
  }

  /** Puts the waiting entries at the end of the line. */
  async #extend(): Promise<void> {
    try {
      const order = this.#line.order(await this.target.check());
      const step = order && this.#line.stacked(order, await this.#stack(order));
      if (step) this.#start(step);
    } catch (error) {
      for (const entry of this.#line.entries) this.#fail(entry, error);
    }
  }

  async #stack({ from: { tip, batchLimit }, entries }: Order<Entry<F>>) {
    const { clashes, links }: Stacked<Entry<F>, Verdict<F>> = { clashes: [], links: [] };
    for (const entry of entries) {
      const last = links.at(-1);
      if (last && (last.entry.verify !== entry.verify || links.length >= batchLimit)) break;
      if (this.#isOut(entry)) continue;
      const parent = last?.commit ?? tip;
      try {
        const { commit, conflicts, empty } = await this.#repo.replay(entry.commit, parent, entry.message);
        const landing: Landing<F> = empty ? { kind: "empty" } : { kind: "conflict", tip, files: conflicts };
        if (conflicts.length === 0 && !empty) links.push({ entry, parent, commit });
        // A clash with a part of this batch says nothing about the whole. The entry waits for the next.
        else if (!last) clashes.push({ entry, verdict: { outcome: "failed", landing } });
      } catch (error) {
        this.#fail(entry, error);
      }
    }
    return { clashes, links };
  }

  #start(step: LaneStep<F>): void {
    const stop = new AbortController();
    this.#checks.set(step, stop);
    void this.#check(step, stop.signal)
      .catch((error: unknown): Verdict<F> => ({ outcome: "broke", error }))
      .then((verdict) => {
        this.#checks.delete(step);
        this.#line.finish(step, verdict);
        this.#alarm.emit("change");
      });
  }

  async #check(step: LaneStep<F>, signal: AbortSignal): Promise<Verdict<F>> {
    const { verify, onEvent } = this.#options;
    const entries = step.links.map((link) => link.entry);
    if (!verify || !entries[0]?.verify) return { outcome: "passed", proof: {} };
    if (step.kind === "recheck") this.#isOut(entries[0]);
    signal.throwIfAborted();
    const [base, commit] = [step.from.tip, commitOf(step)];
    const [ids, behind] = [entries.map(({ id }) => id), this.#line.aheadOf(step).map(({ id }) => id)];
    const ahead = behind.length > 0 ? `, with ${behind.length} still ahead` : "";
    onEvent?.({
      kind: "verifying",
      ids,
      behind,
      message: `Verifying ${plural(ids.length, "change")}${ahead}`,
    });
    const changed = (await this.#repo.changes(base, commit)).map((change) => change.path);
    let worktree: Worktree;
    try {
      worktree = await this.#pool.acquire({ base: commit, purpose: "verify", prepare: false, signal });
    } catch (error) {
      if (!(error instanceof GitError) || error.transient || isMachineFault(error)) throw error;
      // One change can be the cause, say by a name that is too long, so it is looked for like any other failure.
      error.message = `The change cannot be checked out for verify: ${oneLine(error.message)}`;
      return { outcome: "failed", error };
    }
    try {
      const baseLanded = () => this.#untilFirst(step, worktree, signal);
      const { ok, detail } = await verify({ worktree, base, commit, ids, changed, signal, baseLanded });
      return ok
        ? { outcome: "passed", proof: { detail } }
        : { outcome: "failed", landing: { kind: "rejected", tip: base, detail } };
    } finally {
      worktree.release();
    }
  }

  async #untilFirst(step: LaneStep<F>, worktree: Worktree, signal: AbortSignal): Promise<void> {
    if (this.#line.isFirst(step)) return;
    worktree.release();
    this.#line.release(step);
    this.#alarm.emit("change");
    while (!this.#line.isFirst(step)) await once(this.#alarm, "change", { signal });
  }

  async #retire(step: LaneStep<F>): Promise<void> {
    const { verdict } = step;
    try {
      if (verdict?.outcome === "passed") await this.#land(step, verdict.proof);
      else if (verdict) await this.#refuse(step, verdict);
    } catch (error) {
      for (const { entry } of step.links) this.#fail(entry, error);
      this.#line.restart();
    }
    this.#alarm.emit("change");
  }

  async #land(step: LaneStep<F>, proof: { detail?: F }): Promise<void> {
    const entries = step.links.map((link) => link.entry);
    if (entries.filter((entry) => this.#isOut(entry)).length > 0) return;
    this.#moving = new Set(entries);
    try {
      if (!(await this.target.move(step.from.tip, commitOf(step)))) return this.#line.restart();
      const flaky = step.kind === "recheck";
      for (const { entry, commit } of this.#line.retire(step)) {
        this.#settle(entry, { kind: "landed", commit, ...proof, ...(flaky && { flaky }) });
        const message = "verify failed and then passed on the same files, so it is flaky.";
        if (flaky) this.#options.onEvent?.({ kind: "flaky", ids: [entry.id], message });
      }
    } finally {
      this.#moving.clear();
    }
  }

  async #refuse(step: LaneStep<F>, verdict: { landing: Landing<F> } | { error: unknown }): Promise<void> {
    // Nobody is blamed for a tree that the ref has left behind.
    if (settles(step) && (await this.target.tip()) !== step.from.tip) return this.#line.restart();
    for (const { entry } of this.#line.retire(step)) {
      if ("landing" in verdict) this.#settle(entry, verdict.landing);
      else this.#fail(entry, verdict.error);
    }
  }

  /** Takes the entry out if it is no longer wanted. */
  #isOut(entry: Entry<F>): boolean {
    try {
      if (entry.withdrawal?.aborted || entry.wanted?.() === false) this.#settle(entry, { kind: "withdrawn" });
    } catch (error) {
      this.#fail(entry, error);
    }
    return !this.#line.entries.has(entry);
  }

  #settle(entry: Entry<F>, landing: Landing<F>): void {
    if (this.#remove(entry)) entry.resolve(landing);
  }

  #fail(entry: Entry<F>, error: unknown): void {
    const { signal } = this.#options;
    if (this.#remove(entry)) entry.reject(signal.aborted ? signal.reason : error);
  }

  #remove(entry: Entry<F>): boolean {
    const removed = this.#line.remove(entry);
    this.#alarm.emit("change");
    return removed;
  }
}
