import { type Repository, WorktreePool } from "@muster/git";
import { describeProcess, endOrphans, refused, tryLock } from "@muster/host";
import { leadPoolFolder } from "../planning/rehearsal/scratch.ts";
import { leadLockPath, processFolder } from "../store/layout.ts";
import { withRunLock } from "../store/run-lock.ts";
import { freeAbandoned } from "../workspace/kept-worktrees.ts";
import { excludedPaths, type Project } from "../workspace/project.ts";

/** The board's worktrees, for looking at and removing. */
export function poolsOf(
  { board, env }: Project,
  repo: Repository,
): { work: WorktreePool; lead: WorktreePool } {
  const folder = WorktreePool.folderFor(repo, board.dir, env);
  const exclude = excludedPaths(board, repo);
  return {
    work: new WorktreePool(repo, { folder, exclude }),
    lead: new WorktreePool(repo, { folder: leadPoolFolder(folder), exclude }),
  };
}

/** Runs `work` while no run and no lead can start, and nothing of a dead run is still writing. */
export function whileIdle<T>({ board }: Project, work: () => Promise<T>): Promise<T> {
  return withRunLock(board, undefined, async () => {
    const lead = await tryLock(leadLockPath(board));
    if (!lead.held) {
      throw refused(`The lead is at work (${describeProcess(lead.holder)}). Try again when it has finished.`);
    }
    try {
      await endOrphans(processFolder(board));
      return await work();
    } finally {
      lead.release();
    }
  });
}

/** Removes the worktrees, with their edits saved first, unless a conversation will continue in one. Needs `whileIdle`. */
export async function removeWorktrees(
  project: Project,
  repo: Repository,
): Promise<{ removed: number; kept: number }> {
  const { work, lead } = poolsOf(project, repo);
  const wanted = await freeAbandoned(project.board, work);
  const removed = (await lead.removeAll()) + (wanted.size > 0 ? 0 : await work.removeAll());
  return { removed, kept: work.list().length };
}
