// Control is data: each of these is one transaction, which a live scheduler follows and a crash cannot lose.
import { type Board, isOpen, type Task } from "@muster/board";
import { endOrphans, invalid, refused } from "@muster/host";
import { readProgress, updateProgress } from "../model/task-state.ts";
import { undecided } from "../planning/apply-edit.ts";
import { requestAmendment } from "../planning/lead/request-amendment.ts";
import { deliver } from "../reports/deliver.ts";
import { correctPilot } from "../run/pilot-control.ts";
import { cancelTask, reopenTask } from "../run/task-control.ts";
import { processFolder } from "../store/layout.ts";
import { liveRunId } from "../store/run-lock.ts";
import {
  currentRun,
  findRun,
  isFinished,
  type RunRecord,
  reopenRun,
  requireRun,
  tasksOf,
  updateRun,
} from "../store/runs.ts";

export function cancelOne(board: Board, id: number): Promise<Task> {
  return board.transact((tx) => {
    const task = tx.get(id);
    if (!isOpen(task)) throw refused(`Task #${id} is already ${task.status}, so there is nothing to cancel.`);
    return cancelTask(tx, id, "Cancelled by the user.");
  });
}

/** Stops a run that is still checking its base, and so has no record. Returns its id if there is one. */
export async function cancelStartingRun(board: Board): Promise<string | undefined> {
  const runId = liveRunId(board);
  if (runId === undefined) return undefined;
  return board.transact((tx) => {
    if (findRun(tx, runId)) return undefined;
    tx.emit({ event: "run.cancelled", runId });
    return runId;
  });
}

/** Ends the unfinished run for good. Its branch and unlanded edits stay. */
export async function cancelRun(board: Board): Promise<RunRecord> {
  const record = await board.transact((tx) => {
    const run = requireRun(tx);
    const { runId } = run;
    if (isFinished(run))
      throw refused(`Run ${runId} is already ${run.status}, so there is nothing to cancel.`);
    for (const task of tasksOf(tx.all(), runId)) {
      if (isOpen(task) && task.status !== "failed") {
        tx.setStatus(task.id, "cancelled", { force: true, reason: "The run was cancelled." });
      }
    }
    tx.emit({ event: "run.cancelled", runId });
    return updateRun(tx, runId, (next) => {
      const ended = {
        status: "cancelled",
        reason: "Cancelled by the user.",
        finishedAt: new Date().toISOString(),
      };
      Object.assign(next, ended, { draft: undefined, pauseReason: undefined });
    });
  });
  await endOrphans(processFolder(board));
  deliver(board, record);
  return record;
}

export function retryTask(board: Board, id: number): Promise<Task> {
  return board.transact((tx) => {
    const task = tx.get(id);
    if (task.status !== "failed" && task.status !== "cancelled") {
      throw refused(`Task #${id} is ${task.status}. Only a failed or cancelled task can be retried.`);
    }
    reopenTask(tx, id, { keepWork: true, reason: "retried by the user" });
    const run = currentRun(tx);
    if (run && run.runId === task.runId && run.status !== "cancelled") {
      reopenRun(tx, run.runId, `Task #${id} was retried.`);
      return tx.get(id);
    }
    return tx.update(id, { runId: run && !isFinished(run) ? run.runId : undefined });
  });
}

/** Answers a waiting task. Its conversation continues with the answer. */
export function answerTask(board: Board, id: number, answer: string): Promise<Task> {
  if (!answer.trim()) throw invalid('The answer is empty. Give it as text: muster answer <id> "<answer>".');
  return board.transact((tx) => {
    const task = tx.get(id);
    if (task.status !== "waiting_confirmation") {
      const correction = correctPilot(tx, id, answer);
      if (correction) return correction;
      throw refused(
        `Task #${id} is ${task.status} and has asked nothing. \`muster status\` lists the open questions.`,
      );
    }
    const { runId } = task;
    const question = task.output?.summary ?? task.subject;
    const exchange = `Question: ${question}\nThe user's answer: ${answer}`;
    tx.emit({ event: "task.answered", taskId: id, message: answer });
    tx.setStatus(id, "pending", { force: true, reason: "answered" });
    if (runId === undefined || runId !== currentRun(tx)?.runId) {
      return tx.update(id, { description: `${task.description}\n\n${exchange}`.trim() });
    }
    reopenRun(tx, runId, `Task #${id} was answered.`);
    const { leadQuestion } = readProgress(tx, runId, id);
    // The lead asked, so the lead works the answer into the plan before the held tasks start.
    if (leadQuestion) requestAmendment(tx, runId, exchange, undefined);
    // They are told as well, since that amendment may be discarded.
    for (const waiting of leadQuestion ? task.blocks : [id])
      updateProgress(tx, runId, waiting, (progress) => progress.notes.push(exchange));
    updateRun(tx, runId, (record) => {
      const draft = leadQuestion ? record.draft : undefined;
      const time = new Date().toISOString();
      record.answers = [...(record.answers ?? []), { time, taskId: id, question, answer, draft }];
      record.warnings = record.warnings.filter((text) => !text.startsWith(undecided(id)));
    });
    if (!leadQuestion) return tx.get(id);
    tx.update(id, { output: { status: "completed", summary: `Decided by the user: ${answer}` } });
    return tx.setStatus(id, "completed", { force: true, landed: true });
  });
}
