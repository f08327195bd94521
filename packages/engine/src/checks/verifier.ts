import { join } from "node:path";
import { namedFiles } from "@muster/analysis";
import type { Worktree } from "@muster/git";
import { clipStart, explainRefusal, refused, shellQuote } from "@muster/host";
import type { RunStore } from "../store/run-store.ts";
import type { Cluster } from "../workspace/cluster.ts";
import { detectCommands } from "../workspace/detect-commands.ts";
import { isSerial } from "../workspace/serial-commands.ts";
import { type CheckResult, failedSetup } from "../workspace/shell.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { JunitJudge, type Tree } from "./junit/by-reports.ts";
import { verifyElsewhere, verifyHere } from "./remote-verify.ts";
import { withSpareWorktrees } from "./spare-worktrees.ts";

interface Parts {
  run: RunStore;
  workspace: Workspace;
  signal: AbortSignal;
  /** A lead may give the run checks of its own. */
  hasLead: boolean;
  /** Other machines that run `verify` in this one's place. */
  remote: Cluster | undefined;
}

/** Runs the checks of whole trees: `verify` and the run's `accept`, by exit status or by JUnit reports. */
export class Verifier {
  readonly #parts: Parts;
  readonly #workspace: Workspace;
  #usualMs = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#workspace = parts.workspace;
  }

  get hasVerify(): boolean {
    return Boolean(this.#workspace.settings.verify);
  }

  /** Whether runs of `verify` would only take turns. On a cluster, `serial` holds on each worker by itself. */
  get isSerial(): boolean {
    const { settings, repo } = this.#workspace;
    return !this.#parts.remote && isSerial(settings.verify ?? "", settings.serial ?? [], repo.root);
  }

  /** How many runs of `verify` may overlap. Where they take turns, one batch is quicker than many candidates. */
  get jobs(): number {
    return this.hasVerify && !this.isSerial ? (this.#workspace.settings.verifyJobs ?? 1) : 1;
  }

  /** How long the last `verify` that ran to its end took, or 0 if this process has seen none. */
  get usualMs(): number {
    return this.#usualMs;
  }

  /** Runs `verify` on a tree. A `setup` that fails there is the tree's failure too. */
  async verify(tree: Tree): Promise<CheckResult> {
    const unprepared = this.#parts.remote
      ? undefined
      : await tree.worktree.prepare(tree.signal).catch(failedSetup);
    const run = () => this.#runVerify(tree);
    return unprepared ?? this.#junit()?.verify(tree, run) ?? run();
  }

  /** Runs `verify` on a commit that was made on `base` outside the queue. Undefined if the run has none. */
  async verifyCommit(base: string, commit: string): Promise<CheckResult | undefined> {
    if (!this.hasVerify) return undefined;
    const { signal } = this.#parts;
    const changed = (await this.#workspace.repo.changes(base, commit)).map(({ path }) => path);
    const [check] = await this.#in(commit, false, async (worktree) => [
      await this.verify({ worktree, base, changed, signal }),
    ]);
    signal.throwIfAborted();
    return check;
  }

  /** Runs the run's own checks on its final tip, records them, and returns those that failed. */
  async finalChecks(commit: string): Promise<CheckResult[]> {
    const { run } = this.#parts;
    const { accept = [], verify } = this.#workspace.settings;
    const { base, leadChecks } = run.record();
    const commands = [...new Set([...accept, ...leadChecks])];
    // A tip that someone else made has not been through the merge queue.
    const unverified = verify && commit !== base && !run.tasks().some((task) => task.commit === commit);
    if (commands.length > 0 || unverified)
      await run.emit({ event: "gate.checking", message: commands.join("; ") || verify });
    const checks = [(unverified && (await this.verifyCommit(base, commit))) || []].flat();
    // They share one tree, as the lines of a CI script do, and see nothing that `verify` left.
    const runAll = async (worktree: Worktree) => {
      const results: CheckResult[] = [];
      for (const command of commands) {
        const check = () => this.#runAccept(command, worktree, base);
        results.push(await (this.#junit()?.accept(worktree, check) ?? check()));
      }
      return results;
    };
    if (commands.length > 0 && checks[0]?.record.kind !== "setup")
      checks.push(...(await this.#in(commit, true, runAll)));
    await run.update({ finalChecks: { commit, checks: checks.map((check) => check.record) } });
    return checks.filter((check) => !check.record.ok);
  }

  /**
   * Refuses a base that fails `verify`: nothing could land on it, whatever was spent. With `--junit`, it records which
   * tests fail there instead. `runBase` differs from `base` when the checks change in the middle of a run.
   * A run that `mends` a command may start from a base that fails for faults in the code, and then false is returned.
   * If a number of tasks `startsNext`, their worktrees and the merge queue's are made meanwhile.
   */
  async requireGreenBase(
    base: string,
    { runBase = base, mends, startsNext = 0 }: { runBase?: string; mends?: string; startsNext?: number } = {},
  ): Promise<boolean> {
    const { run, signal, remote, hasLead } = this.#parts;
    const { verify, setup, accept = [] } = this.#workspace.settings;
    const junit = this.#junit();
    if (!verify && !setup) return true;
    await run.emit({ event: "base.checking", message: verify || setup });
    // A worker that verifies sets up a worktree of its own, and this machine may lack the tools.
    const prepare = !(remote && verify && accept.length === 0 && !hasLead);
    const [check] = await this.#in(base, prepare, async (worktree) => {
      const commands = {
        verify: () => this.#runVerify({ worktree, base, changed: [], signal }),
        accept: accept.map((command) => () => this.#runAccept(command, worktree, base)),
      };
      const look = () => junit?.recordBaseline(worktree, runBase, commands) ?? commands.verify();
      const { jobs, redis } = this.#workspace.settings;
      const tasks = redis ? 0 : Math.min(jobs, startsNext);
      const spares = {
        base,
        tasks,
        checks: Math.min(this.jobs, jobs, startsNext) - 1,
        prepare: !remote,
        signal,
      };
      return verify ? [await withSpareWorktrees(this.#workspace.pool, spares, look)] : [];
    });
    if (!check || check.record.ok) return true;
    if (mends !== undefined && !junit && (await this.#blamesCode(base, check, mends))) return false;
    const lines = [
      `The base commit ${base.slice(0, 10)} fails before any change: ${check.reason}. Nothing was spent.`,
      clipStart(check.output.trimEnd(), 2000),
      `Full log: ${join(run.folder, check.record.log)}`,
      ...(check.record.kind === "setup"
        ? ["Correct --setup. It runs at the top of a fresh worktree."]
        : await this.#remedies(base, check)),
    ];
    throw refused(lines.filter(Boolean).join("\n"));
  }

  /** Unlike a `verify` that cannot run at all, which no agent should be paid to get past. */
  async #blamesCode(base: string, { record, output }: CheckResult, mends: string): Promise<boolean> {
    if (record.kind !== "verify" || record.exitCode === null || [126, 127].includes(record.exitCode))
      return false;
    const files = new Set(await this.#workspace.repo.listFiles(base));
    return record.command.includes(mends) || namedFiles(output, { roots: [], files }).length > 0;
  }

  async #remedies(base: string, { output }: CheckResult) {
    const { repo, shell, settings, confinesChecks, exclude } = this.#workspace;
    const usual = await detectCommands(await repo.listFiles(base), (path) => repo.readFile(base, path));
    const example = usual.setup && !settings.setup ? ` ${shellQuote(usual.setup)}` : "";
    return [
      ...(await repo.inspect({ exclude })),
      `Commit a fix, or choose another --verify. If a fresh worktree lacks something, such as dependencies, supply it with --setup${example}`,
      settings.junit?.length
        ? `The command must run every test and write reports that match --junit ${settings.junit.map(shellQuote).join(" ")}`
        : "If some tests were already failing, have the command write a JUnit report and name it with --junit <glob>. Only new failures then count.",
      confinesChecks &&
        !explainRefusal(output) &&
        (await shell.sandbox()) &&
        "It ran in the sandbox, without network. See `allowDomains`, `allowWrite` and `sandboxChecks` in the config.",
    ];
  }

  #junit(): JunitJudge | undefined {
    return JunitJudge.of(this.#parts.run, this.#workspace);
  }

  async #runVerify({ worktree, base, changed, signal }: Tree): Promise<CheckResult> {
    const { settings, confinesChecks: confined } = this.#workspace;
    const request = { command: settings.verify ?? "", commit: worktree.base, base, changed, confined };
    const { remote } = this.#parts;
    const check = await (remote
      ? verifyElsewhere(remote, request, { cwd: worktree.path, junit: settings.junit ?? [], signal })
      : verifyHere(this.#workspace, request, worktree.path, signal));
    if (!signal.aborted && !check.timedOut) this.#usualMs = check.record.durationMs;
    return check;
  }

  /** The lead's checks are always confined. */
  #runAccept(command: string, { path: cwd }: Worktree, base: string): Promise<CheckResult> {
    const { shell, settings, confinesChecks } = this.#workspace;
    const confined = confinesChecks || !settings.accept?.includes(command);
    const { signal } = this.#parts;
    return shell.check("gate", {
      command,
      cwd,
      variables: { MUSTER_BASE: base },
      confined,
      name: "run",
      signal,
    });
  }

  /** Runs `look` in a fresh worktree at `commit`, and returns a failed `setup` in its place. */
  async #in(commit: string, prepare: boolean, look: (worktree: Worktree) => Promise<CheckResult[]>) {
    try {
      const { signal } = this.#parts;
      const worktree = await this.#workspace.pool.acquire({
        base: commit,
        purpose: "verify",
        prepare,
        signal,
      });
      return await look(worktree).finally(() => worktree.release());
    } catch (error) {
      return [failedSetup(error)];
    }
  }
}
