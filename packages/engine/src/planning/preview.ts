import { type Board, criticalPath, isOpen, limits, listIds, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { refused } from "@muster/host";
import { type RunRecord, settingsOf } from "../model/run.ts";
import { involveModels, needsExpansion, tasksOf } from "../model/tasks.ts";
import type { Draft } from "../store/drafts.ts";
import { type Rehearsed, readRehearsal } from "../store/rehearsals.ts";
import { readRun } from "../store/runs.ts";
import { excludedPaths, tipOf } from "../workspace/project.ts";
import { describeEdits } from "./describe-edits.ts";
import { batchesOf } from "./fan-out/batches.ts";
import { coveredOrWarn } from "./fan-out/select.ts";
import { lintPlan, lintStranded } from "./lint-plan.ts";
import { problemsOf, stillTrue } from "./rehearsal/results.ts";
import { applyEdits, siftDraft } from "./replay-draft.ts";
import { trialOffer } from "./trial-offer.ts";

export interface Forecast {
  /** Tasks that do work, with fan-outs expanded against today's files. */
  tasks: number;
  /** The number of children that each fan-out would have, by its id. */
  fanOuts: Record<number, number>;
  criticalPath: number[];
  /** Over one task at a time: with unlimited workers, and with `jobs` of them. */
  speedUp: number;
  speedUpAtJobs: number;
  jobs: number;
}

/** Everything that a person should see before approving. */
export interface PlanPreview {
  kind: Draft["kind"];
  goal: string;
  constraints: string[];
  verify?: string;
  setup?: string;
  accept: string[];
  summary: string;
  tasks: Task[];
  /** The diff against the current plan, for a repair or an amendment. */
  changes: string[];
  warnings: string[];
  /** Something worth doing before approval. */
  advice?: string;
  forecast: Forecast;
  /** What came of trying the plan's commands. Absent if there was no rehearsal. */
  rehearsal?: Rehearsed[];
}

function forecast(tasks: readonly Task[], fanOuts: ReadonlyMap<number, number>, jobs: number): Forecast {
  const estimates = tasks.flatMap((task) => task.estimate ?? []);
  const usual = estimates.length > 0 ? estimates.reduce((a, b) => a + b) / estimates.length : 1;
  const parents = new Set(tasks.map((task) => task.parent));
  const weighted = new Map<number, Task>();
  let [count, total] = [0, 0];
  for (const task of tasks) {
    const each = task.estimate ?? usual;
    const onlyGathers = task.expanded || (parents.has(task.id) && !task.run);
    const copies = fanOuts.get(task.id) ?? (onlyGathers ? 0 : 1);
    // An agent fan-out takes two turns: its pilot, then the rest.
    weighted.set(task.id, { ...task, estimate: each * Math.min(copies, task.run ? 1 : 2) });
    count += copies;
    total += copies * each;
  }
  const path = criticalPath(weighted);
  const speedUp = path.length > 0 ? total / path.length : 1;
  return {
    tasks: count,
    fanOuts: Object.fromEntries(fanOuts),
    criticalPath: path.ids,
    speedUp,
    speedUpAtJobs: Math.min(speedUp, jobs),
    jobs,
  };
}

/** Previews `tasks` as the work of `record`. Only the tasks in `fresh` are linted. */
export async function previewTasks(
  board: Board,
  repo: Repository,
  record: RunRecord,
  tasks: Task[],
  fresh: readonly Task[] = tasks,
): Promise<PlanPreview> {
  const settings = settingsOf(record);
  const tip = await tipOf(repo, record);
  const fanOuts = new Map<number, number>();
  const failing: string[] = [];
  for (const task of tasks) {
    // What a command will find is not known until it runs.
    if (!task.forEach || task.forEach.from || !needsExpansion(task)) continue;
    const warn = (message: string) => failing.push(`#${task.id} will fail. ${message}`);
    const covered = await coveredOrWarn(warn, repo, tip, task.forEach, excludedPaths(board, repo));
    if (covered) fanOuts.set(task.id, batchesOf(task, covered, settings.jobs).length);
  }
  const files = await repo.listFiles(tip);
  const ahead = forecast(tasks, fanOuts, settings.jobs);
  const tooMany = `These fan-outs would pass the limit of ${limits.tasks} tasks on a board. Use a larger batch.`;
  return {
    kind: "plan",
    goal: record.goal,
    constraints: record.constraints,
    verify: settings.verify || undefined,
    setup: settings.setup || undefined,
    accept: [...(settings.accept ?? []), ...record.leadChecks],
    summary: "",
    tasks,
    changes: [],
    warnings: [
      ...(ahead.tasks > limits.tasks ? [tooMany] : []),
      ...failing,
      ...lintPlan(fresh, files, fanOuts),
    ],
    advice:
      !record.branchCreated && !settings.yes && !record.mends && involveModels(tasks)
        ? trialOffer(board, settings)
        : undefined,
    forecast: ahead,
  };
}

export function withRehearsal(preview: PlanPreview, results: readonly Rehearsed[]): PlanPreview {
  const rehearsal = stillTrue(results, preview.tasks);
  if (rehearsal.length === 0) return preview;
  return { ...preview, rehearsal, warnings: [...preview.warnings, ...problemsOf(rehearsal)] };
}

/** The run as it would be with `draft` applied. */
export async function previewDraft(
  board: Board,
  repo: Repository,
  runId: string,
  draft: Draft,
): Promise<PlanPreview> {
  return withRehearsal(
    await lintDraft(board, repo, runId, draft),
    readRehearsal(board, runId, draft.id).results,
  );
}

/** The same, with only what can be told without running anything. */
export async function lintDraft(
  board: Board,
  repo: Repository,
  runId: string,
  draft: Draft,
): Promise<PlanPreview> {
  const { fit } = siftDraft(board, runId, draft);
  const { changes, record, all } = board.preview((tx) => {
    const changes = draft.kind === "plan" ? [] : describeEdits(tx, runId, fit.edits);
    applyEdits(tx, runId, fit);
    return { changes, record: readRun(tx, runId), all: tasksOf(tx.all(), runId) };
  });
  // A codemod's children all run the one command that their fan-out shows.
  const isShown = ({ id }: Task) =>
    draft.kind !== "codemod" || draft.edits.some((edit) => "id" in edit && edit.id === id);
  const tasks = all.filter((task) => isOpen(task) && isShown(task));
  const created = new Set(draft.edits.flatMap((edit) => (edit.kind === "create" ? edit.id : [])));
  const preview = await previewTasks(
    board,
    repo,
    record,
    tasks,
    tasks.filter(({ id }) => created.has(id)),
  );
  const warnings = [...lintStranded(all), ...preview.warnings];
  return { ...preview, kind: draft.kind, summary: draft.summary, warnings, changes };
}

/** A task must see its dependencies' work, also when an earlier run landed it on another branch. */
export async function requireDependencies(
  repo: Repository,
  base: string,
  tasks: readonly Task[],
  board: ReadonlyMap<number, Task>,
): Promise<void> {
  const own = new Set(tasks.map((task) => task.id));
  const checked = new Set<number>();
  for (const task of tasks.filter(isOpen)) {
    for (const id of task.unblockedBy.filter((other) => !own.has(other) && !checked.has(other))) {
      checked.add(id);
      const commit = board.get(id)?.commit;
      if (!commit || ((await repo.resolve(commit)) && (await repo.isAncestor(commit, base)))) continue;
      throw refused(
        `Task #${task.id} depends on ${listIds([id])}, whose commit ${commit.slice(0, 10)} is not in this run's base. ` +
          `Merge the branch that has it or, if that work is here under another commit, run: muster update ${task.id} --remove-blocked-by ${id}`,
      );
    }
  }
}
