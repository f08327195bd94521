import type { Worktree, WorktreePool } from "@muster/git";

interface Spares {
  base: string;
  signal: AbortSignal;
  /** For `verify`, and whether those are set up too. */
  checks: number;
  prepare: boolean;
  /** For the first tasks. */
  tasks: number;
}

/** Makes the worktrees that will be needed next while `work` runs, one at a time, and begins none once it has ended. */
export async function withSpareWorktrees<T>(
  pool: WorktreePool,
  { base, checks, prepare, tasks, signal }: Spares,
  work: () => Promise<T>,
): Promise<T> {
  const ended = new AbortController();
  const spares: Worktree[] = [];
  const make = async () => {
    // The first task would wait for the one under way in any case, so that is finished.
    for (let left = tasks; left > 0 && !ended.signal.aborted; left--)
      spares.push(await pool.acquire({ base, prepare: false, signal }));
    const untilEnded = AbortSignal.any([signal, ended.signal]);
    for (let left = checks; left > 0; left--)
      spares.push(await pool.acquire({ base, prepare, purpose: "verify", signal: untilEnded }));
  };
  // A fault shows again when the worktree is needed.
  const making = make().catch(() => {});
  try {
    return await work();
  } finally {
    ended.abort();
    await making;
    for (const spare of spares) spare.release();
  }
}
