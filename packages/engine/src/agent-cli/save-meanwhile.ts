import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../workspace/job.ts";

const SAVE_EVERY_MS = 10_000;

/** An agent CLI does not say when it has edited, so where its worktree may be lost, edits are saved by the clock. */
export async function savingMeanwhile<T>({ site, worktree, port }: Job, work: () => Promise<T>): Promise<T> {
  if (!site.settings.redis && !site.settings.checkpoint) return work();
  const over = new AbortController();
  const save = async () => {
    const snapshot = await worktree.snapshot({ busy: true });
    await port.checkpoint(snapshot?.commit ?? worktree.base);
  };
  const saving = (async () => {
    // A file may change as it is read. The save at the end reports any fault that lasts.
    while (await sleep(SAVE_EVERY_MS, true, { signal: over.signal }).catch(() => false))
      await save().catch(() => {});
  })();
  try {
    return await work();
  } finally {
    over.abort();
    // An older checkpoint must not overtake the last.
    await saving;
  }
}
