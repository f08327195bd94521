import type { Task } from "@muster/board";
import type { RunContext } from "../run/context.ts";
import { groupRef } from "../state/layout.ts";
import type { TaskIndex } from "./task-index.ts";

export interface StartingPoint {
  /** Where the task lands: the run's branch, or its atomic group's side ref. */
  ref: string;
  tip: string;
  /** Files in which the group's work conflicts with a dependency that landed outside it. */
  conflicts: string[];
}

function groupOf(index: TaskIndex, task: Task): Task | undefined {
  const seen = new Set<number>();
  for (let up = index.parentOf(task); up && !seen.has(up.id); up = index.parentOf(up)) {
    if (up.atomic) return up;
    seen.add(up.id);
  }
  return undefined;
}

/** The task's landing ref, with a tip that holds the work of all its dependencies. */
export async function startingPoint(
  context: RunContext,
  index: TaskIndex,
  task: Task,
): Promise<StartingPoint> {
  const { repo, queue, runId } = context;
  const group = groupOf(index, task);
  if (!group) return { ref: context.branchRef, tip: await context.tip(), conflicts: [] };
  const ref = groupRef(runId, group.id);
  const outer = await startingPoint(context, index, group);
  await repo.createRef(ref, outer.tip);
  const dependsOnOutside = task.unblockedBy.some((id) => {
    const dependency = index.tasks.get(id);
    return dependency !== undefined && groupOf(index, dependency)?.id !== group.id;
  });
  const conflicts = dependsOnOutside ? await repo.catchUp(ref, outer.tip) : [];
  return { ref, tip: await queue.tip(ref), conflicts };
}
