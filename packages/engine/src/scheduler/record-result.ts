import type { Task, Transaction } from "@muster/board";
import { clipStart } from "@muster/host";
import type { Settings } from "../model/settings.ts";
import { nextRound, type Progress, updateProgress } from "../model/task-state.ts";
import { workRef } from "../store/layout.ts";
import type { Setback } from "../workspace/job.ts";

const MOST_CONFLICTS = 5;
const DETAIL_LIMIT = 8_000;

export const agentMayWork = (task: Task): boolean => !task.run || task.fallback === "agent";

export interface SetbackFacts {
  runId: string;
  task: Task;
  byAgent: boolean;
  agentAvailable: boolean;
  settings: Settings;
}

/** Decides what follows a setback and writes it into `progress`. Returns false when the task has failed for good. */
export function afterSetback(progress: Progress, setback: Setback, facts: SetbackFacts): boolean {
  const { task, byAgent, settings } = facts;
  const detail = clipStart(setback.detail, DETAIL_LIMIT);
  const ref = setback.commit && workRef(facts.runId, task.id, progress.round);
  const feedback = `Your work has not landed: ${setback.reason}\n\n${detail}`.trim();
  if (setback.cause === "conflict" && ++progress.conflicts <= MOST_CONFLICTS) {
    nextRound(progress, byAgent ? setback.commit : undefined, byAgent ? feedback : undefined);
    return true;
  }
  progress.failures.push({
    attempt: progress.attempt,
    reason: setback.reason,
    detail,
    checks: setback.checks,
    ref,
  });
  if (!byAgent && agentMayWork(task) && facts.agentAvailable) {
    // The agent takes over within the same attempt: the command's failure was planned for.
    progress.handedOver = true;
    nextRound(progress, setback.commit);
    return true;
  }
  nextRound(progress, byAgent ? setback.commit : undefined);
  if (progress.attempt >= settings.attempts) return false;
  progress.attempt++;
  const stronger = settings.lastAttemptModel !== undefined && progress.attempt === settings.attempts;
  // A worker that gave up or went in circles does better with a fresh context; one that failed a check, with its own.
  if (setback.cause === "worker" || stronger) progress.conversation++;
  else if (byAgent) progress.feedback = feedback;
  return true;
}

/** Records a setback of one of the run's own workers, and frees or fails the task. */
export function recordSetback(tx: Transaction, token: string, setback: Setback, facts: SetbackFacts): void {
  const { runId, task } = facts;
  const { owner } = tx.checkClaim(task.id, token);
  let [again, attempt] = [false, 1];
  updateProgress(tx, runId, task.id, (progress) => {
    attempt = progress.attempt;
    again = afterSetback(progress, setback, facts);
  });
  const event = { runId, taskId: task.id, owner, attempt, subject: task.subject };
  if (setback.output) {
    tx.emit({
      ...event,
      event: "task.output",
      status: setback.output.status,
      message: setback.output.summary,
    });
  }
  const kind = setback.cause === "conflict" ? "task.conflict" : "task.attempt_failed";
  tx.emit({ ...event, event: kind, message: setback.reason });
  // A worker's "completed" was only a request, so it is not what the task shows.
  const output = setback.output?.status === "failed" ? setback.output : undefined;
  tx.update(task.id, { output: output ?? { status: "failed", summary: setback.reason } });
  if (again) tx.release(task.id, token, "it will be tried again");
  else tx.setStatus(task.id, "failed", { token, reason: setback.reason, event: { attempt } });
}
