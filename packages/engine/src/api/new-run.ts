import { createHash } from "node:crypto";
import { type Board, isOpen, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid } from "@muster/host";
import { type GivenSettings, loadConfig } from "../model/settings.ts";
import { type Plan, tryPlan } from "../planning/plan-file.ts";
import { checkSigning } from "../run/signing.ts";
import { branchRef } from "../store/layout.ts";
import { newRunId, type RunRecord } from "../store/runs.ts";
import { detectCommands } from "../workspace/detect-commands.ts";
import { excludedPaths } from "../workspace/project.ts";
import { staleBuildWarnings } from "./start-warnings.ts";

export interface RunRequest {
  goal?: string;
  plan?: Plan;
  /** The default is `HEAD`. */
  base?: string;
  /** They outrank the plan's settings, which outrank the config's. */
  flags: GivenSettings;
}

export const UNVERIFIED =
  "The result is unverified: there is no `verify` command, so no tests gate the landings. Pass --verify to have them.";

export const originOf = ({ goal, plan }: RunRequest): string =>
  plan ? `plan ${createHash("sha256").update(JSON.stringify(plan)).digest("hex")}` : (goal ?? "");

/** The tasks that a run of the board takes on: the open ones, but for failures that nothing waits for. */
function adoptable(tasks: ReadonlyMap<number, Task>): Task[] {
  const open = [...tasks.values()].filter(isOpen);
  return open.filter(
    (task) => task.status !== "failed" || task.blocks.some((id) => tasks.get(id)?.status === "pending"),
  );
}

/** The tasks that the run will start with. Nothing is written. */
export function firstTasks(board: Board, { goal, plan }: RunRequest): Task[] {
  if (plan) return tryPlan(board, plan);
  return goal === undefined ? adoptable(board.read().tasks) : [];
}

/** The record of a run that has yet to start. Nothing is written. */
export async function describeRun(board: Board, repo: Repository, request: RunRequest): Promise<RunRecord> {
  const { goal: planGoal, tasks: _tasks, $schema: _schema, ...planned } = request.plan ?? { tasks: [] };
  const config = await loadConfig(repo.root);
  const chosen: GivenSettings = { ...planned, ...request.flags };
  const given = { ...config, ...chosen };
  const base = await repo.resolve(request.base ?? "HEAD");
  if (!base) throw invalid("This repository has no commits. Commit your files, then try again.");
  const runId = newRunId();
  const branch = given.branch ?? `muster/${runId}`;
  await repo.checkBranchName(branch);
  if (await repo.resolve(branchRef(branch))) {
    throw invalid(
      `The branch ${branch} already exists, and a run only moves a branch of its own. Choose another --branch.`,
    );
  }
  const warnings = await repo.inspect({ exclude: excludedPaths(board, repo) });
  warnings.push(...(await checkSigning(repo, given.sign)));
  if (given.verify === undefined) {
    const { verify } = await detectCommands(await repo.listFiles(base), (path) => repo.readFile(base, path));
    if (verify) config.verify = verify;
  }
  if (!(chosen.verify ?? config.verify)) warnings.push(UNVERIFIED);
  warnings.push(...(await staleBuildWarnings(repo, base, { ...config, ...chosen })));
  return {
    runId,
    source: request.plan ? "plan" : request.goal === undefined ? "board" : "goal",
    origin: originOf(request),
    status: "running",
    goal:
      request.goal ?? planGoal ?? (request.plan ? "Carry out the plan" : "Complete the tasks on the board"),
    constraints: given.constraints ?? [],
    leadChecks: [],
    base,
    baseBranch: await repo.currentBranch(),
    branch,
    branchCreated: false,
    chosen,
    config,
    adoptAbove: 0,
    eventsOffset: board.eventsEnd(),
    drafts: 0,
    repairRounds: 0,
    reviewed: [],
    amendments: [],
    warnings,
    startedAt: new Date().toISOString(),
    activeMs: 0,
    activeSince: Date.now(),
  };
}
