import { childChanges, describeChildChanges } from "../changes/fan-out-change.ts";
import type { TaskPatch, Transaction } from "../changes/transaction.ts";
import type { Status } from "../model/status.ts";
import type { Task } from "../model/task.ts";

export interface PersonsEdit {
  patch: TaskPatch;
  /** The checks in `patch` become the person's own, even those that a model wrote first. */
  adoptChecks?: boolean;
  token?: string;
  move?: { status: Status; owner: string; force?: boolean; reason?: string };
}

function changeStatus(
  tx: Transaction,
  id: number,
  move: NonNullable<PersonsEdit["move"]>,
  token?: string,
): Task {
  const { status, force, reason, owner } = move;
  if (status !== "in_progress") return tx.setStatus(id, status, { token, force, reason, owner });
  const task = tx.get(id);
  if (task.status === "in_progress") {
    const claim = tx.claimOf(id);
    if (token !== undefined || (claim?.hold.kind === "open" && claim.owner === owner)) return task;
    if (force) tx.setStatus(id, "pending", { force, reason: reason ?? `taken over by ${owner}` });
  }
  return tx.claim(id, { owner, hold: { kind: "open" } }).task;
}

/** Changes a task's fields, then its status. `notes` say what that meant for a fan-out's children. */
export function editByHand(tx: Transaction, id: number, edit: PersonsEdit): { task: Task; notes: string[] } {
  const { patch, adoptChecks, token, move } = edit;
  if (token !== undefined) tx.checkClaim(id, token);
  const [before, children] = [tx.get(id), tx.childrenOf(id)];
  const stillModels = before.modelCommands?.filter((text) => !patch.accept?.includes(text));
  const adopted = adoptChecks &&
    patch.accept && { modelCommands: stillModels?.length ? stillModels : undefined };
  const patched = tx.update(id, { ...patch, ...adopted });
  const task = move ? changeStatus(tx, id, move, token) : patched;
  return { task, notes: describeChildChanges(childChanges(before, task, () => children)) };
}
