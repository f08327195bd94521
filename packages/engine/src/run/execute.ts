import type { BoardEvent } from "@muster/board";
import type { Repository } from "@muster/git";
import {
  describeProcess,
  explainSystemError,
  MusterError,
  messageOf,
  Paused,
  type ProcessIdentity,
  tryLock,
} from "@muster/host";
import type { Reviewer } from "../lead/advance-draft.ts";
import { deliver, type RunResult } from "../report/deliver.ts";
import { runLockPath, runRefs, taskOfWorkRef } from "../state/layout.ts";
import { findRun, type RunRecord, readRun, updateRun } from "../state/run-record.ts";
import { conduct, hasNewWork, type Mode } from "./conduct.ts";
import { RunContext } from "./context.ts";
import type { Ending } from "./ending.ts";
import type { Place } from "./project.ts";
import { clearWreckage } from "./recover.ts";

export interface ExecuteOptions extends Place, Reviewer {
  mode?: Mode;
  /** Stops the run cleanly and resumably. */
  signal?: AbortSignal;
  onEvent?(event: BoardEvent): void;
  /** Is given a way to kill every process of the run at once, for a caller that must exit now. */
  onStart?(kill: () => void): void;
}

export interface Execution {
  repo: Repository;
  record: RunRecord;
  usesModels: boolean;
  /** Puts the run on disk as running. It is called under the run lock, once the last run's wreckage is gone. */
  begin(context: RunContext): Promise<void>;
}

class Cancelled extends Error {}

export class BoardBusy extends MusterError {
  constructor(holder: ProcessIdentity) {
    super(
      "refused",
      `A run is already working on this board (${describeProcess(holder)}). ` +
        "Watch it with `muster logs --follow`, or stop it with `muster cancel`.",
    );
  }
}

function endingOf(error: unknown, interrupted: boolean): Ending {
  if (error instanceof Paused) return { status: "paused", pauseReason: error.reason, reason: error.message };
  return {
    status: "interrupted",
    reason: interrupted ? "It was interrupted." : messageOf(explainSystemError(error)),
  };
}

/** A landed task's work is on the branch, so its snapshots only clutter `git log --all`. */
async function dropLandedRefs({ board, repo, runId }: RunContext): Promise<void> {
  const { tasks } = board.read();
  const landed = (ref: string) => {
    const task = tasks.get(taskOfWorkRef(ref) ?? 0);
    return task?.status === "completed" && !task.completedOutside;
  };
  await repo.deleteRefs([...(await repo.listRefs(runRefs(runId))).keys()].filter(landed));
}

/** Records the ending and its deliverables together. Returns nothing if work arrived at the last moment. */
function finish(context: RunContext, ending: Ending, seen?: number): Promise<RunResult | undefined> {
  const { board, runId } = context;
  return board.transact((tx) => {
    const cancelled = readRun(tx, runId).status === "cancelled";
    if (!cancelled && seen !== undefined && hasNewWork(context, seen)) return undefined;
    const record = updateRun(tx, runId, (next) => {
      next.activeMs += Date.now() - (next.activeSince ?? Date.now());
      next.activeSince = undefined;
      if (cancelled) return;
      const over = ending.status === "completed" || ending.status === "failed";
      Object.assign(next, { pauseReason: undefined, reason: undefined }, ending);
      next.finishedAt = over ? new Date().toISOString() : undefined;
    });
    const { status, pauseReason } = record;
    tx.emit({
      event: "run.finished",
      runId,
      status,
      pauseReason,
      message: pauseReason ? `${status} (${pauseReason})` : status,
    });
    // Throws if the report does not hold, and then success is never recorded.
    return deliver(board, record, status === "completed");
  });
}

async function work(context: RunContext, options: ExecuteOptions, execution: Execution): Promise<RunResult> {
  const { board, runId } = context;
  try {
    await clearWreckage(context);
    await execution.begin(context);
    for (;;) {
      const { ending, seen } = await conduct(context, options.mode ?? "run", options);
      if (ending.status === "completed") await dropLandedRefs(context);
      // Delivered a second time so that run.log ends with the run's last event.
      if (await finish(context, ending, seen)) return deliver(board, readRun(board, runId));
    }
  } catch (thrown) {
    const error: unknown = context.signal.aborted ? context.signal.reason : thrown;
    const interrupted = options.signal?.aborted === true;
    if (!findRun(board, runId)) throw error;
    const expected = interrupted || error instanceof Paused || error instanceof Cancelled;
    const finished = finish(context, endingOf(error, interrupted));
    if (expected) return finished.then(() => deliver(board, readRun(board, runId)));
    // The first error says more than a second one met while recording it.
    await finished.catch(() => {});
    throw error;
  }
}

/** Holds the board's run lock and carries a run as far as it can go. */
export async function execute(options: ExecuteOptions, execution: Execution): Promise<RunResult> {
  const { board } = options;
  const lock = await tryLock(runLockPath(board));
  if (!lock.held) throw new BoardBusy(lock.holder);
  try {
    const context = new RunContext({ ...execution, place: options, signal: options.signal });
    options.onStart?.(() => context.scope.kill());
    const feed = board.follow(board.eventsEnd(), (events) => {
      for (const event of events) {
        if (event.event === "run.cancelled" && event.runId === context.runId)
          context.abort(new Cancelled("it was cancelled"));
        options.onEvent?.(event);
      }
    });
    try {
      return await work(context, options, execution);
    } finally {
      feed.flush();
      feed.stop();
      await context.close();
    }
  } finally {
    lock.release();
  }
}
