import { loadDocument, looseList, type Transaction, taskFieldsSchema } from "@muster/board";
import { invalid, MusterError } from "@muster/host";
import { z } from "zod";
import { configSchema } from "../state/settings.ts";
import { applyEdit } from "./apply-edit.ts";
import type { Edit } from "./draft.ts";

const key = z.union([z.string().min(1), z.number()]).transform(String);

const planTaskSchema = z.strictObject({
  ...taskFieldsSchema.shape,
  key: key.optional().describe("A name by which other tasks of the plan refer to this one."),
  blockedBy: looseList(key).optional().describe("Keys of the tasks that must land first."),
  parent: key.optional().describe("The key of the task that groups this one."),
});

export const planSchema = z
  .strictObject({
    ...configSchema.omit({ yes: true }).shape,
    goal: z.string().optional().describe("What the whole plan achieves."),
    tasks: z.array(planTaskSchema).min(1, "a plan needs at least one task"),
  })
  .superRefine(({ tasks }, context) => {
    const keys = new Set<string>();
    const fault = (path: (string | number)[], message: string) =>
      context.addIssue({ code: "custom", path: ["tasks", ...path], message });
    tasks.forEach((task, i) => {
      if (task.key !== undefined && keys.has(task.key))
        fault([i, "key"], `the key "${task.key}" is used twice`);
      if (task.key !== undefined) keys.add(task.key);
    });
    tasks.forEach((task, i) => {
      for (const field of ["blockedBy", "parent"] as const) {
        for (const name of [task[field] ?? []].flat()) {
          if (!keys.has(name)) fault([i, field], `no task of the plan has the key "${name}"`);
        }
      }
    });
  });
export type Plan = z.output<typeof planSchema>;

export const loadPlan = (path: string): Promise<Plan> => loadDocument(path, "plan", planSchema);

/** Gives the plan's tasks their ids, in its order, and turns it into a draft's edits. */
export function planEdits(tx: Transaction, plan: Plan): Edit[] {
  const numbered = plan.tasks.map((task) => ({ task, id: tx.reserveId() }));
  const ids = new Map(numbered.map(({ task, id }) => [task.key, id]));
  const creations: Edit[] = [];
  const links: Edit[] = [];
  for (const { task, id } of numbered) {
    const { key: _, blockedBy: keys = [], parent: parentKey, ...fields } = task;
    const blockers = keys.flatMap((name) => ids.get(name) ?? []);
    const parent = parentKey === undefined ? undefined : ids.get(parentKey);
    // A reference to a later task has to wait until that one exists.
    const later = {
      addBlockedBy: blockers.filter((other) => other >= id),
      parent: parent && parent >= id ? parent : undefined,
    };
    const blockedBy = blockers.filter((other) => other < id);
    creations.push({
      kind: "create",
      author: "person",
      id,
      fields,
      blockedBy,
      parent: later.parent ? undefined : parent,
    });
    if (later.addBlockedBy.length > 0 || later.parent)
      links.push({ kind: "update", author: "person", id, fields: {}, ...later });
  }
  return [...creations, ...links];
}

/** Tries the plan on a preview of the board, and refuses it in the plan's own terms. */
export function tryPlan(tx: Transaction, plan: Plan): number[] {
  const edits = planEdits(tx, plan);
  const ids = edits.flatMap((edit) => (edit.kind === "create" ? edit.id : []));
  const nameOf = (id: number) => {
    const task = plan.tasks[ids.indexOf(id)];
    return task?.key ?? task?.subject ?? String(id);
  };
  for (const edit of edits) {
    try {
      applyEdit(tx, edit, { kind: "board" });
    } catch (error) {
      if (!(error instanceof MusterError) || !("id" in edit)) throw error;
      const cycle = /\d+( → \d+)+/.exec(error.message)?.[0];
      const cause = cycle
        ? `its tasks wait for each other: ${cycle.split(" → ").map(Number).map(nameOf).join(" → ")} (${cycle}). Remove one of these dependencies.`
        : `task "${nameOf(edit.id)}": ${error.message}`;
      throw invalid(`The plan is invalid${cycle ? " because of a cycle" : ""}: ${cause}`);
    }
  }
  return ids;
}
