import { isOpen, type Task, type Transaction } from "@muster/board";
import { type TaskState, taskStateSchema } from "../model/task-state.ts";
import { familyOf, isGroup } from "../model/tasks.ts";
import { type Outcome, transition } from "../model/transition.ts";
import { upgradeTaskState } from "./migrations.ts";
import { type Reader, readStored, type Writer, writeStored } from "./stored.ts";

const pathOf = (runId: string, taskId: number) => `runs/${runId}/progress/${taskId}.json`;

export const readState = (from: Reader, runId: string, taskId: number): TaskState =>
  readStored(from, pathOf(runId, taskId), taskStateSchema, upgradeTaskState) ?? taskStateSchema.parse({});

/** The one writer of tasks' states. It changes them in the same transactions as the tasks. */
export function advance(tx: Writer, runId: string, taskId: number, outcome: Outcome): TaskState {
  const before = readState(tx, runId, taskId);
  const after = transition(before, outcome);
  if (JSON.stringify(after) !== JSON.stringify(before)) writeStored(tx, pathOf(runId, taskId), after);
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
