import { cycleFrom } from "../model/graph.ts";
import type { LineOf } from "./ancestry.ts";
import { type ForeignTask, isFinished } from "./foreign.ts";

/**
 * Other tools allow cycles, and one that runs through a finished task holds nothing back. Opens each by
 * dropping that task's dependency, and returns what it dropped. A cycle of open tasks is left to be refused.
 */
export function openDeadCycles(
  tasks: readonly ForeignTask[],
  lineOf: LineOf,
): { task: ForeignTask; key: string }[] {
  // Numbered from 1, as the search expects.
  const numbers = new Map<string | undefined, number>(tasks.map((task, index) => [task.key, index + 1]));
  const taskAt = (number = 0) => tasks[number - 1];
  const isWithin = (task: ForeignTask | undefined, key: string) =>
    task !== undefined && lineOf(task).some((member) => member.key === key);
  const children = new Map<string | undefined, string[]>(tasks.map((task) => [task.key, []]));
  for (const task of tasks) children.get(task.parent)?.push(task.key);
  /** A task's own dependencies, and those that its parents hand down. */
  const linksOf = (waiter: ForeignTask) =>
    lineOf(waiter).flatMap((task) =>
      task.waitsFor
        .filter(
          (key) => !isWithin(task, key) && (task === waiter || !isWithin(taskAt(numbers.get(key)), task.key)),
        )
        .map((key) => ({ task, key })),
    );
  const next = (number: number) => {
    const task = taskAt(number);
    const keys = task ? [...linksOf(task).map(({ key }) => key), ...(children.get(task.key) ?? [])] : [];
    return keys.flatMap((key) => numbers.get(key) ?? []);
  };
  const dropped = [];
  for (;;) {
    const cycle = (cycleFrom(numbers.values(), next) ?? []).flatMap((number) => taskAt(number) ?? []);
    const link = cycle
      .flatMap((task, at) => linksOf(task).filter(({ key }) => key === cycle[at + 1]?.key))
      .find(({ task }) => isFinished(task));
    if (!link) return dropped;
    link.task.waitsFor = link.task.waitsFor.filter((key) => key !== link.key);
    dropped.push(link);
  }
}
