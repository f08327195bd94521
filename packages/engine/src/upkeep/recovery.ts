import { listIds, mendEdges, type Task } from "@muster/board";
import { endOrphans, plural, refused } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { findChange, namedCommits, recordLandings, unrecordedLandings } from "../landing/find-landings.ts";
import { finishSync } from "../landing/sync/carry-out.ts";
import { readProgress } from "../model/task-state.ts";
import { releaseLapsed } from "../scheduler/policies/leases.ts";
import { processFolder, runRefs } from "../store/layout.ts";
import { requireRoster, restoreTasks } from "../store/roster.ts";
import { readRun, tasksOf, updateRun } from "../store/runs.ts";
import { TaskIndex } from "../store/task-index.ts";
import { freeAbandoned } from "../workspace/kept-worktrees.ts";

/** Ends what a dead run left running and clears its locks, before any worktree is used again. */
export async function clearWreckage(context: RunContext): Promise<void> {
  const { board, repo, pool, runId } = context;
  const ended = await endOrphans(processFolder(board));
  if (ended > 0)
    await context.emit({ event: "run.recovered", message: `ended ${plural(ended, "orphan")} of a dead run` });
  await repo.clearStaleLocks({ refs: [context.branchRef, runRefs(runId)] });
  await pool.recover(await freeAbandoned(board, pool));
}

/** Creates the run's branch at its base, once. */
export async function ensureBranch(context: RunContext): Promise<void> {
  const { board, repo, runId, branchRef } = context;
  const { base, branch, branchCreated } = readRun(board, runId);
  if (branchCreated) return;
  if (!(await repo.createRef(branchRef, base)) && (await repo.resolve(branchRef)) !== base) {
    throw refused(`Someone else has created the branch ${branch}. Rename it, then run \`muster resume\`.`);
  }
  await board.transact((tx) =>
    updateRun(tx, runId, (record) => {
      record.branchCreated = true;
    }),
  );
}

/** Refuses to build on, or call complete, a branch that has lost a completed task's commit. */
export async function requireLandedWork(context: RunContext): Promise<void> {
  const { board, repo, runId } = context;
  const { base, branch } = readRun(board, runId);
  const { all, byTask } = await namedCommits(repo, base, [await context.tip()]);
  const { tasks } = board.read();
  // Work in an atomic group reaches the branch with its parent, which answers for it.
  const inGroup = (task: Task) => {
    const family = new Set([task]);
    for (const { parent } of family) family.add(tasks.get(parent ?? 0) ?? task);
    return [...family].some((member) => member !== task && member.atomic);
  };
  const absent = tasksOf(tasks.values(), runId).filter(
    (task) =>
      task.status === "completed" &&
      task.commit !== undefined &&
      !all.has(task.commit) &&
      !inGroup(task) &&
      readProgress(board, runId, task.id).landed.includes(task.commit),
  );
  const lost: Task[] = [];
  for (const task of absent) if (!(await findChange(repo, task.commit, byTask.get(task.id)))) lost.push(task);
  const [first] = lost;
  if (!first) return;
  throw refused(
    `The branch ${branch} no longer holds the work of ${listIds(lost.map(({ id }) => id))}, such as commit ${first.commit}. ` +
      `Put that work back on the branch and run \`muster resume\`, or end the run with \`muster cancel\`.`,
  );
}

/** Brings the board in line with git, after a process that may have ended at any instant. */
export async function reconcileBoard(context: RunContext): Promise<void> {
  const { board, runId } = context;
  await restoreTasks(board, runId);
  await requireRoster(board, readRun(board, runId));
  await finishSync(context);
  const record = readRun(board, runId);
  await board.transact(mendEdges);
  const index = new TaskIndex(board, runId);
  index.reload();
  if (record.branchCreated) {
    const span = { runId, base: record.base, tip: await context.tip() };
    await recordLandings(board, await unrecordedLandings(board, context.repo, span));
  }
  await releaseLapsed(board, [...index.inProgress], { idle: true });
  if (!record.branchCreated) return;
  // Before anything is spent on work that could not land.
  await context.queue.check(context.branchRef);
  await requireLandedWork(context);
}
