// What follows a process that may have ended at any instant.

import { type Board, mendEdges } from "@muster/board";
import type { Repository } from "@muster/git";
import { endOrphans, plural } from "@muster/host";
import { requireLandedWork, unrecordedLandings } from "../landing/find-landings.ts";
import { membersOf } from "../landing/groups.ts";
import { type Landings, recordLanding } from "../landing/landings.ts";
import { finishSync } from "../landing/sync/carry-out.ts";
import { isFinished } from "../model/run.ts";
import { idsOf } from "../model/tasks.ts";
import { releaseLapsed } from "../scheduler/policies/leases.ts";
import type { SchedulerParts } from "../scheduler/scheduler.ts";
import { branchRef, processFolder, runRefs } from "../store/layout.ts";
import { requireRoster, restoreTasks } from "../store/roster.ts";
import { ignoreBusy, withRunLock } from "../store/run-lock.ts";
import { RunStore } from "../store/run-store.ts";
import { latestRun } from "../store/runs.ts";
import { readSync } from "../store/sync-state.ts";
import { TaskIndex } from "../store/task-index.ts";
import { freeAbandoned } from "../workspace/kept-worktrees.ts";
import { type Project, repositoryIfAny } from "../workspace/project.ts";

/** Ends what a dead run left running and clears its locks, before any worktree is used again. */
export async function clearWreckage({
  run,
  workspace,
  landings,
}: Pick<SchedulerParts, "run" | "workspace" | "landings">): Promise<void> {
  const ended = await endOrphans(processFolder(run.board));
  if (ended > 0)
    await run.emit({ event: "run.recovered", message: `ended ${plural(ended, "orphan")} of a dead run` });
  await workspace.repo.clearStaleLocks({ refs: [landings.branchRef, runRefs(run.runId)] });
  await workspace.pool.recover(await freeAbandoned(run.board, workspace.pool));
}

export async function recordLandings(
  { board, runId }: RunStore,
  found: ReadonlyMap<number, string>,
): Promise<void> {
  for (const [id, commit] of found) {
    const index = new TaskIndex(board, runId);
    index.reload();
    await board.transact((tx) => recordLanding(tx, runId, id, { commit }, membersOf(index, tx.get(id))));
  }
}

/** Brings the board in line with git, before a run is taken up again. */
export async function reconcileBoard(run: RunStore, landings: Landings): Promise<void> {
  const { board, runId } = run;
  await restoreTasks(board, runId);
  await requireRoster(run);
  await finishSync(run, landings);
  await board.transact(mendEdges);
  const { base, branchCreated } = run.record();
  if (branchCreated)
    await recordLandings(run, await unrecordedLandings(run, landings.repo, base, await landings.tip()));
  await releaseLapsed(board, idsOf(run.tasks().filter((task) => task.status === "in_progress")), {
    idle: true,
  });
  // Before anything is spent on work that could not land.
  if (branchCreated)
    await requireLandedWork(run, landings.repo, await landings.queue.check(landings.branchRef));
}

/** What the latest run landed in the instant before it was killed. Only for when no run is live. */
export async function lastLandings(board: Board, repo: Repository) {
  const record = latestRun(board);
  // A cancel from outside ends the run before its process has stopped landing.
  if (!record?.branchCreated || (isFinished(record) && record.status !== "cancelled")) return undefined;
  const run = new RunStore(board, record.runId);
  // Nothing lands during a sync, and its rewritten commits would pass for new ones.
  if (readSync(board, run.runId).move || !(await repo.resolve(record.base))) return undefined;
  const found = await unrecordedLandings(
    run,
    repo,
    record.base,
    await repo.resolve(branchRef(record.branch)),
  );
  return found.size > 0 ? { run, found } : undefined;
}

/** Needs the run lock. */
export async function recordLastLandings(board: Board, repo: Repository): Promise<void> {
  const last = await lastLandings(board, repo);
  if (last) await recordLandings(last.run, last.found);
}

/** Ends a killed run's orphans and records what it landed, so that a change to its tasks starts from the truth. */
export async function settleDeadRun(project: Project): Promise<void> {
  const { board } = project;
  // An orphaned git may yet move the branch, so the orphans go first.
  await endOrphans(processFolder(board));
  const repo = latestRun(board) && (await repositoryIfAny(project));
  // The lock is taken only when there is need, since it would turn a starting run away.
  if (repo && (await lastLandings(board, repo)))
    await withRunLock(board, undefined, () => recordLastLandings(board, repo)).catch(ignoreBusy);
}
