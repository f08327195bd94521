import { isReady, LostClaim, type Task } from "@muster/board";
import { GitError } from "@muster/git";
import { MusterError, messageOf, ownIdentity, Paused } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { type StartingPoint, startingPoint } from "../landing/groups.ts";
import { land } from "../landing/landings.ts";
import {
  type Accepted,
  nextRound,
  type Progress,
  readProgress,
  startOver,
  updateProgress,
} from "../model/task-state.ts";
import { isBinding } from "../plan/announce-change.ts";
import { attemptPort } from "../schedule/attempt-port.ts";
import { noteFlakyAccept } from "../schedule/flaky-accept.ts";
import { rejectSubmission } from "../schedule/submission.ts";
import { worktreeKey } from "../store/layout.ts";
import { readRun, updateRun } from "../store/runs.ts";
import type { TaskIndex } from "../store/task-index.ts";
import { blame } from "../workspace/blame.ts";
import { type RemoteWorker, WorkerLost } from "../workspace/cluster.ts";
import type { AttemptResult, AttemptSpec, Setback } from "../workspace/job.ts";
import { attemptSpec, workerKind } from "./attempt-spec.ts";
import { recordSetback } from "./record-result.ts";

interface Tower {
  inSlot<T>(work: () => Promise<T>): Promise<T>;
  slotFreed(): void;
  ended(error?: unknown): void;
}

interface Claimed {
  task: Task;
  token: string;
  progress: Progress;
  worker: AttemptSpec["worker"];
}

interface Worked extends Claimed {
  start: StartingPoint;
  /** Absent when the work had been accepted before. */
  result?: AttemptResult;
}

/** One claim of one task: the work in a slot, then the landing outside it. */
export class Flight {
  readonly done: Promise<void>;
  needsSlot = true;
  readonly #context: RunContext;
  readonly #index: TaskIndex;
  readonly #lost = new AbortController();
  readonly #unwanted = new AbortController();
  readonly #taskId: number;
  #claimed: Claimed | undefined;

  constructor(context: RunContext, index: TaskIndex, task: Task, tower: Tower) {
    this.#context = context;
    this.#index = index;
    this.#taskId = task.id;
    this.done = this.#fly(task, tower)
      .catch((error) => this.#stop(task.id, error))
      .then(() => tower.ended(), tower.ended);
  }

  /** Ends the work if the task was cancelled or restarted under it. */
  checkClaim(): void {
    const claimed = this.#claimed;
    if (claimed && this.#context.board.claimOf(claimed.task.id)?.token !== claimed.token) this.#lost.abort();
    const { status, blockedBy = [] } = this.#index.tasks.get(this.#taskId) ?? {};
    // In progress may be this flight's own claim, an instant before it is noted here.
    if (blockedBy.length > 0 || (status !== "pending" && status !== "in_progress")) this.stopWaiting();
  }

  /** Gives up a wait for a remote worker. Work that has begun goes on. */
  stopWaiting(): void {
    this.#unwanted.abort();
  }

  async #fly(task: Task, tower: Tower): Promise<void> {
    const worked = await tower.inSlot(() => this.#workSomewhere(task));
    // A setback keeps the slot until it is on the board, so that a fan-out's breaker sees it before the next start.
    if (worked?.result?.kind === "setback") return this.#setBack(worked, worked.result.setback);
    this.needsSlot = false;
    tower.slotFreed();
    if (!worked) return;
    const accepted = worked.result ? await this.#settle(worked, worked.result) : worked.progress.accepted;
    if (!accepted) return;
    const setback = await this.#context.landings.together(() =>
      land(this.#context, this.#index, {
        ...worked,
        ref: worked.start.ref,
        accepted,
        lost: this.#lost.signal,
      }),
    );
    if (setback) await this.#setBack(worked, setback);
  }

  /** On a cluster, a task is claimed only once a worker stands ready, so it starts from the tip of that moment. */
  async #workSomewhere(task: Task): Promise<Worked | undefined> {
    const { cluster, board, runId, signal } = this.#context;
    if (!cluster) return this.#work(task);
    const { accepted, submission } = readProgress(board, runId, task.id);
    if (accepted || submission) return this.#work(task);
    const unwanted = this.#unwanted.signal;
    try {
      return await cluster.withWorker("attempt", AbortSignal.any([signal, unwanted]), (remote) =>
        this.#work(task, remote).catch((error: unknown) => this.#giveBack(error)),
      );
    } catch (error) {
      if (unwanted.aborted && error === unwanted.reason) return undefined;
      throw error;
    }
  }

  async #work(task: Task, remote?: RemoteWorker): Promise<Worked | undefined> {
    const start = await this.#context.landings.together(async () => {
      const point = await startingPoint(this.#context, this.#index, task);
      this.#claimed = await this.#claim(task, point.tip, remote?.name);
      return point;
    });
    const claimed = this.#claimed;
    if (!claimed) return undefined;
    const result = claimed.progress.accepted ? undefined : await this.#attempt(claimed, start, remote);
    return { ...claimed, start, result };
  }

  /** A lost worker's claim ends with it. The next one takes a new claim, and the same attempt goes on. */
  async #giveBack(error: unknown): Promise<never> {
    const claimed = this.#claimed;
    if (claimed && error instanceof WorkerLost) {
      await this.#context.board.transact((tx) => {
        tx.release(claimed.task.id, claimed.token, error.message);
        this.#claimed = undefined;
      });
    }
    throw error;
  }

  #claim(chosen: Task, tip: string, host?: string): Promise<Claimed | undefined> {
    const { board, runId, signal } = this.#context;
    return board.transact((tx) => {
      signal.throwIfAborted();
      const task = tx.find(chosen.id);
      if (!task) return undefined;
      let progress = readProgress(tx, runId, task.id);
      const token = progress.submission?.token;
      if (token && tx.claimOf(task.id)?.token === token) return { task, token, progress, worker: "outside" };
      // A dependency added since the choice may be missing from `tip`.
      if (!isReady(task) || task.unblockedBy.length !== chosen.unblockedBy.length) return undefined;
      // Someone set a completed task back to pending, so it is to be done anew.
      if (progress.completedRound === progress.round) {
        progress = updateProgress(tx, runId, task.id, (next) => startOver(next, undefined));
      }
      const worker = workerKind(this.#index, task, progress);
      if (worker === "agent" && progress.base === undefined && !progress.accepted) {
        progress = updateProgress(tx, runId, task.id, (next) => {
          next.base = tip;
        });
      }
      if ((worker === "agent" || task.modelCommands) && !readRun(tx, runId).modelWork)
        updateRun(tx, runId, (record) => Object.assign(record, { modelWork: true }));
      const claim = tx.claim(task.id, {
        owner: this.#context.newOwner(worker, host),
        hold: { kind: "process", process: ownIdentity() },
        event: { attempt: progress.attempt },
      });
      return { task: claim.task, token: claim.token, progress, worker };
    });
  }

  async #attempt(
    { task, token, progress, worker }: Claimed,
    start: StartingPoint,
    remote?: RemoteWorker,
  ): Promise<AttemptResult> {
    const context = this.#context;
    if (start.conflicts.length > 0) {
      const reason = `its group's work conflicts with a dependency's, in ${start.conflicts.join(", ")}`;
      return { kind: "setback", setback: { cause: "worker", reason, detail: "", checks: [] } };
    }
    let spec: AttemptSpec;
    try {
      spec = await attemptSpec(context, this.#index, { task, progress, worker, tip: start.tip });
    } catch (error) {
      if (worker === "agent" && !(error instanceof GitError)) throw error;
      return { kind: "setback", setback: blame(error, progress.submission?.commit ?? progress.work) };
    }
    const signal = AbortSignal.any([context.signal, this.#lost.signal]);
    const result = await (remote ?? context).runAttempt(spec, attemptPort(context, spec, token), signal);
    return noteFlakyAccept(context.repo, progress, result);
  }

  /** Writes down what the attempt came to. Returns the work if it may land. */
  async #settle(claimed: Claimed, result: AttemptResult): Promise<Accepted | undefined> {
    if (result.kind === "setback") return this.#setBack(claimed, result.setback);
    const { board, runId } = this.#context;
    const { task, token } = claimed;
    const output = result.kind === "question" ? result.output : result.accepted.output;
    const accepted = await board.transact((tx) => {
      tx.checkClaim(task.id, token);
      const progress = updateProgress(tx, runId, task.id, (next) => {
        if (result.kind === "question") nextRound(next, result.commit);
        else if (claimed.worker === "agent" && next.notes.slice(result.notesHeard).some(isBinding)) {
          nextRound(next, result.accepted.commit);
        } else next.accepted = { ...result.accepted, submitted: claimed.progress.submission?.commit };
      });
      const event = {
        runId,
        taskId: task.id,
        owner: task.owner,
        attempt: progress.attempt,
        subject: task.subject,
      };
      tx.emit({ ...event, event: "task.output", status: output.status, message: output.summary });
      if (result.kind === "question") {
        tx.update(task.id, { output });
        tx.setStatus(task.id, "waiting_confirmation", { token, reason: output.summary });
      } else if (!progress.accepted) tx.release(task.id, token, "the plan changed as it finished");
      return progress.accepted;
    });
    this.#freeWorktree(claimed);
    return accepted;
  }

  async #setBack(claimed: Claimed, setback: Setback): Promise<undefined> {
    const { board, runId, settings } = this.#context;
    const { task, token, worker } = claimed;
    // A parent needs an agent only to repair its group, so a run without a key fails it instead of pausing.
    const agentAvailable = worker !== "gather" || this.#context.hasAgent;
    await board.transact((tx) => {
      if (worker === "outside") rejectSubmission(tx, runId, task.id, token, setback);
      else
        recordSetback(tx, token, setback, {
          runId,
          task,
          settings,
          agentAvailable,
          byAgent: worker === "agent",
        });
    });
    this.#freeWorktree(claimed);
    return undefined;
  }

  #freeWorktree({ task, progress, worker }: Claimed): void {
    if (worker === "agent")
      this.#context.pool.forget(worktreeKey(this.#context.runId, task.id, progress.round));
  }

  #damage(id: number): string | undefined {
    try {
      this.#context.board.find(id);
      return undefined;
    } catch (error) {
      return error instanceof MusterError ? error.message : undefined;
    }
  }

  async #stop(id: number, error: unknown): Promise<void> {
    const claimed = this.#claimed;
    // One damaged task file must not stop the others. A resume takes the task up once it is repaired.
    const damage = error instanceof MusterError && this.#damage(id);
    if (damage) return this.#context.warn(damage);
    if (
      claimed &&
      (error instanceof LostClaim || (this.#lost.signal.aborted && error === this.#lost.signal.reason))
    ) {
      this.#freeWorktree(claimed);
      return;
    }
    if (claimed && claimed.worker !== "outside") {
      const reason = error instanceof Paused ? "the run paused" : `the run stopped: ${messageOf(error)}`;
      // If this fails too, the claim still ends with the process.
      await this.#context.board
        .transact((tx) => tx.release(claimed.task.id, claimed.token, reason))
        .catch(() => {});
    }
    throw error;
  }
}
