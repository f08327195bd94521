// People and other tools write `blockedBy` alone, and leave completed tasks in it.
import type { Task } from "./task.ts";

export type EdgeFields = Partial<Pick<Task, "blockedBy" | "unblockedBy" | "blocks" | "groupBlockers">>;

/** The task's edges once its blockers `finished` are moved to `unblockedBy`. */
export function withoutBlockers(task: Task, finished: readonly number[]): EdgeFields {
  const gone = new Set(finished);
  const fromGroup = task.groupBlockers?.filter((id) => !gone.has(id));
  return {
    blockedBy: task.blockedBy.filter((id) => !gone.has(id)),
    unblockedBy: task.unblockedBy.filter((id) => !gone.has(id)).concat(finished),
    groupBlockers: fromGroup?.length ? fromGroup : undefined,
  };
}

export interface Edge {
  blocker: number;
  waiter: number;
}

export interface StaleEdges {
  /** By task: the fields that bring it in step with the others. */
  fixes: Map<number, EdgeFields>;
  /** Edges found only in `blocks`. Whether they were added there or removed from `blockedBy` is in doubt. */
  doubtful: Edge[];
}

export function staleEdges(tasks: ReadonlyMap<number, Task>): StaleEdges {
  const fixes = new Map<number, EdgeFields>();
  const doubtful: Edge[] = [];
  const dependents = new Map<number, number[]>();
  const isCompleted = (id: number) => tasks.get(id)?.status === "completed";
  const note = (blocker: number, waiter: number) => {
    const list = dependents.get(blocker);
    if (!list) dependents.set(blocker, [waiter]);
    else if (list.at(-1) !== waiter) list.push(waiter);
  };
  for (const task of tasks.values()) {
    for (const id of task.blockedBy) note(id, task.id);
    for (const id of task.unblockedBy) note(id, task.id);
    if (task.blockedBy.some(isCompleted)) {
      fixes.set(task.id, withoutBlockers(task, task.blockedBy.filter(isCompleted)));
    } else if (task.status === "pending") {
      // A dependency that was reopened by hand blocks again.
      const reopened = task.unblockedBy.filter((id) => tasks.has(id) && !isCompleted(id));
      if (reopened.length === 0) continue;
      const blockedBy = [...new Set([...task.blockedBy, ...reopened])];
      fixes.set(task.id, { blockedBy, unblockedBy: task.unblockedBy.filter((id) => !reopened.includes(id)) });
    }
  }
  for (const { id, blocks, status } of tasks.values()) {
    const actual = dependents.get(id) ?? [];
    if (actual.length === blocks.length && actual.every((waiter, at) => blocks[at] === waiter)) continue;
    const [listed, waiting] = [new Set(blocks), new Set(actual)];
    const missing = actual.filter((waiter) => !listed.has(waiter));
    if (missing.length > 0) fixes.set(id, { ...fixes.get(id), blocks: blocks.concat(missing) });
    for (const waiter of status === "completed" ? [] : blocks) {
      const other = tasks.get(waiter);
      if (other && other.status !== "completed" && !waiting.has(waiter))
        doubtful.push({ blocker: id, waiter });
    }
  }
  return { fixes, doubtful };
}

export const describeDoubt = ({ blocker, waiter }: Edge) => ({
  message: `Task #${blocker} lists ${waiter} in "blocks", but #${waiter} does not wait for it.`,
  remedy: `Run \`muster update ${waiter}\` with \`--add-blocked-by ${blocker}\` or \`--remove-blocked-by ${blocker}\`.`,
});
