import { isReady, type Task, type Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { acceptedOf, isStale } from "../model/task-state.ts";
import { readState } from "../store/read-state.ts";
import { advance } from "../store/task-states.ts";
import { remark, standingProblems } from "./record-verdict.ts";
import { isBatch } from "./terms.ts";

/** A person lets disputed work land as it is, with the batches that wait with it. The report says so. */
export function waiveReview(tx: Transaction, runId: string, task: Task): Task {
  const state = readState(tx, runId, task.id);
  if (isStale(task, state)) {
    throw refused(
      `The commands of task #${task.id} have changed since its work was checked. Have it done again: muster retry ${task.id}`,
    );
  }
  const parent = tx.find(task.parent ?? 0);
  const fanOut = isBatch(parent, task, state) ? parent : undefined;
  for (const one of [task, ...(fanOut ? tx.childrenOf(fanOut.id).filter(isReady) : [])]) {
    const now = readState(tx, runId, one.id);
    const accepted = acceptedOf(now);
    if (!accepted || isStale(one, now) || (one !== task && !isBatch(fanOut, one, now))) continue;
    const standing = standingProblems(tx, runId, { task: one, state: now, accepted }, fanOut);
    // Problems that stand need a person's eye. A review that never came is only something that was not checked.
    if (standing)
      remark(tx, runId, one, "reviewer", `You let it land although the reviewer rejected it:\n${standing}`);
    else if (one === task)
      remark(tx, runId, one, "unreviewed", `You let it land although ${state.failures.at(-1)?.reason}.`);
    advance(tx, runId, one.id, { kind: "reviewed", review: "waived" });
  }
  tx.emit({ event: "review.waived", taskId: task.id });
  return tx.setStatus(task.id, "pending", { force: true, reason: "approved by the user" });
}
