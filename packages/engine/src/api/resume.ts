import type { Task } from "@muster/board";
import { endOrphans, invalid, lockHolder } from "@muster/host";
import { gateOf } from "../checks/junit/by-reports.ts";
import { requireGreenBase } from "../checks/verifier.ts";
import type { GivenSettings } from "../model/settings.ts";
import { readProgress } from "../model/task-state.ts";
import { viewDraft } from "../planning/replay-draft.ts";
import { deliver, type RunResult } from "../reports/deliver.ts";
import { reviveRun } from "../run/revive.ts";
import { activeTime } from "../store/active-time.ts";
import { restoreCheckpoint } from "../store/checkpoint/restore.ts";
import { withCurrentSettings } from "../store/config.ts";
import { readDraft, updateDraft } from "../store/drafts.ts";
import { processFolder, runLockPath } from "../store/layout.ts";
import { restoreTasks } from "../store/roster.ts";
import {
  isFinished,
  type RunRecord,
  readRun,
  requireRun,
  settingsOf,
  tasksOf,
  updateRun,
  warnRun,
} from "../store/runs.ts";
import { reconcileBoard } from "../upkeep/recovery.ts";
import { openRepository } from "../workspace/project.ts";
import { BoardBusy, type ExecuteOptions, execute } from "./execute.ts";
import { involveModels, requireMeans } from "./preflight.ts";
import type { RunContext } from "./session.ts";

export interface ResumeOptions extends ExecuteOptions {
  /** They replace what the run remembers. */
  flags: GivenSettings;
  /** The path of a checkpoint to restore first. */
  from?: string;
}

async function begin(context: RunContext, { flags }: ResumeOptions, record: RunRecord, gateChanged: boolean) {
  const { board, runId } = context;
  if (gateChanged)
    await requireGreenBase(context, record.branchCreated ? await context.tip() : record.base, record.base);
  await board.transact((tx) => {
    if (isFinished(readRun(tx, runId))) throw invalid(`Run ${runId} ended meanwhile. See \`muster status\`.`);
    const next = updateRun(tx, runId, (run) => {
      run.activeMs = activeTime(board, run, false);
      run.activeSince = Date.now();
      Object.assign(run, { status: "running", reason: undefined, pauseReason: undefined });
      Object.assign(run, { chosen: record.chosen, config: record.config });
      run.constraints = [...new Set([...run.constraints, ...(flags.constraints ?? [])])];
    });
    for (const warning of record.warnings) warnRun(tx, runId, warning);
    if (flags.yes && next.draft) {
      updateDraft(tx, runId, next.draft, (draft) => {
        draft.approved = true;
      });
    }
    tx.emit({
      event: "run.resumed",
      runId,
      branch: next.branch,
      message: `${next.goal} (on ${next.branch})`,
    });
  });
  await reconcileBoard(context);
}

/** Continues the board's unfinished run from disk. For a finished run, it repeats the result. */
export async function resumeRun(options: ResumeOptions): Promise<RunResult> {
  const { board, flags, mode = "run" } = options;
  const holder = lockHolder(runLockPath(board));
  if (holder) throw new BoardBusy(holder);
  if (options.from !== undefined) await restoreCheckpoint(options, options.from);
  const latest = requireRun(board);
  // Finishes a change that a kill cut short.
  await board.transact(() => {});
  if (!isFinished(latest) || latest.status === "failed") await restoreTasks(board, latest.runId);
  await reviveRun(options);
  const stored = requireRun(board);
  if (isFinished(stored)) {
    await endOrphans(processFolder(board));
    return deliver(board, stored);
  }
  if (flags.branch !== undefined && flags.branch !== stored.branch) {
    throw invalid(
      `Run ${stored.runId} lands on ${stored.branch}, and that cannot change. Leave out --branch.`,
    );
  }
  const repo = await openRepository(options);
  if (!(await repo.resolve(stored.base))) {
    throw invalid(
      `This repository lacks the run's base commit ${stored.base}. Resume in the repository where it started.`,
    );
  }
  const record = await withCurrentSettings(stored, repo.root, flags);
  const { runId } = record;
  const draft = record.draft === undefined ? undefined : readDraft(board, runId, record.draft);
  const tasks: Task[] = draft
    ? viewDraft(board, runId, draft, (tx) => tasksOf(tx.all(), runId))
    : tasksOf(board.read().tasks.values(), runId);
  const [before, settings] = [settingsOf(stored), settingsOf(record)];
  const lead = mode !== "land" && draft !== undefined && draft.stage !== "ready";
  // Edits that wait to land need no key. If they do not land, the run pauses for one.
  const onlyLands = ({ id }: Task) => readProgress(board, runId, id).accepted !== undefined;
  await requireMeans(options, settings, { lead, tasks: mode === "run" ? tasks : [], onlyLands });
  const gateChanged = gateOf(before) !== gateOf(settings);
  const usesModels = record.source === "goal" || involveModels(tasks);
  return execute(options, {
    repo,
    record,
    usesModels,
    begin: (context) => begin(context, options, record, gateChanged),
  });
}
