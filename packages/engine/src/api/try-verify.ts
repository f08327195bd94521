import { rmSync } from "node:fs";
import { isOpen } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid, oneLine } from "@muster/host";
import { involveModels } from "../model/tasks.ts";
import { plannedTasks } from "../planning/replay-draft.ts";
import { noteVerifyWorks } from "../planning/trial-offer.ts";
import { withCurrentSettings } from "../store/config.ts";
import { newRunId, unfinishedRun } from "../store/runs.ts";
import type { Observation } from "../upkeep/check.ts";
import { whileIdle } from "../upkeep/pools.ts";
import { clearWreckage } from "../upkeep/recovery.ts";
import { chooseTargets, tryFile } from "../upkeep/try-verify.ts";
import { openRepository, type Project, tipOf } from "../workspace/project.ts";
import { describeRun, firstTasks, type RunRequest } from "./new-run.ts";
import { type Session, withSession } from "./session.ts";

export interface VerifyTrial extends Omit<RunRequest, "goal"> {
  /** The files to break, from the top of the repository. By default, some that the tasks name. */
  files?: string[];
  signal?: AbortSignal;
}

/** A stand-in for the unfinished run or, without one, for the run that would start now. It is never saved. */
async function standIn(project: Project, repo: Repository, trial: VerifyTrial) {
  const { board } = project;
  const run = unfinishedRun(board);
  const runId = `doctor-${newRunId()}`;
  const branch = `muster/${runId}`;
  if (!run || trial.plan) {
    const record = await describeRun(project, repo, { ...trial, flags: { ...trial.flags, branch } });
    return { record: { ...record, runId }, tasks: firstTasks(board, trial) };
  }
  const current = await withCurrentSettings(run, repo.root, trial.flags);
  return {
    record: { ...current, runId, branch, base: await tipOf(repo, run) },
    tasks: plannedTasks(board, run).filter(isOpen),
  };
}

/** `doctor --gate`: breaks files one at a time, to see whether `verify` notices. */
export async function tryVerify(project: Project, trial: VerifyTrial): Promise<Observation[]> {
  const repo = await openRepository(project);
  const { record, tasks } = await standIn(project, repo, trial);
  const files = await repo.listFiles(record.base);
  const targets = trial.files ?? chooseTargets(files, tasks);
  const stranger = targets.find((path) => !files.includes(path));
  if (stranger !== undefined)
    throw invalid(
      `${oneLine(stranger)} is not a committed file. Give its path from the top of the repository.`,
    );
  if (targets.length === 0) throw invalid("No source file was found to break. Name one with --file.");
  const purpose = { repo, record, usesModels: tasks.length === 0 || involveModels(tasks) };
  const tryAll = async (session: Session) => {
    const { run, workspace, verifier } = session;
    if (!verifier.hasVerify) throw invalid("There is no verify command to try. Give one with --verify.");
    await clearWreckage(session);
    await verifier.requireGreenBase(record.base);
    const seen: Observation[] = [];
    for (const path of targets) seen.push(await tryFile(workspace.pool, verifier, record.base, path));
    if (seen.every(({ level }) => level === "ok")) await noteVerifyWorks(run.board, workspace.settings);
    rmSync(run.folder, { recursive: true, force: true });
    return seen;
  };
  return whileIdle(project, () => withSession({ ...project, signal: trial.signal }, purpose, tryAll));
}
