import { isLive, mendEdges, type Task } from "@muster/board";
import { overlapTest, Paused, watchFolder } from "@muster/host";
import PQueue from "p-queue";
import type { RunContext } from "../api/session.ts";
import { carryOutSync } from "../landing/sync/carry-out.ts";
import { readProgress } from "../model/task-state.ts";
import { needsExpansion } from "../planning/fan-out.ts";
import { expandTask } from "../schedule/expand-task.ts";
import { requireInPlace } from "../store/roster.ts";
import { type RunRecord, readRun } from "../store/runs.ts";
import { TaskIndex } from "../store/task-index.ts";
import { isTransient } from "../workspace/blame.ts";
import { chooseTasks, type Footprint } from "./choose.ts";
import { adoptNewcomers, isNewcomer, releaseLapsed } from "./policies/leases.ts";
import { closeGroup, onlyGroups } from "./policies/parents.ts";
import { PilotWatch } from "./policies/pilots.ts";
import { Flight } from "./task-run.ts";

const CONFLICTS_BEFORE_ALONE = 2;
const MOST_RETRIES = 5;

/** Carries out the scheduler's decisions, woken by the board's events. */
export class Driver {
  readonly #context: RunContext;
  readonly #index: TaskIndex;
  readonly #pilots: PilotWatch;
  readonly #slots: PQueue;
  readonly #flights = new Map<number, Flight>();
  readonly #changed = new Set<number>();
  readonly #conflicts = new Map<number, number>();
  readonly #retries: number[] = [];
  readonly #awaited = new Set<number>();
  readonly #stopped = new Set<number>();
  #record: RunRecord;
  #overlaps = overlapTest([]);
  #paused: Paused | undefined;
  #wake = () => {};
  #woken = false;
  #syncAsked = true;

  constructor(context: RunContext) {
    this.#context = context;
    this.#index = new TaskIndex(context.board, context.runId);
    this.#pilots = new PilotWatch(context, this.#index);
    this.#slots = new PQueue({ concurrency: context.settings.jobs });
    this.#record = readRun(context.board, context.runId);
  }

  /**
   * Works until nothing more can start, and returns how far it has read the events.
   * With `landOnly`, it only lands what outside claimers submitted.
   */
  async drain(landOnly: boolean): Promise<number> {
    const { board, repo, runId, signal } = this.#context;
    let seen = board.eventsEnd();
    const feed = board.follow(seen, (events, offset) => {
      seen = offset;
      for (const { event, taskId } of events) {
        if (event.startsWith("agent.")) continue;
        if (event === "sync.requested") this.#syncAsked = true;
        if (event.startsWith("run.")) this.#record = readRun(board, runId);
        if (taskId !== undefined) this.#changed.add(taskId);
        this.#signal();
      }
    });
    // People edit task files without leaving events. The watcher's tick also notices lapsed leases.
    const unwatch = watchFolder(board.dir, (name) => {
      const id = name && /^task_(\d+)\.json$/.exec(name)?.[1];
      if (id) this.#changed.add(Number(id));
      if (id || !name) this.#signal();
    });
    const onAbort = () => this.#signal();
    signal.addEventListener("abort", onAbort);
    try {
      this.#overlaps = overlapTest(await repo.listFiles(await this.#context.tip()));
      await this.#reload();
      for (let settled = true; !signal.aborted; ) {
        this.#woken = false;
        feed.flush();
        const waiting = await this.#step(landOnly);
        if (this.#woken) continue;
        if (this.#flights.size > 0 || waiting) {
          settled = false;
          await new Promise<void>((resolve) => {
            this.#wake = resolve;
          });
        } else if (settled) break;
        else {
          // Look at the files themselves before concluding that nothing is left.
          await this.#reload();
          settled = true;
        }
      }
    } catch (error) {
      this.#context.abort(error);
    } finally {
      await Promise.all([...this.#flights.values()].map((flight) => flight.done));
      signal.removeEventListener("abort", onAbort);
      unwatch();
      feed.stop();
    }
    signal.throwIfAborted();
    if (this.#paused) throw this.#paused;
    return seen;
  }

  #signal(): void {
    this.#woken = true;
    this.#wake();
  }

  async #reload(): Promise<void> {
    const { board, runId } = this.#context;
    await requireInPlace(board, runId);
    await board.transact(mendEdges);
    this.#record = readRun(board, runId);
    this.#index.reload();
    await adoptNewcomers(this.#context, this.#record, [...this.#index.tasks.values()]);
  }

  /** One round of reconciling and starting. Returns whether an outside claim is worth waiting for. */
  async #step(landOnly: boolean): Promise<boolean> {
    const changed = [...this.#changed];
    this.#changed.clear();
    await requireInPlace(this.#context.board, this.#context.runId, changed);
    const tasks = changed.flatMap((id) => this.#index.refresh(id) ?? []);
    for (const id of changed) this.#flights.get(id)?.checkClaim();
    if (this.#index.hasLooseEdges()) await this.#context.board.transact(mendEdges);
    if (tasks.some((task) => isNewcomer(this.#record, task))) {
      await adoptNewcomers(this.#context, this.#record, tasks);
    }
    if (this.#paused) for (const flight of this.#flights.values()) flight.stopWaiting();
    if (this.#paused || (await this.#sync())) return false;
    const waiting = await this.#watchOutsiders();
    if (landOnly || this.#record.draft !== undefined) return false;

    await this.#reportStoppedFanOuts();
    // What these add or unblock must be known before the free slots are given away.
    if (await this.#advanceParents()) return waiting;
    await this.#pilots.review();

    const flights = [...this.#flights.values()];
    const busy = new Set([...this.#flights.keys(), ...this.#index.inProgress]);
    const chosen = chooseTasks({
      ready: this.#candidates(),
      running: [...busy]
        .flatMap((id) => this.#index.tasks.get(id) ?? [])
        .flatMap((task) => {
          const footprint = this.#footprint(task);
          // An outside claim may last for ever, so it holds only the files that it names.
          return this.#flights.has(task.id)
            ? footprint
            : task.files.length > 0
              ? { ...footprint, alone: false }
              : [];
        }),
      freeSlots: this.#context.settings.jobs - flights.filter((flight) => flight.needsSlot).length,
      overlaps: this.#overlaps,
    });
    for (const task of chosen.flatMap((id) => this.#index.tasks.get(id) ?? [])) this.#launch(task);
    return waiting;
  }

  /** Returns whether a sync was waiting. No task starts or lands during one, but those in flight work on. */
  async #sync(): Promise<boolean> {
    if (!this.#syncAsked) return false;
    this.#syncAsked = false;
    if (!(await carryOutSync(this.#context))) return false;
    this.#overlaps = overlapTest(await this.#context.repo.listFiles(await this.#context.tip()));
    await this.#reload();
    this.#signal();
    return true;
  }

  /** Expands fan-outs and closes groups, neither of which needs a slot. Returns whether there were any. */
  async #advanceParents(): Promise<boolean> {
    const due = this.#index.readyParents().filter((task) => needsExpansion(task) || onlyGroups(task));
    for (const task of due) {
      if (needsExpansion(task)) await expandTask(this.#context, this.#index, task);
      else await closeGroup(this.#context, this.#index, task.id);
      this.#changed.add(task.id);
      this.#signal();
    }
    return due.length > 0;
  }

  async #reportStoppedFanOuts(): Promise<void> {
    for (const [id, breaker] of this.#index.breakers) {
      if (!breaker.tripped || this.#stopped.has(id)) continue;
      this.#stopped.add(id);
      await this.#context.warn(
        `#${id}: the fan-out was stopped, since its agents failed more often than they succeeded. ` +
          "Mend the cause, then `muster retry` the failed children.",
      );
    }
  }

  *#candidates(): Generator<Footprint> {
    for (const task of this.#index.ready()) {
      if (!this.#flights.has(task.id) && !this.#index.isHeldBack(task) && !this.#pilots.holds(task))
        yield this.#footprint(task);
    }
  }

  #footprint(task: Task): Footprint {
    const alone = (this.#conflicts.get(task.id) ?? 0) >= CONFLICTS_BEFORE_ALONE;
    return { id: task.id, files: this.#index.globsOf(task), alone };
  }

  async #watchOutsiders(): Promise<boolean> {
    const { board, runId } = this.#context;
    let waiting = false;
    for (const id of [...this.#index.inProgress]) {
      const task = this.#index.tasks.get(id);
      const claim = this.#flights.has(id) ? undefined : board.claimOf(id);
      if (!task || !claim) continue;
      if (!isLive(claim)) await releaseLapsed(board, [id]);
      else if (readProgress(board, runId, id).submission?.token === claim.token) this.#launch(task);
      else if (claim.hold.kind === "lease") {
        waiting = true;
        if (this.#awaited.has(id)) continue;
        this.#awaited.add(id);
        await this.#context.emit({
          event: "run.waiting",
          taskId: id,
          owner: claim.owner,
          message: "claimed outside the run",
        });
      }
    }
    return waiting;
  }

  #launch(task: Task): void {
    const { board, runId } = this.#context;
    const flight = new Flight(this.#context, this.#index, task, {
      inSlot: (work) => this.#slots.add(work),
      slotFreed: () => this.#signal(),
      ended: (error) => {
        this.#flights.delete(task.id);
        this.#changed.add(task.id);
        // A pause lets the others finish what is paid for. Anything else stops them.
        if (error instanceof Paused) this.#paused ??= error;
        else if (isTransient(error) && this.#retries.filter((id) => id === task.id).length < MOST_RETRIES)
          this.#retries.push(task.id);
        else if (error !== undefined) this.#context.abort(error);
        else this.#conflicts.set(task.id, readProgress(board, runId, task.id).conflicts);
        this.#signal();
      },
    });
    this.#flights.set(task.id, flight);
  }
}
