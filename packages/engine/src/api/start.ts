import type { Board, Task } from "@muster/board";
import { invalid, lockHolder, refused } from "@muster/host";
import { requireGreenBase } from "../checks/verifier.ts";
import { planEdits } from "../planning/plan-file.ts";
import { type PlanPreview, previewTasks } from "../planning/preview.ts";
import { gateOffer } from "../planning/trial-offer.ts";
import { deliver, type RunResult } from "../reports/deliver.ts";
import { reviveRun } from "../run/revive.ts";
import { subfolderWarnings } from "../run/subfolder.ts";
import { openDraft } from "../store/drafts.ts";
import { runLockPath } from "../store/layout.ts";
import { createRun, currentRun, isFinished, type RunRecord, readRun, settingsOf } from "../store/runs.ts";
import { openRepository, type Place } from "../workspace/project.ts";
import { BoardBusy, type ExecuteOptions, execute } from "./execute.ts";
import { describeRun, firstTasks, originOf, type RunRequest } from "./new-run.ts";
import { involveModels, requireDependencies, requireMeans } from "./preflight.ts";
import { resumeRun } from "./resume.ts";
import type { RunContext } from "./session.ts";

export interface RunOptions extends ExecuteOptions, RunRequest {}

const unfinished = (run: RunRecord) =>
  refused(
    `Run ${run.runId} ("${run.goal}") is not finished, and a board has one run at a time. ` +
      "Continue it with `muster resume`, or end it with `muster cancel`.",
  );

/** Why task files cannot be read. They may be the very tasks that the user means to run. */
const unreadable = (board: Board): string[] =>
  board.read().problems.flatMap(({ id, message }) => (id === undefined ? [] : message));

const nothingToRun = (board: Board) =>
  invalid(
    unreadable(board).join("\n") ||
      'There is nothing to run. Give a goal (muster run "<goal>"), a --plan, or add tasks with `muster add`.',
  );

async function begin(context: RunContext, options: RunOptions, record: RunRecord, tasks: readonly Task[]) {
  const { board, runId, settings } = context;
  await requireGreenBase(context, record.base);
  await board.transact((tx) => {
    const previous = currentRun(tx);
    if (previous && !isFinished(previous)) throw unfinished(previous);
    createRun(tx, {
      ...record,
      adoptAbove: record.source === "board" ? record.adoptAbove : tx.highWaterMark(),
    });
    const gate = settings.verify ? `, gated by \`${settings.verify}\`` : "";
    tx.emit({
      event: "run.started",
      runId,
      branch: record.branch,
      message: `${record.goal} (on ${record.branch}${gate})`,
    });
    for (const message of record.warnings) tx.emit({ event: "run.warning", runId, message });
    const approved = settings.yes === true;
    // A plan that waits for approval carries the offer itself.
    const unasked =
      (approved || record.source === "board") && (record.source === "goal" || involveModels(tasks));
    const offer = unasked && gateOffer(board, settings);
    if (offer) tx.emit({ event: "gate.untried", runId, message: offer });
    if (options.plan) openDraft(tx, runId, { kind: "plan", approved, edits: planEdits(tx, options.plan) });
    else if (options.goal !== undefined)
      openDraft(tx, runId, { kind: "plan", approved, requests: ["Plan this run."] });
    else {
      for (const task of tasks) tx.update(task.id, { runId });
      // What a person put on the board is approved by that; a model's commands still have to be seen.
      if (tasks.some((task) => task.modelCommands && !task.runId))
        openDraft(tx, runId, { kind: "plan", approved });
    }
  });
  deliver(board, readRun(board, runId));
}

/** Runs a goal, a written plan, or the board as it stands. */
export async function startRun(options: RunOptions): Promise<RunResult> {
  const { board, goal, plan } = options;
  if (goal?.trim() === "") throw invalid('The goal is empty. Say what to do: muster run "<goal>".');
  const repo = await openRepository(options);
  const holder = lockHolder(runLockPath(board));
  if (holder) throw new BoardBusy(holder);
  const ofBoard = goal === undefined && !plan;
  if (ofBoard) await reviveRun(options);
  const previous = currentRun(board);
  if (previous && !isFinished(previous)) {
    // Planning must never start tasks, as continuing an approved run would.
    const pastPlanning = options.mode === "plan" && previous.draft === undefined;
    if (!pastPlanning && (ofBoard || previous.origin === originOf(options))) return resumeRun(options);
    throw unfinished(previous);
  }
  const adoptAbove = board.preview((tx) => tx.highWaterMark());
  const tasks = firstTasks(board, options);
  // A failed run that nothing has changed would only fail again, on a second branch.
  if (ofBoard && tasks.every((task) => previous?.status === "failed" && task.runId === previous.runId)) {
    if (previous && unreadable(board).length === 0) return resumeRun(options);
    throw nothingToRun(board);
  }
  const record = { ...(await describeRun(board, repo, options)), adoptAbove };
  record.warnings.push(...subfolderWarnings(options.cwd, repo.root));
  const all = board.read().tasks;
  const lead = record.source === "goal";
  const children = ofBoard
    ? [...all.values()].filter((task) => task.parent && task.status === "completed")
    : [];
  const working = options.mode === "plan" || options.mode === "land" ? [] : [...tasks, ...children];
  await requireMeans(options, settingsOf(record), { lead, tasks: working });
  await requireDependencies(repo, record.base, tasks, all);
  const usesModels = lead || involveModels(working);
  return execute(options, {
    repo,
    record,
    usesModels,
    begin: (context) => begin(context, options, record, tasks),
  });
}

/** What a written plan, or the board as it stands, would do. Nothing is written, run or spent. */
export async function previewRun(options: Place & RunRequest): Promise<PlanPreview> {
  const { board } = options;
  const repo = await openRepository(options);
  const tasks = firstTasks(board, options);
  if (tasks.length === 0) throw nothingToRun(board);
  const record = await describeRun(board, repo, options);
  record.warnings.push(...subfolderWarnings(options.cwd, repo.root));
  const preview = await previewTasks(board, repo, record, tasks);
  return { ...preview, warnings: [...record.warnings, ...unreadable(board), ...preview.warnings] };
}
