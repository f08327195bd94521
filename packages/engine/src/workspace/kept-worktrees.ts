import { type Board, isOpen } from "@muster/board";
import type { WorktreePool } from "@muster/git";
import { isMachineFault } from "@muster/host";
import { isFinished } from "../model/run.ts";
import { parseWorktreeKey, workRef } from "../store/layout.ts";
import { readState } from "../store/read-state.ts";
import { findRun } from "../store/runs.ts";

/**
 * Frees the worktrees in which an agent was cut short and to which no conversation will return, once their edits are
 * on a ref. Returns the keys of the others.
 */
export async function freeAbandoned(board: Board, pool: WorktreePool): Promise<Set<string>> {
  const keys = pool.list().flatMap(({ key }) => key ?? []);
  const tasks = keys.length > 0 ? board.read().tasks : undefined;
  const wanted = keys.filter((key) => {
    const { runId, taskId, round } = parseWorktreeKey(key);
    const [run, task] = [findRun(board, runId), tasks?.get(taskId)];
    return (
      run && !isFinished(run) && readState(board, runId, taskId).round === round && (!task || isOpen(task))
    );
  });
  for (const key of keys.filter((key) => !wanted.includes(key))) {
    const { runId, taskId, round } = parseWorktreeKey(key);
    const worktree = await pool.acquire({ base: "HEAD", key, prepare: false });
    try {
      if (worktree.reused) await worktree.snapshot({ ref: workRef(runId, taskId, round) });
      worktree.release();
    } catch (error) {
      if (isMachineFault(error)) throw error;
      // The edits stay where a person finds them, and the pool goes on.
      await worktree.setAside();
    }
  }
  return new Set(wanted);
}
