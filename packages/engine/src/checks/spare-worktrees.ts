import type { Worktree, WorktreePool } from "@muster/git";

/** Makes up to `count` more worktrees for `verify` while `work` runs, and never keeps its result waiting for more. */
export async function withSpareWorktrees<T>(
  pool: WorktreePool,
  { count, ...terms }: { count: number; base: string; prepare: boolean; signal: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  if (count < 1) return work();
  const ended = new AbortController();
  const signal = AbortSignal.any([terms.signal, ended.signal]);
  const spares: Worktree[] = [];
  const make = async () => {
    while (spares.length < count) spares.push(await pool.acquire({ ...terms, purpose: "verify", signal }));
  };
  // A fault shows again when a check needs the worktree.
  const making = make().catch(() => {});
  try {
    return await work();
  } finally {
    ended.abort();
    await making;
    for (const spare of spares) spare.release();
  }
}
