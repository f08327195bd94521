import { isOpen, type Task, type Transaction } from "@muster/board";
import { readProgress, startOver, updateProgress } from "../model/task-state.ts";

/** Cancels a task and its open children. A live scheduler sees the claims go, and ends the work. */
export function cancelTask(tx: Transaction, id: number, reason: string): Task {
  const family = new Set([id]);
  for (const member of family) {
    const task = tx.get(member);
    for (const other of task.blockedBy) if (tx.find(other)?.parent === member) family.add(other);
    if (isOpen(task)) tx.setStatus(member, "cancelled", { force: true, reason });
  }
  return tx.get(id);
}

/** Makes a task pending again, with all its attempts. */
export function reopenTask(
  tx: Transaction,
  id: number,
  options: { keepWork: boolean; reason: string },
): Task {
  const task = tx.get(id);
  if (task.runId) {
    // An atomic parent starts again from its group, which may have grown.
    const work = options.keepWork && !task.atomic ? readProgress(tx, task.runId, id).work : undefined;
    updateProgress(tx, task.runId, id, (progress) => startOver(progress, work));
  }
  if (task.status !== "pending") tx.setStatus(id, "pending", { force: true, reason: options.reason });
  return tx.update(id, { checklist: undefined });
}
