import { z } from "zod";
import type { Transaction } from "../changes/transaction.ts";
import { ancestry, type LineOf } from "./ancestry.ts";
import { openDeadCycles } from "./dead-cycles.ts";
import { type ForeignBoard, type ForeignState, type ForeignTask, stateOf } from "./foreign.ts";
import { remarksOn } from "./remarks.ts";

const originSchema = z.object({
  imported: z.object({ format: z.string(), source: z.string(), tag: z.string().optional(), id: z.string() }),
});

export interface Placement {
  /** The board's id for each of the source's. */
  ids: Map<string, number>;
  created: ForeignTask[];
  notes: string[];
}

/** Tasks that an earlier import made. A source that has moved is still known by its ids and subjects. */
function earlier(tx: Transaction, foreign: ForeignBoard, source: string): Map<string, number> {
  const subjects = new Map(foreign.tasks.map((task) => [task.key, task.fields.subject]));
  const formerly = new Map(foreign.tasks.map((task) => [task.formerKey, task.key]));
  const found = new Map<string, number>();
  for (const task of tx.all()) {
    const origin = originSchema.safeParse(task).data?.imported;
    const key = origin?.format === "markdown" && origin.source === source && formerly.get(origin.id);
    if (key) found.set(key, task.id);
    if (origin?.format !== foreign.format || origin.tag !== foreign.tag || !subjects.has(origin.id)) continue;
    if (origin.source === source || subjects.get(origin.id) === task.subject) found.set(origin.id, task.id);
  }
  return found;
}

function connect(
  tx: Transaction,
  foreign: ForeignBoard,
  { ids, created, notes }: Placement,
  lineOf: LineOf,
): void {
  const fresh = new Set(created.map((task) => task.key));
  for (const task of foreign.tasks) {
    const id = ids.get(task.key) ?? 0;
    const drop = (key: string, why: string) => {
      notes.push(`${task.key}: its link to ${key} was dropped, since ${why}.`);
      return [];
    };
    const resolve = (key: string): number[] => {
      const other = ids.get(key);
      // What the user changed on the board since an earlier import stays as it is.
      if (!fresh.has(task.key) && !fresh.has(key)) return [];
      if (other === undefined) return drop(key, "the source has no such task");
      return tx.get(id).status === "completed" ? drop(key, "it is already completed here") : [other];
    };
    const addBlockedBy = [...new Set(task.waitsFor)].flatMap((key) =>
      fresh.has(task.key) && lineOf(task).some((member) => member.key === key)
        ? drop(key, "a task cannot wait for itself or its parent")
        : resolve(key),
    );
    const [parent] = (task.parent === undefined ? [] : resolve(task.parent)).filter((other) => {
      if (stateOf(task.status) === "cancelled")
        drop(task.parent ?? "", "a cancelled child would hold its parent back");
      else if (tx.get(other).status === "completed")
        drop(task.parent ?? "", "that parent is already completed here");
      else return true;
      return false;
    });
    if (addBlockedBy.length > 0 || parent) tx.update(id, { addBlockedBy, ...(parent && { parent }) });
  }
}

function stateHere({ status, waitsFor }: ForeignTask): ForeignState {
  const state = stateOf(status) ?? "held";
  return state === "blocked" && waitsFor.length === 0 ? "held" : state;
}

/** The task itself or the nearest parent whose state says that no run should spend on it. */
function holderIn(line: readonly ForeignTask[], { format }: ForeignBoard): ForeignTask | undefined {
  // Task Master offers no subtask of a finished task. Elsewhere a child may outlive its parent.
  const holding = ["held", "cancelled", ...(format === "task-master" ? ["completed"] : [])];
  return line.find((member) => holding.includes(stateHere(member)));
}

/** No agent works on a parent, so what it says must reach those that work on its children. */
function fullDescription(task: ForeignTask, parents: readonly ForeignTask[]): string | undefined {
  if (parents.length === 0) return task.fields.description;
  const wholes = parents.map(({ fields: { subject, description } }) =>
    description ? `This is one part of "${subject}":\n${description}` : `This is one part of "${subject}".`,
  );
  return [task.fields.description, ...wholes].filter(Boolean).join("\n\n");
}

function settle(
  tx: Transaction,
  task: ForeignTask,
  id: number,
  holder: ForeignTask | undefined,
  notes: string[],
): void {
  const state = stateHere(task);
  const was = `${task.key}: it was "${task.status}"`;
  if (state === "completed") {
    // The source's word stands, even where the task's own blockers are unfinished.
    tx.setStatus(id, "completed", { force: true, landed: true });
    tx.update(id, { completedOutside: true, owner: task.owner ?? "" });
  } else if (state === "cancelled" || state === "failed") {
    tx.setStatus(id, state, { force: true, reason: `It was ${task.status} when it was imported.` });
  } else if (holder) {
    const who = holder === task ? "It" : `Its parent ${holder.key}`;
    const summary = `${who} was "${holder.status}" when it was imported. Should it be worked on?`;
    tx.update(id, { output: { status: "needs_input", summary } });
    tx.setStatus(id, "waiting_confirmation", { force: true, reason: summary });
    const cause = holder === task ? was : `${task.key}: its parent ${holder.key} was "${holder.status}"`;
    notes.push(`${cause}, so it is held until \`muster update ${id} --status pending\`.`);
  } else if (state !== "open" || task.owner) {
    notes.push(`${was}${task.owner ? `, with ${task.owner}` : ""}. Here it is pending and unclaimed.`);
  }
}

/** Adds the source's tasks that the board lacks, with their edges and states. */
export function placeTasks(
  tx: Transaction,
  foreign: ForeignBoard,
  source: string,
  placement: Placement,
): void {
  const { ids, created, notes } = placement;
  const known = earlier(tx, foreign, source);
  const lineOf = ancestry(foreign.tasks);
  tx.requireRoom(foreign.tasks.length - known.size);
  for (const { task, key } of openDeadCycles(foreign.tasks, lineOf)) {
    if (!known.has(task.key))
      notes.push(
        `${task.key}: its link to ${key} was dropped, since it is ${task.status} and the link closes a cycle.`,
      );
  }
  const origin =
    foreign.besideSpecification && `This task is from ${source}. Its specification is in the same folder.`;
  for (const task of foreign.tasks) {
    const imported = {
      format: foreign.format,
      source,
      tag: foreign.tag,
      id: task.key,
      original: task.original,
    };
    const description = [fullDescription(task, lineOf(task).slice(1)), origin].filter(Boolean).join("\n\n");
    const fields = { ...task.fields, description, imported };
    ids.set(task.key, known.get(task.key) ?? tx.create(fields).id);
    if (!known.has(task.key)) created.push(task);
  }
  connect(tx, foreign, placement, lineOf);
  for (const task of created)
    settle(tx, task, ids.get(task.key) ?? 0, holderIn(lineOf(task), foreign), notes);
  notes.push(...foreign.tasks.flatMap((task) => remarksOn(tx, task, ids, known, lineOf)));
}
