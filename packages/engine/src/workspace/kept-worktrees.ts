import type { Board } from "@muster/board";
import type { WorktreePool } from "@muster/git";
import { isMachineFault } from "@muster/host";
import { readProgress } from "../model/task-state.ts";
import { parseWorktreeKey, workRef } from "../store/layout.ts";
import { findRun, isFinished } from "../store/runs.ts";

export interface KeptWorktree {
  key: string;
  /** Where its edits belong. */
  ref: string;
  /** Its conversation can still continue in it. */
  wanted: boolean;
}

/** The worktrees in which an agent was cut short. They may hold edits that no ref has yet. */
export function keptWorktrees(board: Board, pool: WorktreePool): KeptWorktree[] {
  const keys = pool.list().flatMap(({ key }) => key ?? []);
  const tasks = keys.length > 0 ? board.read().tasks : undefined;
  return keys.flatMap((key) => {
    const { runId, taskId, round } = parseWorktreeKey(key);
    const run = findRun(board, runId);
    const wanted =
      run !== undefined &&
      !isFinished(run) &&
      readProgress(board, runId, taskId).round === round &&
      !["completed", "cancelled"].includes(tasks?.get(taskId)?.status ?? "");
    return { key, ref: workRef(runId, taskId, round), wanted };
  });
}

/** Frees the worktrees that no conversation will return to, once their edits are on a ref. Returns the other keys. */
export async function freeAbandoned(board: Board, pool: WorktreePool): Promise<Set<string>> {
  const kept = keptWorktrees(board, pool);
  for (const { key, ref } of kept.filter(({ wanted }) => !wanted)) {
    const worktree = await pool.acquire({ base: "HEAD", key, prepare: false });
    try {
      if (worktree.reused) await worktree.snapshot({ ref });
      worktree.release();
    } catch (error) {
      if (isMachineFault(error)) throw error;
      // The edits stay where a person finds them, and the pool goes on.
      await worktree.setAside();
    }
  }
  return new Set(kept.filter(({ wanted }) => wanted).map(({ key }) => key));
}
