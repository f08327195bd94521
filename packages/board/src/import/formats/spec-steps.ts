// What the checklists of spec-driven tools share: items with ids, done in order.
import { basename, dirname } from "node:path";
import { plural } from "@muster/host";
import {
  type ForeignBoard,
  type ForeignTask,
  type ImportFormat,
  isFinished,
  uniqueKeys,
} from "../foreign.ts";
import { plainKeys } from "./checklist.ts";
import type { Checklist, Item } from "./checklist-items.ts";

export interface Step {
  item: Item;
  task: ForeignTask;
}

type Reading = { id: string; subject: string; status: string };

/** The items to which `read` gives an id. Any other is a detail of the task above it, or else is no task. */
export function stepsOf({ items, notes }: Checklist, read: (item: Item) => Reading | undefined): Step[] {
  const formerKeys = plainKeys(items);
  const keyOf = uniqueKeys(notes);
  const holders = new Map<Item | undefined, ForeignTask>();
  const steps: Step[] = [];
  const strays: number[] = [];
  for (const item of items) {
    const reading = read(item);
    const holder = holders.get(item.parent);
    if (reading) {
      const task = {
        key: keyOf(reading.id),
        formerKey: formerKeys.get(item),
        fields: { subject: reading.subject, description: item.body.join("\n") },
        status: reading.status,
        waitsFor: [],
        original: { text: item.text },
      };
      holders.set(item, task);
      steps.push({ item, task });
    } else if (holder) {
      const lines = [holder.fields.description, `- [${item.mark || " "}] ${item.text}`, ...item.body];
      holder.fields.description = lines.filter(Boolean).join("\n");
      holders.set(item, holder);
    } else strays.push(item.line);
  }
  if (strays.length > 0)
    notes.push(`Left out: ${plural(strays.length, "item")} with no task id, the first on line ${strays[0]}.`);
  return steps;
}

/** The steps in their order, except that each comes after those that it says it waits for. */
function afterBlockers(steps: readonly Step[]): Step[] {
  const left = new Set(steps.filter(({ task }) => !isFinished(task)).map(({ task }) => task.key));
  const ordered: Step[] = [];
  const delayed: Step[] = [];
  const canGo = ({ task }: Step) => task.waitsFor.every((key) => key === task.key || !left.has(key));
  for (const step of steps) {
    delayed.push(step);
    for (let at = delayed.findIndex(canGo); at >= 0; at = delayed.findIndex(canGo)) {
      for (const next of delayed.splice(at, 1)) {
        ordered.push(next);
        left.delete(next.task.key);
      }
    }
  }
  // What is left stands in or behind a cycle, which the board will name.
  return ordered;
}

/**
 * Makes each task wait for the stage before its own. Neighbours share a stage if `together` says so.
 * Nothing is made to wait for a finished or dropped task, since the order would break there.
 */
export function keepOrder(steps: readonly Step[], together: (a: Step, b: Step) => boolean): void {
  let previous: string[] = [];
  let current: string[] = [];
  let last: Step | undefined;
  for (const step of afterBlockers(steps)) {
    if (current.length > 0 && last && !together(last, step)) [previous, current] = [current, []];
    last = step;
    if (step.task.status !== "done") step.task.waitsFor.push(...previous);
    if (!isFinished(step.task)) current.push(step.task.key);
  }
}

/** Every feature numbers its tasks from the start, so the feature's folder is the tag that tells them apart. */
export const specBoard = (
  format: ImportFormat,
  file: string,
  steps: readonly Step[],
  notes: string[],
): ForeignBoard => ({
  format,
  tag: basename(dirname(file)),
  besideSpecification: true,
  tasks: steps.map(({ task }) => task),
  notes,
});
