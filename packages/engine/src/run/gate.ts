import type { Worktree } from "@muster/git";
import type { RunContext } from "../api/session.ts";
import { TestGate } from "../checks/junit/by-reports.ts";
import { inWorktree, runAccept, verifyTree } from "../checks/verifier.ts";
import { tipRef } from "../store/layout.ts";
import { readRun, tasksOf, updateRun } from "../store/runs.ts";
import type { CheckResult } from "../workspace/shell.ts";

/** Runs the run's own checks on the final tip, records them, and returns those that failed. */
export async function runGate(context: RunContext): Promise<{ commit: string; failed: CheckResult[] }> {
  const { board, runId, settings, signal } = context;
  const { base, leadChecks } = readRun(board, runId);
  const commit = await context.tip();
  const landed = await context.repo.resolve(tipRef(runId));
  // A rewound branch lacks work that the board calls landed. The queue's refusal says how to get it back.
  if (landed && landed !== commit && !(await context.repo.isAncestor(landed, commit)))
    await context.queue.check(context.branchRef);
  const own = settings.accept ?? [];
  const commands = [...new Set([...own, ...leadChecks])];
  // A tip that someone else made has not been through the merge queue.
  const foreign =
    commit !== base && !tasksOf(board.read().tasks.values(), runId).some((task) => task.commit === commit);
  const verify = foreign ? settings.verify : undefined;
  const checks: CheckResult[] = [];
  if (commands.length > 0 || verify)
    await context.emit({ event: "gate.checking", message: commands.join("; ") || verify });
  if (verify) {
    const changed = (await context.repo.changes(base, commit)).map(({ path }) => path);
    const look = async (worktree: Worktree) => [
      await verifyTree(context, verify, { worktree, base, changed, signal }),
    ];
    checks.push(...(await inWorktree(context, commit, look, { onlyVerify: true })));
  }
  if (commands.length > 0 && checks[0]?.record.kind !== "setup") {
    // They share one tree, as the lines of a CI script do, and see nothing that `verify` left.
    const look = async (worktree: Worktree) => {
      const results: CheckResult[] = [];
      for (const command of commands) {
        const run = () => runAccept(context, command, worktree, base);
        results.push(await (TestGate.of(context)?.accept(worktree, run) ?? run()));
      }
      return results;
    };
    checks.push(...(await inWorktree(context, commit, look)));
  }
  await board.transact((tx) =>
    updateRun(tx, runId, (record) => {
      record.gate = { commit, checks: checks.map((check) => check.record) };
    }),
  );
  return { commit, failed: checks.filter((check) => !check.record.ok) };
}
