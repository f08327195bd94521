import type { Transaction } from "../changes/transaction.ts";
import { dependenciesOf, isOpen, type Task } from "../model/task.ts";
import type { LineOf } from "./ancestry.ts";
import { type ForeignTask, stateOf } from "./foreign.ts";

type Ids = ReadonlyMap<string, number>;

function onNew(tx: Transaction, here: Task): string[] {
  if (!isOpen(here)) return [];
  const cancelled = here.blockedBy.find((id) => tx.find(id)?.status === "cancelled");
  if (cancelled) {
    return [
      `it waits for a cancelled task. Free it with \`muster update ${here.id} --remove-blocked-by ${cancelled}\`.`,
    ];
  }
  const children = dependenciesOf(here).filter((id) => tx.find(id)?.parent === here.id);
  return children.length > 0 && !here.run && children.every((id) => here.unblockedBy.includes(id))
    ? ["its children are all finished, so a run will complete it with no further work."]
    : [];
}

/** An import never rewrites what an earlier one brought, so it says where the source now differs. */
function onKnown(tx: Transaction, task: ForeignTask, here: Task, ids: Ids, lineOf: LineOf): string[] {
  const remarks: string[] = [];
  if (task.fields.subject !== here.subject) {
    remarks.push(
      `the source calls it "${task.fields.subject}", and #${here.id} was left as "${here.subject}". ` +
        "If that is another task, add it with `muster add`.",
    );
  }
  if (!isOpen(here)) return remarks;
  const state = stateOf(task.status);
  if (state === "completed" || state === "cancelled") {
    const verb = state === "completed" ? "finished" : "cancelled";
    return [...remarks, `the source has ${verb} it since, and #${here.id} was left as it is.`];
  }
  for (const key of new Set(task.waitsFor)) {
    const other = ids.get(key);
    if (other === undefined || here.blockedBy.includes(other) || tx.get(other).status === "completed")
      continue;
    if (lineOf(task).some((member) => member.key === key)) continue;
    remarks.push(
      `it waits for ${key} in the source, but not here. Add that with \`muster update ${here.id} --add-blocked-by ${other}\`.`,
    );
  }
  return remarks;
}

/** What the user should know about a task of the source, once all are on the board. */
export function remarksOn(
  tx: Transaction,
  task: ForeignTask,
  ids: Ids,
  known: Ids,
  lineOf: LineOf,
): string[] {
  const here = tx.get(ids.get(task.key) ?? 0);
  const remarks = known.has(task.key) ? onKnown(tx, task, here, ids, lineOf) : onNew(tx, here);
  return remarks.map((remark) => `${task.key}: ${remark}`);
}
