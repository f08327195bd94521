// Control is data: each of these is one transaction, which a live scheduler follows and a crash cannot lose.

import { isOpen, listIds, type Task, type Transaction } from "@muster/board";
import { endOrphans, invalid, refused } from "@muster/host";
import { isFinished, type RunRecord, standing } from "../model/run.ts";
import { idsOf, tasksOf } from "../model/tasks.ts";
import { approveDraft, dropDraft } from "../planning/apply-draft.ts";
import { requestAmendment } from "../planning/lead/request-amendment.ts";
import { deliver } from "../reports/deliver.ts";
import { waiveReview } from "../review/waive.ts";
import { approvePilots, correctPilot } from "../scheduler/policies/pilots.ts";
import { fingerprintOf, waitingDraftOf } from "../store/drafts.ts";
import { processFolder } from "../store/layout.ts";
import { liveRunId } from "../store/run-lock.ts";
import {
  damagedRuns,
  findRun,
  latestRun,
  readRun,
  reopenRun,
  requireLatest,
  unfinishedRun,
  updateRun,
} from "../store/runs.ts";
import { advance, cancelFamily, disputedIn, reopenTask } from "../store/task-states.ts";
import { setAside } from "../upkeep/set-aside.ts";
import type { Project } from "../workspace/project.ts";
import { steer, steerRun } from "./steer.ts";

/** Approves the waiting draft or pilots. `shown` limits that to what a person saw: a draft's fingerprint, or "pilots". */
export const approveRun = (project: Project, runId: string, shown?: string): Promise<void> =>
  steer(project, (tx) => {
    const run = requireLatest(tx, runId);
    const forPilots = run.draft === undefined && (shown ?? "pilots") === "pilots";
    if (!isFinished(run) && forPilots && approvePilots(tx, runId)) return;
    const draft = waitingDraftOf(tx, run);
    if (!draft) throw refused("Nothing is waiting for approval. See `muster status`.");
    if (shown !== undefined && shown !== fingerprintOf(draft))
      throw refused(`The ${draft.kind} has changed since it was shown. Review it again.`);
    approveDraft(project.board, tx, runId, draft);
  });

/** Drops the waiting amendment or repair. The run goes on as it was. */
export const discardDraft = (project: Project, runId: string): Promise<void> =>
  steer(project, (tx) => {
    const draft = waitingDraftOf(tx, requireLatest(tx, runId));
    if (!draft) throw refused("No change of plan is waiting. See `muster status`.");
    if (draft.kind === "plan") throw refused("That is the run's whole plan. Drop it with `muster cancel`.");
    dropDraft(tx, runId, draft);
  });

export const cancelTask = (project: Project, id: number): Promise<Task> =>
  steer(project, (tx) => {
    const task = tx.get(id);
    if (!isOpen(task)) throw refused(`Task #${id} is already ${task.status}, so there is nothing to cancel.`);
    return cancelFamily(tx, task, "Cancelled by the user.");
  });

export function markCancelled(tx: Transaction, runId: string): RunRecord {
  const run = requireLatest(tx, runId);
  if (isFinished(run)) throw refused(`Run ${runId} is already ${run.status}, so there is nothing to cancel.`);
  const cancelledTasks = idsOf(
    tasksOf(tx.all(), runId).filter((task) => isOpen(task) && task.status !== "failed"),
  );
  for (const id of cancelledTasks)
    tx.setStatus(id, "cancelled", { force: true, reason: "The run was cancelled." });
  tx.emit({ event: "run.cancelled", runId });
  const ending = standing({ status: "cancelled", reason: "Cancelled by the user." });
  return updateRun(tx, runId, { ...ending, cancelledTasks, draft: undefined });
}

/** Ends a run for good. Its branch and unlanded edits stay. One that is `starting` or `damaged` has no record. */
export async function cancelRun(
  project: Project,
  runId: string,
): Promise<RunRecord | "starting" | "damaged"> {
  const { board } = project;
  if (damagedRuns(board).includes(runId)) return setAside(project, runId).then(() => "damaged");
  return steerRun(project, async () => {
    const record = await board.transact((tx) => {
      if (findRun(tx, runId) || liveRunId(board) !== runId) return markCancelled(tx, runId);
      tx.emit({ event: "run.cancelled", runId });
    });
    if (!record) return "starting";
    await endOrphans(processFolder(board));
    deliver(board, record);
    return record;
  });
}

/** Lets work that the reviewer did not approve land as it is. */
export const approveTask = (project: Project, id: number): Promise<Task> =>
  steer(project, (tx) => {
    const runId = disputedIn(tx, tx.get(id));
    if (!runId)
      throw refused(
        `Task #${id} is not held back by the reviewer. For a plan or a pilot, run \`muster approve\` with no id.`,
      );
    reopenRun(tx, runId, `Task #${id} was approved.`);
    return waiveReview(tx, runId, tx.get(id));
  });

function retry(tx: Transaction, id: number, run: RunRecord | undefined): Task {
  const { status, runId } = tx.get(id);
  const disputed = disputedIn(tx, tx.get(id));
  if (disputed) {
    advance(tx, disputed, id, { kind: "claimed" });
    reopenRun(tx, disputed, `Task #${id} is to be reviewed again.`);
    return tx.setStatus(id, "pending", { force: true, reason: "it is to be reviewed again" });
  }
  if (status !== "failed" && status !== "cancelled")
    throw refused(`Task #${id} is ${status}. Only a failed or cancelled task can be retried.`);
  const task = reopenTask(tx, id, true, "retried by the user");
  // The task of an earlier run joins the one that is under way, or waits for the next.
  if (!run || run.runId !== runId || run.status === "cancelled")
    return tx.update(id, { runId: unfinishedRun(tx)?.runId });
  return task;
}

function retryAll(tx: Transaction, ids: readonly number[]): Task[] {
  const run = latestRun(tx);
  const isOwn = (id: number) => run?.status !== "cancelled" && tx.get(id).runId === run?.runId;
  const own = ids.filter((id) => isOwn(id) && !disputedIn(tx, tx.get(id)));
  // The run's own go first, so that the others find it under way whatever their order.
  for (const id of own) retry(tx, id, run);
  const which = own.length > 1 ? `Tasks ${listIds(own)} were` : `Task #${own[0]} was`;
  if (run && own.length > 0) reopenRun(tx, run.runId, `${which} retried.`);
  const done = new Set(own);
  return ids.map((id) => (done.has(id) ? tx.get(id) : retry(tx, id, run)));
}

export const retryTask = (project: Project, id: number): Promise<Task> =>
  steer(project, (tx) => {
    retryAll(tx, [id]);
    return tx.get(id);
  });

/** Retries all of these tasks or none. `failed` adds the failed ones, but for those that earlier runs left. */
export const retryTasks = (
  project: Project,
  ids: readonly number[],
  { failed = false } = {},
): Promise<Task[]> =>
  steer(project, (tx) => {
    const latest = latestRun(tx)?.runId;
    const found = (failed ? tx.all() : []).filter(({ status }) => status === "failed");
    const current = idsOf(found.filter(({ runId = latest }) => runId === latest));
    if (ids.length + current.length > 0) return retryAll(tx, [...new Set([...ids, ...current])]);
    throw refused(
      found.length > 0
        ? `Only tasks of earlier runs have failed (${listIds(idsOf(found))}). Give their ids to retry them.`
        : "No task has failed, so there is nothing to retry.",
    );
  });

/** Answers a waiting task, whose conversation then continues, or corrects a pilot. */
export async function answerTask(project: Project, id: number, answer: string): Promise<Task> {
  if (!answer.trim()) throw invalid('The answer is empty. Give it as text: muster answer <id> "<answer>".');
  return steer(project, (tx) => {
    const task = tx.get(id);
    const { runId, status } = task;
    if (status === "waiting_confirmation") return recordAnswer(tx, task, answer);
    const correction = runId && runId === unfinishedRun(tx)?.runId && correctPilot(tx, runId, id, answer);
    if (correction) return correction;
    throw refused(
      `Task #${id} is ${status} and has asked nothing. \`muster status\` lists the open questions.`,
    );
  });
}

function recordAnswer(tx: Transaction, task: Task, answer: string): Task {
  const { id, runId } = task;
  const question = task.output?.summary ?? task.subject;
  const text = `Question: ${question}\nThe user's answer: ${answer}`;
  tx.emit({ event: "task.answered", taskId: id, message: answer });
  tx.setStatus(id, "pending", { force: true, reason: "answered" });
  if (runId === undefined || runId !== latestRun(tx)?.runId)
    return tx.update(id, { description: `${task.description}\n\n${text}`.trim() });
  reopenRun(tx, runId, `Task #${id} was answered.`);
  const note = { text, binding: true };
  const { leadQuestion } = advance(tx, runId, id, { kind: "answered", note });
  // The lead asked, so the lead works the answer into the plan before the held tasks start.
  if (leadQuestion) requestAmendment(tx, runId, text, undefined);
  const { draft, answers = [], warnings } = readRun(tx, runId);
  const time = new Date().toISOString();
  updateRun(tx, runId, {
    answers: [...answers, { time, taskId: id, question, answer, draft: leadQuestion ? draft : undefined }],
    warnings: warnings.filter(({ code, taskId }) => code !== "undecided" || taskId !== id),
  });
  if (!leadQuestion) return tx.get(id);
  // They are told as well, since that amendment may be discarded.
  for (const held of task.blocks) advance(tx, runId, held, { kind: "told", note });
  tx.update(id, { output: { status: "completed", summary: `Decided by the user: ${answer}` } });
  advance(tx, runId, id, { kind: "landed" });
  return tx.setStatus(id, "completed", { force: true, landed: true });
}
