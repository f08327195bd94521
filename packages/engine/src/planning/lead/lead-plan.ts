import { looseId, looseList, looseOptional, looseText, taskFieldsSchema } from "@muster/board";
import { invalid } from "@muster/host";
import { z } from "zod";
import type { Edit } from "../../store/drafts.ts";

const name = z.union([z.string().min(1), z.number()]).transform(String);
const names = looseOptional(looseList(name));
const REFERENCES = 'Keys of tasks in this file, or tasks of the run as "#3".';

/** What a lead may write. Unlike a person's plan it holds no settings, so the user's checks are out of its reach. */
export const leadPlanSchema = z.strictObject({
  summary: looseOptional(looseText).describe("A few sentences on the approach and its risks."),
  tasks: looseOptional(
    z.array(
      z.strictObject({
        ...taskFieldsSchema.shape,
        key: looseOptional(name).describe("A name by which this file refers to the task."),
        blockedBy: names.describe(REFERENCES),
        parent: looseOptional(name).describe("The task that groups this one."),
      }),
    ),
  ).describe("New tasks."),
  changes: looseOptional(
    z.array(
      z.strictObject({
        id: looseId,
        reason: looseText.describe("Why. With nothing else, the task is kept as it is."),
        set: looseOptional(z.strictObject(taskFieldsSchema.shape).partial()).describe("Fields to rewrite."),
        status: looseOptional(z.enum(["pending", "cancelled"])).describe("pending starts it again."),
        tell: looseOptional(looseText).describe("A note for its worker."),
        addBlockedBy: names.describe(REFERENCES),
        removeBlockedBy: names,
      }),
    ),
  ).describe("What becomes of tasks that the run already has."),
  accept: looseOptional(looseList(looseText)).describe("All of your own checks of the final tree."),
  goal: looseOptional(looseText).describe("Only when the user has changed it."),
  constraints: looseOptional(looseList(looseText)).describe("The whole list, when it changes."),
  question: looseOptional(z.strictObject({ text: looseText, holds: names.describe(REFERENCES) })).describe(
    "What only the user can decide, and the tasks that must wait for the answer.",
  ),
});
export type LeadPlan = z.output<typeof leadPlanSchema>;

const author = "model";

/** Turns a lead's plan into a draft's edits. */
export function leadEdits(plan: LeadPlan, newId: () => number): Edit[] {
  const numbered = (plan.tasks ?? []).map((task) => ({ task, id: newId() }));
  const ids = new Map<string, number>();
  for (const { task, id } of numbered) {
    if (task.key === undefined) continue;
    if (ids.has(task.key)) throw invalid(`The key "${task.key}" is used twice.`);
    ids.set(task.key, id);
  }
  const idOf = (reference: string): number => {
    const id = ids.get(reference) ?? Number(/^#(\d+)$/.exec(reference)?.[1]);
    if (id > 0) return id;
    throw invalid(`No task has the key "${reference}". A task that the run already has is written as "#3".`);
  };
  const edits: Edit[] = [];
  // Edges and parents come once every task exists, so the file's order is free.
  const links: Edit[] = [];
  for (const { task, id } of numbered) {
    const { key: _, blockedBy = [], parent, ...fields } = task;
    // A blank command exits 0, and so would pass for work or for proof.
    if ([fields.run ?? [], fields.accept ?? []].flat().some((command) => /^\s+$|\0/.test(command)))
      throw invalid(`A command of "${fields.subject}" is blank or holds a NUL character.`);
    edits.push({ kind: "create", author, id, fields, blockedBy: [] });
    if (blockedBy.length === 0 && parent === undefined) continue;
    const edges = { addBlockedBy: blockedBy.map(idOf), parent: parent === undefined ? parent : idOf(parent) };
    links.push({ kind: "update", author, id, fields: {}, ...edges });
  }
  edits.push(...links);
  for (const { id, reason, set, status, tell, ...edges } of plan.changes ?? []) {
    const [addBlockedBy, removeBlockedBy] = [edges.addBlockedBy?.map(idOf), edges.removeBlockedBy?.map(idOf)];
    // A field written as null was not meant to be cleared.
    const fields = Object.fromEntries(Object.entries(set ?? {}).filter(([, value]) => value !== undefined));
    if (set || status || addBlockedBy || removeBlockedBy)
      edits.push({ kind: "update", author, id, fields, status, reason, addBlockedBy, removeBlockedBy });
    else if (!tell) edits.push({ kind: "keep", id, reason });
    if (tell) edits.push({ kind: "tell", id, text: tell });
  }
  const { goal, constraints, accept, question } = plan;
  if (goal || constraints || accept) edits.push({ kind: "run", goal, constraints, accept });
  if (question)
    edits.push({
      kind: "question",
      id: newId(),
      text: question.text,
      holds: question.holds?.map(idOf) ?? [],
    });
  return edits;
}
