import { type Board, isOpen, type Task, type TaskOutput, type Transaction } from "@muster/board";
import { remarksIn, type TaskState } from "../model/task-state.ts";
import { familyOf, isGroup } from "../model/tasks.ts";
import { type Outcome, transition } from "../model/transition.ts";
import { readState, statePath } from "./read-state.ts";
import { unfinishedRun } from "./runs.ts";
import { type Reader, type Writer, writeStored } from "./stored.ts";

export { readState };

/** The one writer of tasks' states. It changes them in the same transactions as the tasks. */
export function advance(tx: Writer, runId: string, taskId: number, outcome: Outcome): TaskState {
  const before = readState(tx, runId, taskId);
  const after = transition(before, outcome);
  if (JSON.stringify(after) !== JSON.stringify(before)) writeStored(tx, statePath(runId, taskId), after);
  return after;
}

/** Makes a task pending again, with all its attempts. */
export function reopenTask(tx: Transaction, id: number, keepWork: boolean, reason: string): Task {
  const task = tx.get(id);
  // A group starts again from what it has gathered, which may have grown.
  if (task.runId) advance(tx, task.runId, id, { kind: "restarted", keepWork: keepWork && !isGroup(task) });
  if (task.status !== "pending") tx.setStatus(id, "pending", { force: true, reason });
  return tx.update(id, { checklist: undefined });
}

/** Cancels a task and its open children. A live scheduler sees the claims go, and ends the work. */
export function cancelFamily(tx: Transaction, task: Task, reason: string): Task {
  for (const { id } of familyOf(tx, task).filter(isOpen))
    tx.setStatus(id, "cancelled", { force: true, reason });
  return tx.get(task.id);
}

export async function keepRemarks(
  board: Board,
  runId: string,
  taskId: number,
  output: TaskOutput,
): Promise<void> {
  const remarks = remarksIn(output);
  if (remarks.length > 0)
    await board.transact((tx) => advance(tx, runId, taskId, { kind: "remarked", remarks }));
}

/** The run in which the task waits for a person because the reviewer did not approve it. */
export function disputedIn(from: Reader, { id, runId, status }: Task): string | undefined {
  const isLatest =
    runId !== undefined && status === "waiting_confirmation" && runId === unfinishedRun(from)?.runId;
  return isLatest && readState(from, runId, id).phase.name === "disputed" ? runId : undefined;
}
