import type { Repository, Snapshot } from "@muster/git";
import { clip, oneLine } from "@muster/host";
import type { CheckRecord } from "../model/check-record.ts";
import type { Accepted, Failure } from "../model/task-state.ts";
import { checksByPerson } from "../model/tasks.ts";
import type { Setback } from "../model/transition.ts";
import { messagesOf, warning } from "../model/warnings.ts";
import { type AttemptResult, type Job, taskCommand, type WorkerReport } from "../workspace/job.ts";
import { type CheckResult, failedSetup } from "../workspace/shell.ts";
import { editsByChecks, ignoredEdits, ignoredProducts, staleDependencies } from "./blind-spots.ts";
import { codemodGaps } from "./codemod-gaps.ts";
import { judgeFindings, runFindings, type Shortfall, shortfallOf } from "./findings.ts";
import { examine } from "./objections.ts";

/** Runs a task's `accept` commands in order and then its `from`, on a fresh checkout of its work. Returns what fails. */
async function runChecks(
  job: Job,
  checks: CheckRecord[],
  snapshot: Snapshot | undefined,
): Promise<Shortfall | undefined> {
  const { spec, workspace, worktree, port, signal } = job;
  const undone = await worktree.freshen(signal).catch(failedSetup);
  if (!Array.isArray(undone)) {
    checks.push(undone.record);
    return { reason: undone.reason, detail: undone.output };
  }
  const commandFor = async (text: string, byModel = false) => {
    await port.emit({ event: "task.checking", message: clip(text, 200) });
    const command = taskCommand(job, text);
    return { ...command, confined: command.confined || byModel || spec.confineChecks };
  };
  // The user's come first, so that no check of a model's can prepare the files for them.
  for (const text of new Set([...checksByPerson(spec.task), ...spec.task.accept])) {
    const check = await workspace.shell.check("accept", await commandFor(text));
    checks.push(check.record);
    if (!check.record.ok) return { reason: check.reason + whatWasUndone(undone), detail: check.output };
  }
  const terms = spec.findings;
  if (!terms) return undefined;
  // An autofixer that changed nothing has mended nothing, and the slow command need not say so.
  const isIdle = !snapshot && spec.worker === "command" && spec.task.fallback === "agent";
  if (isIdle && !terms.all && terms.given.length > 0) return shortfallOf(terms.command, terms.given);
  // Nor may one prepare them for this.
  if (spec.task.accept.length > 0) await worktree.freshen(signal);
  const command = await commandFor(terms.command, terms.byModel);
  const found = await runFindings(workspace, command, snapshot?.commit ?? spec.base);
  const { record, shortfall } = judgeFindings(terms, found, snapshot?.changed.map(({ path }) => path) ?? []);
  checks.push(record);
  return shortfall;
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
  const refuse = (reason: string, detail = "", more?: Partial<Setback>): AttemptResult => ({
    kind: "setback",
    setback: { cause: "check", reason, detail, checks, commit, output, ...more },
  });
  const { objections, warnings } = await examine(job, output, snapshot);
  if (objections.length > 0) return refuse(objections.join(" "));
  if (brokenSetup) {
    checks.push(brokenSetup.record);
    return refuse(brokenSetup.reason, brokenSetup.output);
  }
  const changed = snapshot?.changed.map(({ path }) => path) ?? [];
  const gaps = await codemodGaps(job, commit ?? job.spec.base, changed);
  if (gaps) return refuse(gaps.reason, "", { files: gaps.files });
  const [stale, ignored] = [await staleDependencies(job, snapshot), await ignoredProducts(job, snapshot)];
  warnings.push(
    ...stale,
    ...(snapshot || ignored.length === 0 ? ignoredEdits(job, ignoredWrites, changed) : ignored),
  );
  if (job.spec.task.accept.length > 0 || job.spec.findings) {
    const failed = await runChecks(job, checks, snapshot);
    if (failed) return refuse(failed.reason, failed.detail, { findings: failed.findings });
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
