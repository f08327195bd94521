import { dirname, join } from "node:path";
import { type Repository, WorktreePool } from "@muster/git";
import { listFolder, MusterError } from "@muster/host";
import { findTaken, isHeld, takenIds, withTakenLock } from "../store/taken.ts";
import { excludedPaths, type Project } from "../workspace/project.ts";
import { takenPrefix } from "../workspace/taken-origin.ts";
import { removeIfVacant, TakenWorktree } from "../workspace/taken-worktree.ts";

export interface KeptForPerson {
  taskId: number;
  /** The worktree or, if that was deleted, the ref with its edits. */
  path: string;
}

/** Removes the taken worktrees that nobody holds and that have no unlanded edit. `force` drops a deleted one's ref. */
export async function tidyTaken({ board, cwd, env }: Project, repo: Repository, force: boolean) {
  const result = { removed: 0, kept: [] as KeptForPerson[] };
  const tidy = async (taskId: number) => {
    const record = findTaken(board, taskId);
    if (!record) return;
    const { folder } = record;
    if (isHeld(board, taskId)) return void result.kept.push({ taskId, path: record.path ?? folder });
    const pool = new WorktreePool(repo, { folder, exclude: excludedPaths(board, repo) });
    const taken = new TakenWorktree(taskId, record, { board, repo, pool, warn() {} });
    const worktree = await taken.open();
    if (!(await taken.isSpent(worktree)) && (worktree || !force))
      return void result.kept.push({ taskId, path: worktree?.path ?? taken.editsRef });
    await taken.remove(cwd);
    if (worktree) result.removed++;
  };
  for (const id of takenIds(board)) {
    // One that is in use or damaged stays as it is.
    await withTakenLock(board, id, () => tidy(id)).catch((error) => {
      if (!(error instanceof MusterError)) throw error;
    });
  }
  const prefix = takenPrefix(WorktreePool.folderFor(repo, board.dir, env));
  for (const folder of listFolder(dirname(prefix)).map((name) => join(dirname(prefix), name)))
    if (folder.startsWith(prefix) && !cwd.startsWith(folder)) removeIfVacant(folder);
  return result;
}
