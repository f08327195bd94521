import type { Repository, Snapshot } from "@muster/git";
import { clip, oneLine } from "@muster/host";
import type { CheckRecord } from "../model/check-record.ts";
import type { Accepted, Failure } from "../model/task-state.ts";
import { checksByPerson } from "../model/tasks.ts";
import { messagesOf, warning } from "../model/warnings.ts";
import { type AttemptResult, type Job, taskCommand, type WorkerReport } from "../workspace/job.ts";
import { type CheckResult, failedSetup } from "../workspace/shell.ts";
import { editsByChecks, ignoredEdits, ignoredProducts, staleDependencies } from "./blind-spots.ts";
import { examine } from "./objections.ts";

/** Runs a task's `accept` commands in order, on a fresh checkout of its work, and returns the one that fails. */
async function runAccept(job: Job, checks: CheckRecord[]): Promise<CheckResult | undefined> {
  const { spec, workspace, worktree, port, signal } = job;
  const undone = await worktree.freshen(signal).catch(failedSetup);
  if (!Array.isArray(undone)) {
    checks.push(undone.record);
    return undone;
  }
  // The user's come first, so that no check of a model's can prepare the files for them.
  for (const text of new Set([...checksByPerson(spec.task), ...spec.task.accept])) {
    await port.emit({ event: "task.checking", message: clip(text, 200) });
    const command = taskCommand(job, text);
    const check = await workspace.shell.check("accept", {
      ...command,
      confined: command.confined || spec.confineChecks,
    });
    checks.push(check.record);
    if (!check.record.ok) return { ...check, reason: check.reason + whatWasUndone(undone) };
  }
  return undefined;
}

function whatWasUndone(paths: readonly string[]): string {
  const depth = (path: string) => path.split("/").length;
  const names = paths.filter((path) => !path.includes("__pycache__/")).sort((a, b) => depth(a) - depth(b));
  if (names.length === 0) return "";
  return `. It ran on a fresh checkout, without what the work wrote to files that git ignores (${clip(oneLine(names.slice(0, 20).join(", ")), 300)}). Have the check make those, or add them with \`git add -f\``;
}

/** Decides whether work that its worker calls completed may go to the merge queue. */
export async function accept(
  job: Job,
  { output, checks = [], notesHeard = 0, ignoredWrites = [] }: WorkerReport,
  snapshot: Snapshot | undefined,
  brokenSetup: CheckResult | undefined,
): Promise<AttemptResult> {
  const commit = snapshot?.commit;
  const refuse = (reason: string, detail = ""): AttemptResult => ({
    kind: "setback",
    setback: { cause: "check", reason, detail, checks, commit, output },
  });
  const { objections, warnings } = await examine(job, output, snapshot);
  if (objections.length > 0) return refuse(objections.join(" "));
  if (brokenSetup) {
    checks.push(brokenSetup.record);
    return refuse(brokenSetup.reason, brokenSetup.output);
  }
  const changed = snapshot?.changed.map(({ path }) => path) ?? [];
  const [stale, ignored] = [await staleDependencies(job, snapshot), await ignoredProducts(job, snapshot)];
  warnings.push(
    ...stale,
    ...(snapshot || ignored.length === 0 ? ignoredEdits(job, ignoredWrites, changed) : ignored),
  );
  if (job.spec.task.accept.length > 0) {
    const failed = await runAccept(job, checks);
    if (failed) return refuse(failed.reason, failed.output);
    warnings.push(...(await editsByChecks(job, commit)));
  }
  const hints = stale.length + ignored.length > 0 ? messagesOf([...stale, ...ignored]) : undefined;
  return { kind: "accepted", notesHeard, accepted: { commit, output, changed, checks, warnings, hints } };
}

/**
 * The checks that now pass on the very files that they failed on. A failed check is never just run again in place:
 * one that mends files as it fails would then pass.
 */
export async function flakyChecks(
  repo: Repository,
  failures: readonly Failure[],
  { commit, checks }: Accepted,
) {
  const flaky = new Set<string>();
  for (const failure of failures) {
    const failed = failure.checks.find((check) => check.kind === "accept" && !check.ok);
    if (!commit || !failed || !checks.some((check) => check.command === failed.command)) continue;
    const before = failure.ref && (await repo.resolve(failure.ref));
    if (before && (await repo.changes(before, commit)).length === 0) flaky.add(clip(failed.command, 200));
  }
  return [...flaky].map((command) =>
    warning("flaky", `The check \`${command}\` is flaky: it failed and then passed on the same files.`),
  );
}
