import {
  type Board,
  CycleError,
  describeCycle,
  limits,
  loadDocument,
  looseList,
  looseOptional,
  looseText,
  type Task,
  type Transaction,
  taskFieldsSchema,
} from "@muster/board";
import { invalid, MusterError } from "@muster/host";
import { z } from "zod";
import { configSchema } from "../model/settings.ts";
import type { Edit } from "../store/drafts.ts";
import { applyEdit } from "./apply-edit.ts";

const key = z.union([z.string().min(1), z.number()]).transform(String);

const planTaskSchema = z.strictObject({
  ...taskFieldsSchema.shape,
  key: key.optional().describe("A name by which other tasks of the plan refer to this one."),
  blockedBy: looseList(key).optional().describe("Keys of the tasks that must land first."),
  parent: key.optional().describe("The key of the task that groups this one."),
});

/** Comes before the tasks are read one by one, so that the refusal is quick. */
function refuseTooMany(tasks: unknown): unknown {
  if (!Array.isArray(tasks) || tasks.length <= limits.tasks) return tasks;
  throw invalid(
    `The plan has ${tasks.length} tasks, and a board holds at most ${limits.tasks} tasks. Split it, or use forEach with a batch.`,
  );
}

export const planSchema = z
  .strictObject({
    // Each of these would let a plan run its own commands before anyone has approved it.
    ...configSchema.omit({ yes: true, rehearse: true, leadBash: true }).shape,
    goal: looseOptional(looseText).describe("What the whole plan achieves."),
    tasks: z.preprocess(refuseTooMany, z.array(planTaskSchema).min(1, "a plan needs at least one task")),
  })
  .superRefine(({ tasks }, context) => {
    const keys = new Set<string>();
    const fault = (path: (string | number)[], message: string) =>
      context.addIssue({ code: "custom", path: ["tasks", ...path], message });
    tasks.forEach((task, i) => {
      if (task.key !== undefined && keys.has(task.key))
        fault([i, "key"], `the key "${task.key}" is used twice`);
      if (task.key !== undefined) keys.add(task.key);
      for (const field of ["run", "accept"] as const) {
        const commands = [task[field] ?? []].flat();
        // A blank command exits 0, and so would pass for work or for proof.
        if (commands.some((command) => /^\s+$/.test(command)))
          fault([i, field], "a command must not be blank");
        if (commands.some((command) => command.includes("\0")))
          fault([i, field], "a command must not hold a NUL character");
      }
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

/** The plan's tasks as they would stand on the board. A refusal is put in the plan's own terms. */
export function tryPlan(board: Board, plan: Plan): Task[] {
  let ids: number[] = [];
  let current: number | undefined;
  const nameOf = (id: number) => {
    const task = plan.tasks[ids.indexOf(id)];
    return task?.key ?? task?.subject ?? String(id);
  };
  try {
    return board.preview((tx) => {
      const edits = planEdits(tx, plan);
      ids = edits.flatMap((edit) => (edit.kind === "create" ? edit.id : []));
      for (const edit of edits) {
        current = "id" in edit ? edit.id : undefined;
        applyEdit(tx, edit, { kind: "board" });
      }
      // The board looks for cycles once the whole change is known.
      current = undefined;
      return ids.map((id) => tx.get(id));
    });
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    if (error instanceof CycleError) {
      const keys = describeCycle(error.ids.map(nameOf));
      throw invalid(
        `The plan's tasks wait for each other in a cycle: ${keys} (${describeCycle(error.ids)}). Remove one of these dependencies.`,
      );
    }
    throw current === undefined ? error : invalid(`The plan's task "${nameOf(current)}": ${error.message}`);
  }
}
