import type { Repository } from "@muster/git";
import { explainSystemError, messageOf, Paused, refused } from "@muster/host";
import type { Ending } from "../model/ending.ts";
import { bringsWork } from "../model/events.ts";
import { isFinished, type RunRecord, standing } from "../model/run.ts";
import { durationMs } from "../model/settings.ts";
import { deliver, type RunResult } from "../reports/deliver.ts";
import { type Mode, runToEnd } from "../scheduler/run-to-end.ts";
import { activeTime, startHeartbeat } from "../store/active-time.ts";
import { withRunLock } from "../store/run-lock.ts";
import type { RunStore } from "../store/run-store.ts";
import { findRun, readRun, updateRun } from "../store/runs.ts";
import { clearWreckage } from "../upkeep/recovery.ts";
import { freeAbandoned } from "../workspace/kept-worktrees.ts";
import { markCancelled } from "./control.ts";
import { isCancel, type Session, type SessionOptions, withSession } from "./session.ts";

export interface ExecuteOptions extends SessionOptions {
  mode?: Mode;
}

export interface Execution {
  repo: Repository;
  record: RunRecord;
  usesModels: boolean;
  /** Puts the run on disk as running. It is called under the run lock, once the last run's wreckage is gone. */
  begin(session: Session): Promise<void>;
}

function endingOf(error: unknown, interrupted: boolean): Ending {
  if (error instanceof Paused) return { status: "paused", pauseReason: error.reason, reason: error.message };
  return {
    status: "interrupted",
    reason: interrupted ? "It was interrupted." : messageOf(explainSystemError(error)),
  };
}

/** Records the ending and its deliverables together. Returns nothing if work arrived at the last moment. */
async function finish(
  { board, runId, record }: RunStore,
  ending: Ending,
  seen?: number,
): Promise<RunResult | undefined> {
  const finished = await board.transact((tx) => {
    const run = readRun(tx, runId);
    if (!isFinished(run) && seen !== undefined && board.events(seen).events.some(bringsWork)) return false;
    const time = { activeMs: activeTime(board, run, true), activeSince: undefined };
    const next = updateRun(tx, runId, { ...time, ...(!isFinished(run) && standing(ending)) });
    const { status, pauseReason } = next;
    tx.emit({
      event: "run.finished",
      runId,
      status,
      pauseReason,
      message: pauseReason ? `${status} (${pauseReason})` : status,
    });
    // Throws if the report does not hold, and then success is never recorded.
    return deliver(board, next, status === "completed");
  });
  // Delivered a second time so that run.log ends with the run's last event.
  return finished ? deliver(board, record()) : undefined;
}

async function work(session: Session, options: ExecuteOptions, execution: Execution): Promise<RunResult> {
  const { run, workspace, signal, checkpoint } = session;
  const { board, runId } = run;
  let stopHeartbeat: (() => void) | undefined;
  try {
    await checkpoint?.check();
    await clearWreckage(session);
    await execution.begin(session);
    stopHeartbeat = startHeartbeat(board, runId);
    await checkpoint?.save();
    for (;;) {
      const { ending, seen } = await runToEnd(session, options.mode ?? "run", options);
      if (ending.status === "completed") await session.landings.confirmAndTidy();
      const result = await finish(run, ending, seen);
      if (result) return result;
    }
  } catch (thrown) {
    const error: unknown = signal.aborted ? signal.reason : thrown;
    const interrupted = options.signal?.aborted === true;
    const record = findRun(board, runId);
    if (!record && !stopHeartbeat) throw error;
    if (!record) {
      throw refused(
        `The board ${board.dir} was removed during the run, as by \`git clean -x\` or \`git stash -a\`. What had landed stays on ` +
          `${execution.record.branch}. Put the board back and run \`muster resume\`, or start a new run from that branch.`,
      );
    }
    if (isCancel(error)) {
      // The cancel may have come an instant before the run was written.
      if (!isFinished(record)) await board.transact((tx) => markCancelled(tx, runId));
      await freeAbandoned(board, workspace.pool);
    }
    const finished = finish(run, endingOf(error, interrupted));
    const expected = interrupted || error instanceof Paused || isCancel(error);
    // The first error says more than a second one met while recording it.
    const result = await (expected ? finished : finished.catch(() => {}));
    if (expected && result) return result;
    throw error;
  } finally {
    stopHeartbeat?.();
  }
}

/** Holds the board's run lock and carries a run as far as it can go. */
export function execute(options: ExecuteOptions, execution: Execution): Promise<RunResult> {
  const { board, mode = "run" } = options;
  // Taken first, so that a cancel which sees the lock cannot be missed.
  const offset = board.eventsEnd();
  return withRunLock(board, execution.record.runId, () =>
    withSession(options, { ...execution, offset, workers: mode === "run" ? "all" : undefined }, (session) => {
      const { deadline } = session.workspace.settings;
      const pause = new Paused(
        "deadline",
        `Its deadline of ${deadline} has passed. Continue it with \`muster resume\`.`,
      );
      const timer = deadline ? setTimeout(session.abort, durationMs(deadline), pause) : undefined;
      return work(session, options, execution).finally(() => clearTimeout(timer));
    }),
  );
}
