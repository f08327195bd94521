import { clip, oneLine, plural } from "@muster/host";
import type { CheckResult } from "../../workspace/shell.ts";
import { compareTests, type Terms, total } from "./compare.ts";
import type { Baseline, Known } from "./known-results.ts";
import type { Results } from "./read-results.ts";
import type { Tests } from "./tally.ts";

export interface Trial {
  check: CheckResult;
  results: Results;
}

const MOST_LISTED = 30;
/** From here up, a shell's exit status means that a program could not run or was killed. */
const FIRST_CRASH_STATUS = 126;

export const NO_REPORT = "it wrote no JUnit report where --junit looks";

/** Why the reports cannot stand in for the exit status, whatever tests they list. */
export function unexplained({ check, results }: Trial): string | undefined {
  const { ok, exitCode } = check.record;
  if (results.damage) return results.damage;
  if (ok) return undefined;
  if (results.reports === 0) return NO_REPORT;
  const failures = total(results.tests, "failed");
  if (check.timedOut || exitCode === null || (exitCode >= FIRST_CRASH_STATUS && exitCode !== failures))
    return "it did not finish, so its report proves nothing";
  return failures === 0 ? "its report lists no failing test, so something else failed" : undefined;
}

/** Failing tests end a command as they did on the base. Some runners exit with their number. */
function oddStatus({ check, results }: Trial, baseline: Baseline): string | undefined {
  const { ok, exitCode, command } = check.record;
  const counts = baseline.exitCode === total(baseline.tests, "failed");
  const usual = [
    baseline.exitCode,
    ...(counts ? [total(results.tests, "failed")] : []),
    ...(command !== baseline.command || baseline.exitCode === 0 ? [1] : []),
  ];
  if (ok || usual.some((status) => status === exitCode)) return undefined;
  return `failing tests alone made it exit ${baseline.exitCode} on the base, so something else failed`;
}

function listed(title: string, ids: readonly string[], messages?: ReadonlyMap<string, string>): string[] {
  const lines = ids.slice(0, MOST_LISTED).map((id) => {
    const message = oneLine(messages?.get(id) ?? "");
    return `- ${clip(id, 200)}${message && `: ${clip(message, 200)}`}`;
  });
  return ids.length > 0 ? [title, ...lines, ...(ids.length > MOST_LISTED ? ["- and more"] : [])] : [];
}

export function failedFor({ check }: Trial, note: string, details: readonly string[] = []): CheckResult {
  return {
    ...check,
    record: { ...check.record, ok: false, note },
    reason: `${check.reason}: ${note}`,
    // Last, since long output is cut from its start.
    output: [check.output.trimEnd(), ...details].join("\n"),
  };
}

/** Decides a check by its reports. `next` is given if it passes. */
export function judge(trial: Trial, known: Known, terms: Terms): { check: CheckResult; next?: Tests } {
  const { check, results } = trial;
  const fault = unexplained(trial) ?? (results.reports === 0 && !terms.changed ? NO_REPORT : undefined);
  if (fault) return { check: failedFor(trial, fault) };
  const { broken, vanished, next } = compareTests(known.tests, results.tests, terms);
  const named = (ids: string[], what: string) =>
    ids.length > 0 ? `${plural(ids.length, "test")} ${what} (${clip(ids.slice(0, 3).join("; "), 300)})` : [];
  const note = [named(broken, "newly failed"), named(vanished, "vanished")].flat().join(", and ");
  if (note) {
    const details = [
      ...listed("These tests newly fail. Other failures above are exempt.", broken, results.messages),
      ...listed("These tests were deleted, renamed or skipped, and must run again:", vanished),
    ];
    return { check: failedFor(trial, note, details) };
  }
  const odd = oddStatus(trial, known.baseline);
  if (odd) return { check: failedFor(trial, odd) };
  const failures = total(results.tests, "failed");
  const excuse = failures > 0 ? { note: `only ${plural(failures, "exempt test")} failed` } : {};
  return { check: { ...check, record: { ...check.record, ok: true, ...excuse } }, next };
}
