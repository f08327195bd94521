import { createHash } from "node:crypto";
import { type Board, isOpen, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid } from "@muster/host";
import type { RunRecord } from "../model/run.ts";
import type { GivenSettings } from "../model/settings.ts";
import { warning } from "../model/warnings.ts";
import { lintProtect } from "../planning/lint-plan.ts";
import { type Plan, tryPlan } from "../planning/plan-file.ts";
import { loadConfig } from "../store/config.ts";
import { branchRef } from "../store/layout.ts";
import { newRunId } from "../store/runs.ts";
import { detectCommands } from "../workspace/detect-commands.ts";
import type { Project } from "../workspace/project.ts";
import { startWarnings } from "./start-warnings.ts";

export interface RunRequest {
  goal?: string;
  plan?: Plan;
  /** The plan is `fixPlan`'s. The user typed all of it, and its base is expected to fail. */
  isFix?: boolean;
  /** A model put the board's tasks there, as in a chat. */
  plannedByModel?: boolean;
  /** The default is `HEAD`. */
  base?: string;
  /** They outrank the plan's settings, which outrank the config's. */
  flags: GivenSettings;
}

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
export async function describeRun(
  project: Project,
  repo: Repository,
  request: RunRequest,
): Promise<RunRecord> {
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
  const files = await repo.listFiles(base);
  const warnings = lintProtect(given.protect ?? [], files).map((message) => warning("plan-lint", message));
  if (given.verify === undefined) {
    const found = await detectCommands(files, (path) => repo.readFile(base, path), project.env);
    if (found.verify) config.verify = found.verify;
    if (found.warning) warnings.push(warning("missing-tool", found.warning));
  }
  return {
    runId,
    source: request.plan ? "plan" : request.goal === undefined ? "board" : "goal",
    reviewByDefault: request.plannedByModel || (!request.plan && request.goal !== undefined) || undefined,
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
    eventsOffset: project.board.eventsEnd(),
    drafts: 0,
    repairRounds: 0,
    reviewed: [],
    amendments: [],
    warnings: [...(await startWarnings(project, repo, base, { ...config, ...chosen })), ...warnings],
    startedAt: new Date().toISOString(),
    activeMs: 0,
    activeSince: Date.now(),
  };
}
