// A task has landed when a commit makes the very change that this run recorded as ready to land.
// Any run or person can write a trailer, so a trailer only says where to look.
import { type Board, isOpen, type Task } from "@muster/board";
import { type Repository, trailerValues } from "@muster/git";
import { deadScopes, endOrphans, lockHolder, MusterError } from "@muster/host";
import { readProgress } from "../model/task-state.ts";
import { branchRef, processFolder, runLockPath, runRefs, TASK_TRAILER } from "../store/layout.ts";
import { BoardBusy, withRunLock } from "../store/run-lock.ts";
import { currentRun, isFinished, tasksOf } from "../store/runs.ts";
import { readSync } from "../store/sync-state.ts";
import { TaskIndex } from "../store/task-index.ts";
import { openRepository, type Place } from "../workspace/project.ts";
import { membersOf, recordLanding } from "./landings.ts";

export interface FoundLanding {
  runId: string;
  task: Task;
  commit: string;
}

/** The commits from `base` to `ends`, and for each task id those whose trailers name it, newest first. */
export async function namedCommits(repo: Repository, base: string, ends: readonly string[]) {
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
export async function findChange(
  repo: Repository,
  work: string | undefined,
  candidates: readonly string[] = [],
) {
  if (!work || candidates.length === 0 || !(await repo.resolve(work))) return undefined;
  for (const candidate of candidates) {
    const { parent, tree } = await repo.commits.read(candidate);
    const again = parent === undefined ? undefined : await repo.replay(work, parent);
    if (again && !again.empty && (await repo.commits.read(again.commit)).tree === tree) return candidate;
  }
  return undefined;
}

/** Tasks whose commit is between `base` and `tip`, or else in their group, unknown to the board. */
export async function unrecordedLandings(
  board: Board,
  repo: Repository,
  { runId, base, tip }: { runId: string; base: string; tip: string | undefined },
): Promise<FoundLanding[]> {
  const groups = [...(await repo.listRefs(runRefs(runId)))].filter(([ref]) => /\/group-\d+$/.test(ref));
  const { byTask } = await namedCommits(repo, base, [
    ...groups.map(([, commit]) => commit),
    ...(tip ? [tip] : []),
  ]);
  const found: FoundLanding[] = [];
  for (const task of tasksOf(board.read().tasks.values(), runId)) {
    if (!byTask.has(task.id) || (!isOpen(task) && task.commit !== undefined)) continue;
    const { accepted, offered, landed } = readProgress(board, runId, task.id);
    const unknown = byTask.get(task.id)?.filter((commit) => !landed.includes(commit));
    const commit = await findChange(repo, accepted?.commit ?? offered, unknown);
    if (commit) found.push({ runId, task, commit });
  }
  return found;
}

export async function recordLandings(board: Board, found: readonly FoundLanding[]): Promise<void> {
  for (const { runId, task, commit } of found) {
    const index = new TaskIndex(board, runId);
    index.reload();
    await board.transact((tx) => recordLanding(tx, runId, task, commit, membersOf(index, task)));
  }
}

/** What the latest run landed in the instant before it was killed. Only for when no run is live. */
export async function lastLandings(board: Board, repo: Repository): Promise<FoundLanding[]> {
  const run = currentRun(board);
  // A cancel from outside ends the run before its process has stopped landing.
  if (!run?.branchCreated || (isFinished(run) && run.status !== "cancelled")) return [];
  const { runId, base } = run;
  // Nothing lands during a sync, and its rewritten commits would pass for new ones.
  if (readSync(board, runId).move || !(await repo.resolve(base))) return [];
  return unrecordedLandings(board, repo, { runId, base, tip: await repo.resolve(branchRef(run.branch)) });
}

/** The repository, where there is one: the board's commands work without. */
export const repositoryIfAny = (place: Place): Promise<Repository | undefined> =>
  openRepository(place).catch((error) => (error instanceof MusterError ? undefined : Promise.reject(error)));

/** Ends a killed run's orphans and records what it landed, so that a change to its tasks starts from the truth. */
export async function settleDeadRun(place: Place): Promise<void> {
  const { board } = place;
  if (lockHolder(runLockPath(board))) return;
  const run = currentRun(board);
  // A cancel from outside leaves `activeSince`, so a run that was killed just after one shows too.
  if (run?.activeSince === undefined && deadScopes(processFolder(board)).length === 0) return;
  const repo = await repositoryIfAny(place);
  // An orphaned git may yet move the branch, so the orphans go first.
  await endOrphans(processFolder(board));
  // The lock is taken only when there is need, since it would turn a starting run away.
  if (!repo || (await lastLandings(board, repo)).length === 0) return;
  try {
    await withRunLock(board, undefined, async () => recordLandings(board, await lastLandings(board, repo)));
  } catch (error) {
    // Whoever has the lock now begins with the same step.
    if (!(error instanceof BoardBusy)) throw error;
  }
}
