import { join } from "node:path";
import type { Worktree } from "@muster/git";
import { clipStart, refused, shellQuote } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { runFolder } from "../store/layout.ts";
import { detectCommands } from "../workspace/detect-commands.ts";
import { type CheckResult, SetupFailed } from "../workspace/shell.ts";
import { TestGate } from "./junit/by-reports.ts";
import { verifyElsewhere, verifyHere } from "./remote-verify.ts";

export interface Candidate {
  worktree: Worktree;
  /** The tip before the change. */
  base: string;
  changed: readonly string[];
  signal: AbortSignal;
}

const verifiersOf = ({ settings, cluster }: RunContext) => (settings.remoteVerify ? cluster : undefined);

function runVerify(context: RunContext, command: string, candidate: Candidate): Promise<CheckResult> {
  const { worktree, base, changed, signal } = candidate;
  const request = {
    command,
    commit: worktree.base,
    base,
    changed: [...changed],
    confined: context.confinesChecks(),
  };
  const cluster = verifiersOf(context);
  if (!cluster) return verifyHere(context, request, worktree.path, signal);
  return verifyElsewhere(cluster, request, {
    cwd: worktree.path,
    junit: context.settings.junit ?? [],
    signal,
  });
}

/** Runs `verify` on a tree. A `setup` that fails there is the tree's failure too. */
export async function verifyTree(
  context: RunContext,
  command: string,
  candidate: Candidate,
): Promise<CheckResult> {
  const { worktree, changed, signal } = candidate;
  try {
    if (!verifiersOf(context)) await worktree.prepare(signal);
  } catch (error) {
    if (error instanceof SetupFailed) return error.check;
    throw error;
  }
  const run = () => runVerify(context, command, candidate);
  return TestGate.of(context)?.verify(worktree, changed, run) ?? run();
}

/** Runs one of the checks of the whole run. The lead's are always confined. */
export function runAccept(
  context: RunContext,
  command: string,
  worktree: Worktree,
  base: string,
): Promise<CheckResult> {
  return context.shell.check("gate", {
    command,
    cwd: worktree.path,
    variables: { MUSTER_BASE: base },
    confined: !context.settings.accept?.includes(command) || context.confinesChecks(),
    name: "run",
    signal: context.signal,
  });
}

/** Runs `look` in a fresh worktree at `commit`, and returns a failed `setup` in its place. */
export async function inWorktree(
  context: RunContext,
  commit: string,
  look: (worktree: Worktree) => Promise<CheckResult[]>,
  { onlyVerify = false } = {},
): Promise<CheckResult[]> {
  let worktree: Worktree | undefined;
  try {
    // A worker that verifies sets up a worktree of its own, and this machine may lack the tools.
    const prepare = !(onlyVerify && verifiersOf(context));
    worktree = await context.pool.acquire({
      base: commit,
      purpose: "verify",
      prepare,
      signal: context.signal,
    });
    return await look(worktree);
  } catch (error) {
    if (error instanceof SetupFailed) return [error.check];
    throw error;
  } finally {
    worktree?.release();
  }
}

/**
 * Refuses a run whose gate is red from the start: nothing could land, whatever was spent. With `--junit`, it records
 * which tests fail there instead. `runBase` differs from `base` when the gate changes in the middle of a run.
 */
export async function requireGreenBase(context: RunContext, base: string, runBase = base): Promise<void> {
  const { settings, signal } = context;
  const { verify } = settings;
  const tests = TestGate.of(context);
  if (!verify && !settings.setup) return;
  await context.emit({ event: "base.checking", message: verify || settings.setup });
  const look = async (worktree: Worktree) => {
    if (!verify) return [];
    const run = () => runVerify(context, verify, { worktree, base, changed: [], signal });
    const accept = (settings.accept ?? []).map(
      (command) => () => runAccept(context, command, worktree, base),
    );
    return [await (tests?.recordBaseline(worktree, runBase, { verify: run, accept }) ?? run())];
  };
  const onlyVerify = Boolean(verify) && !settings.accept?.length && !context.hasLead;
  const [check] = await inWorktree(context, base, look, { onlyVerify });
  if (!check || check.record.ok) return;
  const { repo } = context;
  const usual = await detectCommands(await repo.listFiles(base), (path) => repo.readFile(base, path));
  const example = usual.setup && !settings.setup ? ` ${shellQuote(usual.setup)}` : "";
  const sandboxed =
    check.record.kind !== "setup" && context.confinesChecks() && (await context.shell.sandbox());
  throw refused(
    [
      `The base commit ${base.slice(0, 10)} fails before any change: ${check.reason}. Nothing was spent.`,
      clipStart(check.output.trimEnd(), 2000),
      `Full log: ${join(runFolder(context.board, context.runId), check.record.log)}`,
      check.record.kind === "setup"
        ? "Correct --setup. It runs at the top of a fresh worktree."
        : `Commit a fix, or choose another --verify. If a fresh worktree lacks something, such as dependencies, supply it with --setup${example}`,
      check.record.kind !== "setup" &&
        (tests
          ? `The command must run every test and write reports that match --junit ${settings.junit?.map(shellQuote).join(" ")}`
          : "If some tests were already failing, have the command write a JUnit report and name it with --junit <glob>. Only new failures then count."),
      sandboxed &&
        "It ran in the sandbox, without network. See `allowDomains`, `allowWrite` and `sandboxChecks` in the config.",
    ]
      .filter(Boolean)
      .join("\n"),
  );
}
