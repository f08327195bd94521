// A task has landed when a commit makes the very change that this run recorded as ready to land.
// Any run or person can write a trailer, so a trailer only says where to look.

import { isOpen, listIds, type Task } from "@muster/board";
import { type Repository, trailerValues } from "@muster/git";
import { refused } from "@muster/host";
import { idsOf, tasksOf } from "../model/tasks.ts";
import { isGroupRef, runRefs, TASK_TRAILER } from "../store/layout.ts";
import type { RunStore } from "../store/run-store.ts";
import { groupsAbove } from "./groups.ts";

/** The commits from `base` to `ends`, and for each task id those whose trailers name it, newest first. */
async function namedCommits(repo: Repository, base: string, ends: readonly string[]) {
  const format = ["--no-commit-header", "--format=%x00%H%n%B"];
  const all = new Set<string>();
  const byTask = new Map<number, string[]>();
  for (const row of await repo.runner.fields(["rev-list", ...format, ...ends, `^${base}`, "--"])) {
    const commit = row.slice(0, row.indexOf("\n"));
    all.add(commit);
    for (const id of trailerValues(row.slice(commit.length), TASK_TRAILER).map(Number))
      byTask.set(id, [...(byTask.get(id) ?? []), commit]);
  }
  return { all, byTask };
}

/** The candidate that makes exactly the change of `work`. */
async function findChange(repo: Repository, work: string | undefined, candidates: readonly string[] = []) {
  if (!work || candidates.length === 0 || !(await repo.resolve(work))) return undefined;
  for (const candidate of candidates) {
    const { parent, tree } = await repo.commits.read(candidate);
    const again = parent === undefined ? undefined : await repo.replay(work, parent);
    if (again && !again.empty && (await repo.commits.read(again.commit)).tree === tree) return candidate;
  }
  return undefined;
}

/** The commits, by task, that are between `base` and `tip` or else in a group, and that the board does not know of. */
export async function unrecordedLandings(
  run: RunStore,
  repo: Repository,
  base: string,
  tip: string | undefined,
) {
  const groups = [...(await repo.listRefs(runRefs(run.runId)))].flatMap(([ref, commit]) =>
    isGroupRef(ref) ? commit : [],
  );
  const { byTask } = await namedCommits(repo, base, groups.concat(tip ?? []));
  const found = new Map<number, string>();
  for (const task of run.tasks()) {
    if (!byTask.has(task.id) || (!isOpen(task) && task.commit !== undefined)) continue;
    const { offered, landed } = run.state(task.id);
    const commit = await findChange(
      repo,
      offered,
      byTask.get(task.id)?.filter((id) => !landed.includes(id)),
    );
    if (commit) found.set(task.id, commit);
  }
  return found;
}

/** Refuses to build on, or call complete, a branch that has lost a completed task's commit. */
export async function requireLandedWork(run: RunStore, repo: Repository, tip: string): Promise<void> {
  const { base, branch } = run.record();
  const { all, byTask } = await namedCommits(repo, base, [tip]);
  const { tasks } = run.board.read();
  const lost: Task[] = [];
  for (const task of tasksOf(tasks.values(), run.runId)) {
    const { id, status, commit } = task;
    // Work in a group reaches the branch with its parent, which answers for it.
    if (status !== "completed" || !commit || all.has(commit) || groupsAbove(tasks, task).length > 0) continue;
    if (run.state(id).landed.includes(commit) && !(await findChange(repo, commit, byTask.get(id))))
      lost.push(task);
  }
  if (lost.length === 0) return;
  throw refused(
    `The branch ${branch} no longer holds the work of ${listIds(idsOf(lost))}, such as commit ${lost[0]?.commit}. ` +
      "Put that work back on the branch and run `muster resume`, or end the run with `muster cancel`.",
  );
}
