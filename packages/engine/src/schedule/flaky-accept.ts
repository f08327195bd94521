import type { Repository } from "@muster/git";
import { clip } from "@muster/host";
import type { Progress } from "../model/task-state.ts";
import type { AttemptResult } from "../workspace/job.ts";

/**
 * Warns of an acceptance check that now passes on the very files that it failed on.
 * A failed check is never just run again in place: one that mends files as it fails would then pass.
 */
export async function noteFlakyAccept(
  repo: Repository,
  { failures }: Progress,
  result: AttemptResult,
): Promise<AttemptResult> {
  if (result.kind !== "accepted" || result.accepted.commit === undefined) return result;
  const { commit, checks, warnings } = result.accepted;
  const flaky = new Set<string>();
  for (const failure of failures) {
    const failed = failure.checks.find((check) => check.kind === "accept" && !check.ok);
    if (!failed || !checks.some((check) => check.command === failed.command)) continue;
    const before = failure.ref && (await repo.resolve(failure.ref));
    if (before && (await repo.changes(before, commit)).length === 0) flaky.add(failed.command);
  }
  const notes = [...flaky].map(
    (command) => `The check \`${clip(command, 200)}\` is flaky: it failed and then passed on the same files.`,
  );
  return { ...result, accepted: { ...result.accepted, warnings: [...warnings, ...notes] } };
}
