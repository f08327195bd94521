import type { Transaction } from "@muster/board";
import { clipStart } from "@muster/host";
import { nextRound, updateProgress } from "../model/task-state.ts";
import { workRef } from "../store/layout.ts";
import type { Setback } from "../workspace/job.ts";

/** Hands a commit back to its outside claimer, who keeps the claim and may submit again. */
export function rejectSubmission(
  tx: Transaction,
  runId: string,
  taskId: number,
  token: string,
  setback: Setback,
): void {
  const { owner } = tx.checkClaim(taskId, token);
  const { reason, checks } = setback;
  updateProgress(tx, runId, taskId, (progress) => {
    const seconds = progress.submission?.leaseSeconds;
    if (seconds !== undefined) tx.rebind(taskId, token, { kind: "lease", seconds });
    const ref = setback.commit && workRef(runId, taskId, progress.round);
    progress.failures.push({
      attempt: progress.attempt,
      reason,
      detail: clipStart(setback.detail, 8_000),
      checks,
      ref,
    });
    nextRound(progress, undefined);
  });
  tx.emit({ event: "task.rejected", runId, taskId, owner, message: reason });
}
