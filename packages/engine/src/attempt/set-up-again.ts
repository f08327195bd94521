import { type CheckResult, SetupFailed } from "./shell.ts";
import type { Job } from "./spec.ts";

/** Installs what the work declares, so that a lockfile which that updates lands with it. Returns a failure. */
export async function setUpAgain({ worktree, signal, excused }: Job): Promise<CheckResult | undefined> {
  const installing = worktree.prepare(signal);
  try {
    await (excused?.(installing) ?? installing);
    return undefined;
  } catch (error) {
    if (error instanceof SetupFailed) return error.check;
    throw error;
  }
}
