import { mendEdges } from "@muster/board";
import { endOrphans, plural, refused } from "@muster/host";
import { membersOf, recordLanding } from "../schedule/land.ts";
import { releaseLapsed } from "../schedule/reconcile.ts";
import { TaskIndex } from "../schedule/task-index.ts";
import { processFolder, runRefs, TASK_TRAILER, worktreeKey } from "../state/layout.ts";
import { readProgress } from "../state/progress.ts";
import { isOpen, type RunRecord, readRun, tasksOf, updateRun } from "../state/run-record.ts";
import type { RunContext } from "./context.ts";

/** Ends what a dead run left running and clears its locks, before any worktree is used again. */
export async function clearWreckage(context: RunContext): Promise<void> {
  const { board, repo, pool, runId } = context;
  const ended = await endOrphans(processFolder(board));
  if (ended > 0)
    await context.emit({ event: "run.recovered", message: `ended ${plural(ended, "orphan")} of a dead run` });
  await repo.clearStaleLocks({ refs: [context.branchRef, runRefs(runId)] });
  const keys = pool.list().flatMap(({ key }) => key ?? []);
  const stillWanted = (key: string) => {
    const id = Number(key.split("/")[1]);
    return key === worktreeKey(runId, id, readProgress(board, runId, id).round);
  };
  await pool.recover(new Set(keys.filter(stillWanted)));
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

/** Brings the board in line with git: a commit's trailer, not the task file, says whether a task landed. */
export async function reconcileBoard(context: RunContext, record: RunRecord): Promise<void> {
  const { board, repo, runId } = context;
  await board.transact(mendEdges);
  const index = new TaskIndex(board, runId);
  index.reload();
  if (record.branchCreated) {
    const groups = [...(await repo.listRefs(runRefs(runId)))].filter(([ref]) => /\/group-\d+$/.test(ref));
    const landed = new Map<string, string>();
    for (const tip of [...groups.map(([, commit]) => commit), await context.tip()]) {
      for (const [id, commit] of await repo.trailers(record.base, tip, TASK_TRAILER)) landed.set(id, commit);
    }
    for (const task of tasksOf(index.tasks.values(), runId)) {
      const commit = landed.get(String(task.id));
      if (!commit || (!isOpen(task) && task.commit !== undefined)) continue;
      await board.transact((tx) => recordLanding(tx, runId, task, commit, membersOf(index, task)));
    }
  }
  await releaseLapsed(board, [...index.inProgress]);
}
