// The children of an atomic parent form a group. They gather on a side ref, and land as the parent's one commit.

import type { Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { ancestorsOf, idsOf, isGroup, type Tasks } from "../model/tasks.ts";
import { groupRef } from "../store/layout.ts";
import type { TaskIndex } from "../store/task-index.ts";

export interface StartingPoint {
  /** Where the task lands: the run's branch, or its group's side ref. */
  ref: string;
  tip: string;
  /** Why that tip cannot hold the work of all the task's dependencies. */
  conflict?: string;
}

/** Nearest first. */
export const groupsAbove = (tasks: Tasks, task: Task): Task[] => ancestorsOf(tasks, task).filter(isGroup);

/** The completed tasks whose work a group's parent carries. */
export function membersOf(index: TaskIndex, task: Task): number[] {
  const members = new Set(isGroup(task) ? index.childrenOf(task.id) : []);
  for (const member of members) for (const child of index.childrenOf(member.id)) members.add(child);
  return idsOf([...members].filter((member) => member.commit !== undefined && member.id !== task.id));
}

/** All that a group has gathered, as one change to `tip`. */
export async function gatheredWork(
  repo: Repository,
  runId: string,
  task: Task,
  tip: string,
  exclude: string[],
) {
  const gathered = isGroup(task) ? await repo.resolve(groupRef(runId, task.id)) : undefined;
  return gathered && repo.squash(gathered, tip, { exclude });
}

/** From the branch down through the task's groups, each of which is brought up to date where the task needs that. */
export async function pointInGroups(
  repo: Repository,
  runId: string,
  tasks: Tasks,
  task: Task,
  branch: StartingPoint,
) {
  const [group] = groupsAbove(tasks, task);
  if (!group) return branch;
  const ref = groupRef(runId, group.id);
  const outer: StartingPoint = await pointInGroups(repo, runId, tasks, group, branch);
  await repo.createRef(ref, outer.tip);
  const isOutside = (other: Task | undefined) =>
    other && !idsOf(groupsAbove(tasks, other)).includes(group.id);
  const files = task.unblockedBy.some((id) => isOutside(tasks.get(id)))
    ? await repo.catchUp(ref, outer.tip)
    : [];
  const conflict =
    files.length > 0 ? `its group's work conflicts with a dependency's, in ${files.join(", ")}` : undefined;
  return { ref, tip: (await repo.refs.read(ref)) ?? outer.tip, conflict: outer.conflict ?? conflict };
}
