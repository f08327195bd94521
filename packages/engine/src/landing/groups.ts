import type { Task } from "@muster/board";
import type { RunContext } from "../api/session.ts";
import { groupRef } from "../store/layout.ts";
import type { TaskIndex } from "../store/task-index.ts";

export interface StartingPoint {
  /** Where the task lands: the run's branch, or its atomic group's side ref. */
  ref: string;
  tip: string;
  /** Files in which the group's work conflicts with a dependency that landed outside it. */
  conflicts: string[];
}

/** The atomic parents above a task, nearest first. */
function groupsOf(index: TaskIndex, task: Task): Task[] {
  const above = new Set<Task>();
  for (let up = index.parentOf(task); up && !above.has(up); up = index.parentOf(up)) above.add(up);
  return [...above].filter((parent) => parent.atomic);
}

/** The task's landing ref, with a tip that holds the work of all its dependencies. */
export async function startingPoint(
  context: RunContext,
  index: TaskIndex,
  task: Task,
): Promise<StartingPoint> {
  const { repo, queue, runId } = context;
  const [group] = groupsOf(index, task);
  if (!group) return { ref: context.branchRef, tip: await context.tip(), conflicts: [] };
  const ref = groupRef(runId, group.id);
  const outer = await startingPoint(context, index, group);
  await repo.createRef(ref, outer.tip);
  const dependsOnOutside = task.unblockedBy.some((id) => {
    const dependency = index.tasks.get(id);
    return dependency !== undefined && !groupsOf(index, dependency).some((above) => above.id === group.id);
  });
  const conflicts = dependsOnOutside ? await repo.catchUp(ref, outer.tip) : [];
  return { ref, tip: await queue.tip(ref), conflicts: [...outer.conflicts, ...conflicts] };
}
