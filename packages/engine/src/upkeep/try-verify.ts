import { lstatSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isOpen, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid, oneLine } from "@muster/host";
import { describeRun, firstTasks, type RunRequest } from "../api/new-run.ts";
import { involveModels } from "../api/preflight.ts";
import { RunContext } from "../api/session.ts";
import { inWorktree, requireGreenBase, verifyTree } from "../checks/verifier.ts";
import { loadConfig } from "../model/settings.ts";
import { viewDraft } from "../planning/replay-draft.ts";
import { noteGateWorks } from "../planning/trial-offer.ts";
import { readDraft } from "../store/drafts.ts";
import { branchRef, runFolder } from "../store/layout.ts";
import { currentRun, isFinished, newRunId, type RunRecord, tasksOf } from "../store/runs.ts";
import { openRepository, type Place } from "../workspace/project.ts";
import type { Observation } from "./checks.ts";
import { broken, chooseTargets } from "./gate-targets.ts";
import { whileIdle } from "./pools.ts";
import { clearWreckage } from "./recovery.ts";

export interface GateTrial extends Omit<RunRequest, "goal"> {
  /** The files to break, from the top of the repository. By default, some that the tasks name. */
  files?: string[];
  signal?: AbortSignal;
}

/** A stand-in for the unfinished run or, without one, for the run that would start now. It is never saved. */
async function rehearsal(
  { board }: Place,
  repo: Repository,
  trial: GateTrial,
): Promise<{ record: RunRecord; tasks: Task[] }> {
  const run = currentRun(board);
  const runId = `doctor-${newRunId()}`;
  const branch = `muster/${runId}`;
  if (!run || isFinished(run) || trial.plan) {
    const record = await describeRun(board, repo, { ...trial, flags: { ...trial.flags, branch } });
    return { record: { ...record, runId }, tasks: firstTasks(board, trial) };
  }
  const tasks = run.draft
    ? viewDraft(board, run.runId, readDraft(board, run.runId, run.draft), (tx) =>
        tasksOf(tx.all(), run.runId),
      )
    : tasksOf(board.read().tasks.values(), run.runId);
  const base = (run.branchCreated && (await repo.resolve(branchRef(run.branch)))) || run.base;
  const config = { ...run.config, ...(await loadConfig(repo.root)) };
  const chosen = { ...run.chosen, ...trial.flags };
  return {
    record: { ...run, runId, branch, base, config, chosen, warnings: [] },
    tasks: tasks.filter(isOpen),
  };
}

/** A commit on no ref, in which `path` is broken. */
async function breakFile(
  { pool, signal }: RunContext,
  base: string,
  path: string,
): Promise<string | undefined> {
  const worktree = await pool.acquire({ base, purpose: "verify", prepare: false, signal });
  try {
    const file = join(worktree.path, path);
    // Writing through a link could reach a file outside the worktree.
    if (!lstatSync(file).isFile()) return undefined;
    writeFileSync(file, broken(path, readFileSync(file, "latin1")), "latin1");
    return (await worktree.snapshot())?.commit;
  } finally {
    worktree.release();
  }
}

async function tryFile(
  context: RunContext,
  verify: string,
  base: string,
  path: string,
): Promise<Observation> {
  const name = oneLine(path);
  const commit = await breakFile(context, base, path);
  if (!commit) return { level: "note", message: `${name} is no plain source file, so it was not tried.` };
  const [check] = await inWorktree(context, commit, async (worktree) => [
    await verifyTree(context, verify, { worktree, base, changed: [path], signal: context.signal }),
  ]);
  if (check?.record.kind === "setup")
    return { level: "note", message: `With ${name} broken, setup fails, so verify was not tried.` };
  if (!check?.record.ok)
    return { level: "ok", message: `verify fails when ${name} is broken, as it should.` };
  return {
    level: "warning",
    message: `verify still passes when ${name} is broken.`,
    remedy:
      "Either no test loads that file, or the tests load another copy: your checkout's, an installed one or an old build. Install or build in the worktree, with --setup or in --verify.",
  };
}

/** Breaks files in a scratch worktree, one at a time, to see whether `verify` notices. */
export async function tryGate(place: Place, trial: GateTrial): Promise<Observation[]> {
  const repo = await openRepository(place);
  const { record, tasks } = await rehearsal(place, repo, trial);
  const { base } = record;
  const files = await repo.listFiles(base);
  const targets = trial.files ?? chooseTargets(files, tasks);
  const stranger = targets.find((path) => !files.includes(path));
  if (stranger !== undefined)
    throw invalid(
      `${oneLine(stranger)} is not a committed file. Give its path from the top of the repository.`,
    );
  if (targets.length === 0) throw invalid("No source file was found to break. Name one with --file.");
  return whileIdle(place, async () => {
    const usesModels = tasks.length === 0 || involveModels(tasks);
    const context = new RunContext({ place, repo, record, usesModels, signal: trial.signal });
    try {
      const { verify } = context.settings;
      if (!verify) throw invalid("There is no verify command to try. Give one with --verify.");
      await clearWreckage(context);
      await requireGreenBase(context, base);
      const seen: Observation[] = [];
      for (const path of targets) seen.push(await tryFile(context, verify, base, path));
      if (seen.every(({ level }) => level === "ok")) await noteGateWorks(place.board, context.settings);
      rmSync(runFolder(place.board, record.runId), { recursive: true, force: true });
      return seen;
    } finally {
      await context.close();
    }
  });
}
