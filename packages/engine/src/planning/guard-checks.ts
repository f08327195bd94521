import type { Task, Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { checksByPerson, familyOf } from "../model/tasks.ts";
import type { Edit } from "../store/drafts.ts";

type Update = Extract<Edit, { kind: "update" }>;

/** A fan-out decides which files its checks get as `"$@"`, so changing one can empty a check without touching it. */
function weakens(tx: Transaction, task: Task, { fields, parent }: Update): boolean {
  const fansOut = (id: number | undefined) => id !== undefined && tx.find(id)?.forEach !== undefined;
  if (fields.accept && checksByPerson(task).some((command) => !fields.accept?.includes(command))) return true;
  if (fields.forEach) return true;
  if (parent !== undefined && parent !== task.parent && (fansOut(parent) || fansOut(task.parent)))
    return true;
  return (
    fansOut(task.parent) &&
    fields.files !== undefined &&
    task.files.some((file) => !fields.files?.includes(file))
  );
}

/** Refuses a model's edit that would weaken a check that a person wrote. `unasked`: the user requested no change. */
export function guardChecks(tx: Transaction, task: Task, edit: Update, unasked: boolean): void {
  const cancels = unasked && edit.status === "cancelled";
  const affected = cancels ? familyOf(tx, task) : weakens(tx, task, edit) ? [task] : [];
  const guarded = affected.find((member) => checksByPerson(member).length > 0);
  if (!guarded) return;
  throw refused(
    `The user wrote these checks of task #${guarded.id}, so they stay as they are: ${checksByPerson(guarded).join("; ")}. ` +
      "Keep them in `accept`, and rewrite the task or add tasks before it.",
  );
}
