import { clip, oneLine } from "@muster/host";
import type { Job } from "../workspace/job.ts";
import { type CheckResult, SetupFailed } from "../workspace/shell.ts";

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

/** Gives a task's checks a fresh clone of its snapshot. `note` ends the reason of one that then fails. */
export async function freshenForChecks({
  worktree,
  signal,
}: Job): Promise<{ note: string; failed?: CheckResult }> {
  try {
    const undone = (await worktree.freshen(signal)).filter((path) => !path.includes("__pycache__/"));
    if (undone.length === 0) return { note: "" };
    const names = undone.sort((a, b) => a.split("/").length - b.split("/").length).slice(0, 20);
    return {
      note: `. It ran on a fresh checkout, without what the work wrote to files that git ignores (${clip(oneLine(names.join(", ")), 300)}). Have the check make those, or add them with \`git add -f\``,
    };
  } catch (error) {
    if (error instanceof SetupFailed) return { note: "", failed: error.check };
    throw error;
  }
}
