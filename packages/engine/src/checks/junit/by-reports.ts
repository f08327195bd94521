import type { Candidate, Worktree } from "@muster/git";
import { invalid, plural } from "@muster/host";
import type { Settings } from "../../model/settings.ts";
import type { RunStore } from "../../store/run-store.ts";
import { ReportFiles } from "../../workspace/report-files.ts";
import type { CheckResult } from "../../workspace/shell.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { failing, type Terms, total } from "./compare.ts";
import { failedFor, judge, NO_REPORT, type Trial, unexplained } from "./judge.ts";
import { type Known, KnownResults } from "./known-results.ts";

export type Tree = Pick<Candidate, "worktree" | "base" | "changed" | "signal"> &
  Partial<Pick<Candidate, "baseLanded">>;

type Run = () => Promise<CheckResult>;

export const runsAffectedOnly = ({ affected, verify }: Settings): boolean =>
  affected ?? /\bMUSTER_(BASE|CHANGED_FILES)\b/.test(verify ?? "");

/** The settings that decide what the base's check and its recorded results mean. */
export function verifyTerms(settings: Settings): string {
  const { verify, setup, junit = [], accept } = settings;
  return JSON.stringify([verify, setup, junit, junit.length > 0 && runsAffectedOnly(settings) && accept]);
}

/** Judges checks by their JUnit reports, so that tests which were already failing do not stop a run. */
export class JunitJudge {
  readonly #run: RunStore;
  readonly #workspace: Workspace;
  readonly #files: ReportFiles;
  readonly #known: KnownResults;

  /** Undefined without `--junit`. */
  static of(run: RunStore, workspace: Workspace): JunitJudge | undefined {
    const { junit = [], verify, accept = [] } = workspace.settings;
    if (junit.length === 0) return undefined;
    if (!verify)
      throw invalid("--junit reads the reports that `verify` writes, and there is none. Add --verify.");
    if (runsAffectedOnly(workspace.settings) && accept.length === 0) {
      throw invalid(
        "This `verify` runs only affected tests, so --junit needs an --accept command that runs them all and writes the same reports. " +
          'If it does run them all, set "affected": false in the config.',
      );
    }
    return new JunitJudge(run, workspace, junit);
  }

  private constructor(run: RunStore, workspace: Workspace, globs: readonly string[]) {
    this.#run = run;
    this.#workspace = workspace;
    this.#files = new ReportFiles(globs);
    this.#known = new KnownResults(run.board, run.runId);
  }

  /** Records what passes and fails in the worktree. The check fails if that cannot be told. */
  async recordBaseline(
    worktree: Worktree,
    runBase: string,
    commands: { verify: Run; accept: readonly Run[] },
  ): Promise<CheckResult> {
    const partial = runsAffectedOnly(this.#workspace.settings);
    let trial: Trial | undefined;
    for (const run of partial ? commands.accept : [commands.verify]) {
      trial = await this.#try(worktree, run);
      if (trial.results.reports > 0 || trial.results.damage) break;
    }
    if (!trial) throw new Error("No command runs every test");
    const { tests, reports } = trial.results;
    const fault = unexplained(trial) ?? (reports === 0 ? NO_REPORT : undefined);
    if (fault) return failedFor(trial, fault);
    if (total(tests, "passed") === 0)
      return failedFor(trial, "no test passed, so nothing would gate the run");
    const { command, exitCode } = trial.check.record;
    const baseline = { commit: worktree.base, command, exitCode: exitCode ?? 0, tests };
    if (partial) trial = await this.#try(worktree, commands.verify);
    const { check } = judge(trial, { baseline, tests }, this.#terms(partial ? [] : undefined));
    if (!check.record.ok) return check;
    this.#known.saveBaseline(baseline, runBase);
    const message = `${plural(total(tests, "passed"), "test")} passing, and ${failing(tests).length} already failing and exempt`;
    await this.#run.emit({ event: "base.recorded", message });
    return check;
  }

  async verify({ worktree, changed, baseLanded }: Tree, run: Run): Promise<CheckResult> {
    const trial = await this.#try(worktree, run);
    // The changes ahead may add or fix tests, and this one is held to those too.
    await baseLanded?.();
    const known = await this.#known.nearest(this.#workspace.repo, worktree.base);
    const partial = runsAffectedOnly(this.#workspace.settings);
    return this.#decide(worktree, trial, known, partial ? changed : undefined);
  }

  /** Only a command that runs every test gets the exemptions. A narrower one may be there to see a red test fixed. */
  async accept(worktree: Worktree, run: Run): Promise<CheckResult> {
    const known = await this.#known.nearest(this.#workspace.repo, worktree.base);
    const trial = await this.#try(worktree, run);
    const { ok, command } = trial.check.record;
    if (command === known.baseline.command) return this.#decide(worktree, trial, known);
    if (ok) return trial.check;
    const judged = judge(trial, known, this.#terms()).check;
    return judged.record.ok ? judged : trial.check;
  }

  #decide(worktree: Worktree, trial: Trial, known: Known, changed?: readonly string[]): CheckResult {
    const { check, next } = judge(trial, known, this.#terms(changed));
    if (next) this.#known.save(worktree.base, { ...known, tests: next });
    return check;
  }

  #terms(changed?: readonly string[]): Terms {
    const texts = this.#workspace.settings.exemptTests ?? [];
    return { changed: changed && new Set(changed), excused: (id) => texts.some((text) => id.includes(text)) };
  }

  async #try({ path, base }: Worktree, run: Run): Promise<Trial> {
    const { readResults } = await import("./read-results.ts");
    await this.#files.expire(path, () => this.#workspace.repo.listFiles(base));
    const check = await run();
    return { check, results: readResults(path, this.#files.fresh(path), check.ranIn) };
  }
}
