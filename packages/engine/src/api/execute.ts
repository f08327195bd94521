import type { BoardEvent } from "@muster/board";
import type { Repository } from "@muster/git";
import { explainSystemError, MusterError, messageOf, Paused, refused } from "@muster/host";
import type { Ending } from "../model/ending.ts";
import type { Reviewer } from "../planning/lead/advance-draft.ts";
import { joinCluster } from "../remote/join-cluster.ts";
import { deliver, type RunResult } from "../reports/deliver.ts";
import { startDeadline } from "../run/deadline.ts";
import { conduct, hasNewWork, type Mode } from "../scheduler/run-to-end.ts";
import { startHeartbeat } from "../store/active-time.ts";
import { runRefs, taskOfWorkRef } from "../store/layout.ts";
import { withRunLock } from "../store/run-lock.ts";
import { findRun, isFinished, type RunRecord, readRun, updateRun } from "../store/runs.ts";
import { clearWreckage, requireLandedWork } from "../upkeep/recovery.ts";
import type { ConnectCluster } from "../workspace/cluster.ts";
import { freeAbandoned } from "../workspace/kept-worktrees.ts";
import type { Place } from "../workspace/project.ts";
import { cancelRun } from "./control.ts";
import { RunContext } from "./session.ts";

export interface ExecuteOptions extends Place, Reviewer {
  mode?: Mode;
  /** Stops the run cleanly and resumably. */
  signal?: AbortSignal;
  /** Reaches other machines, for a run with the `redis` setting. */
  connectCluster?: ConnectCluster;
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

export { BoardBusy } from "../store/run-lock.ts";

class Cancelled extends MusterError {
  constructor() {
    super("refused", "The run was cancelled.");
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
    const endedElsewhere = isFinished(readRun(tx, runId));
    if (!endedElsewhere && seen !== undefined && hasNewWork(context, seen)) return undefined;
    const record = updateRun(tx, runId, (next) => {
      next.activeMs += Date.now() - (next.activeSince ?? Date.now());
      next.activeSince = undefined;
      if (endedElsewhere) return;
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
  let stopHeartbeat: (() => void) | undefined;
  try {
    await context.checkpoint?.check();
    await clearWreckage(context);
    await execution.begin(context);
    stopHeartbeat = startHeartbeat(board, runId);
    await context.checkpoint?.save();
    for (;;) {
      const { ending, seen } = await conduct(context, options.mode ?? "run", options);
      if (ending.status === "completed") {
        await requireLandedWork(context);
        await dropLandedRefs(context);
      }
      // Delivered a second time so that run.log ends with the run's last event.
      if (await finish(context, ending, seen)) return deliver(board, readRun(board, runId));
    }
  } catch (thrown) {
    const error: unknown = context.signal.aborted ? context.signal.reason : thrown;
    const interrupted = options.signal?.aborted === true;
    const record = findRun(board, runId);
    if (!record && !stopHeartbeat) throw error;
    if (!record) {
      throw refused(
        `The board ${board.dir} was removed during the run, as by \`git clean -x\` or \`git stash -a\`. What had landed stays on ` +
          `${execution.record.branch}. Put the board back and run \`muster resume\`, or start a new run from that branch.`,
      );
    }
    if (error instanceof Cancelled) {
      // The cancel may have come an instant before the run was written.
      if (!isFinished(record)) await cancelRun(board);
      await freeAbandoned(board, context.pool);
    }
    const expected = interrupted || error instanceof Paused || error instanceof Cancelled;
    const finished = finish(context, endingOf(error, interrupted));
    if (expected) return finished.then(() => deliver(board, readRun(board, runId)));
    // The first error says more than a second one met while recording it.
    await finished.catch(() => {});
    throw error;
  } finally {
    stopHeartbeat?.();
  }
}

/** Holds the board's run lock and carries a run as far as it can go. */
export function execute(options: ExecuteOptions, execution: Execution): Promise<RunResult> {
  const { board } = options;
  // Taken first, so that a cancel which sees the lock cannot be missed.
  const offset = board.eventsEnd();
  return withRunLock(board, execution.record.runId, async () => {
    const context = new RunContext({ ...execution, place: options, signal: options.signal });
    options.onStart?.(() => context.scope.kill());
    const endDeadline = startDeadline(context.settings.deadline, (pause) => context.abort(pause));
    const feed = board.follow(offset, (events) => {
      context.checkpoint?.saveSoon((error) => context.abort(error));
      for (const event of events) {
        if (event.event === "run.cancelled" && event.runId === context.runId) context.abort(new Cancelled());
        options.onEvent?.(event);
      }
    });
    try {
      if ((options.mode ?? "run") === "run")
        context.cluster = await joinCluster(context, execution.record.base, options.connectCluster);
      return await work(context, options, execution);
    } finally {
      endDeadline();
      await context.queue.idle();
      feed.flush();
      feed.stop();
      await context.close();
    }
  });
}
