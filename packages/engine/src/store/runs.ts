import { randomBytes } from "node:crypto";
import type { Board, Task, Transaction } from "@muster/board";
import { invalid, lockHolder, pauseReasons } from "@muster/host";
import { z } from "zod";
import { checkRecordSchema } from "../model/check-record.ts";
import { givenSettingsSchema, type Settings, withDefaults } from "../model/settings.ts";
import { runLockPath } from "./layout.ts";
import { type Reader, readStored, writeStored } from "./stored.ts";

export const runStatusSchema = z.enum([
  "running",
  "paused",
  "interrupted",
  "completed",
  "failed",
  "cancelled",
]);
export type RunStatus = z.output<typeof runStatusSchema>;

export const amendmentSchema = z.object({
  time: z.string(),
  request: z.string(),
  summary: z.string(),
  changes: z.array(z.string()),
});

export const answerSchema = z.object({
  time: z.string(),
  taskId: z.number(),
  question: z.string(),
  answer: z.string(),
  /** The draft in which the lead works it into the plan, if the lead asked. */
  draft: z.string().optional(),
});

/** What a run must never forget. Briefs are built from this, not from any conversation. */
const runRecordSchema = z.looseObject({
  runId: z.string(),
  source: z.enum(["goal", "plan", "board"]),
  /** The goal as first typed, or a digest of the plan: the same command again continues this run. */
  origin: z.string(),
  status: runStatusSchema,
  pauseReason: z.enum(pauseReasons).optional(),
  /** Why it paused, stopped or failed. */
  reason: z.string().optional(),
  goal: z.string(),
  constraints: z.array(z.string()),
  /** The lead's checks on the final tip. The user's are in the settings, out of the lead's reach. */
  leadChecks: z.array(z.string()),
  base: z.string(),
  baseBranch: z.string().optional(),
  branch: z.string(),
  branchCreated: z.boolean(),
  /** From flags and the plan. They outrank `config`. */
  chosen: givenSettingsSchema,
  config: givenSettingsSchema,
  /** Tasks with a higher id were added during the run, and join it. */
  adoptAbove: z.number(),
  eventsOffset: z.number(),
  /** The draft that the lead is writing or that awaits approval. No task starts meanwhile. */
  draft: z.string().optional(),
  /** A model's code may be on the branch, whatever the tasks look like by now. */
  modelWork: z.boolean().optional(),
  drafts: z.number(),
  repairRounds: z.number(),
  /** Failures and follow-ups that the lead has already seen. */
  reviewed: z.array(z.string()),
  gate: z.object({ commit: z.string(), checks: z.array(checkRecordSchema) }).optional(),
  amendments: z.array(amendmentSchema),
  answers: z.array(answerSchema).optional(),
  warnings: z.array(z.string()),
  startedAt: z.string(),
  finishedAt: z.string().optional(),
  /** Time spent running before `activeSince`, which is when the current process took the run up. */
  activeMs: z.number(),
  activeSince: z.number().optional(),
});
export type RunRecord = z.output<typeof runRecordSchema>;

const CURRENT = "runs/current.json";
const recordPath = (runId: string) => `runs/${runId}/run.json`;

export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]/g, "").replace("T", "-").slice(0, 15);
  return `${time}-${randomBytes(2).toString("hex")}`;
}

export const findRun = (from: Reader, runId: string): RunRecord | undefined =>
  /^[\w-]+$/.test(runId) ? readStored(from, recordPath(runId), runRecordSchema) : undefined;

export function readRun(from: Reader, runId: string): RunRecord {
  const record = findRun(from, runId);
  if (!record) throw invalid(`This board has no run ${runId}. \`muster status\` shows the latest one.`);
  return record;
}

export const currentRunId = (from: Reader): string | undefined =>
  readStored(from, CURRENT, z.object({ runId: z.string() }))?.runId;

/** The board's latest run, finished or not. */
export function currentRun(from: Reader): RunRecord | undefined {
  const runId = currentRunId(from);
  return runId === undefined ? undefined : findRun(from, runId);
}

export function requireRun(from: Reader): RunRecord {
  const record = currentRun(from);
  if (!record) throw invalid('This board has no run yet. Start one with `muster run "<goal>"`.');
  return record;
}

export function createRun(tx: Transaction, record: RunRecord): void {
  writeStored(tx, recordPath(record.runId), record);
  writeStored(tx, CURRENT, { runId: record.runId });
}

export function updateRun(tx: Transaction, runId: string, change: (record: RunRecord) => void): RunRecord {
  const record = readRun(tx, runId);
  change(record);
  writeStored(tx, recordPath(runId), record);
  return record;
}

export function warnRun(tx: Transaction, runId: string, message: string): void {
  if (readRun(tx, runId).warnings.includes(message)) return;
  updateRun(tx, runId, (record) => record.warnings.push(message));
  tx.emit({ event: "run.warning", runId, message });
}

/** Gives a run that ended more to do, so that `resume` continues it. */
export function reopenRun(tx: Transaction, runId: string, reason: string): void {
  updateRun(tx, runId, (record) => {
    if (record.status === "running") return;
    Object.assign(record, { status: "interrupted", reason, pauseReason: undefined, finishedAt: undefined });
  });
}

export const isFinished = (record: RunRecord): boolean =>
  record.status === "completed" || record.status === "failed" || record.status === "cancelled";

export const settingsOf = (record: RunRecord): Settings =>
  withDefaults({ ...record.config, ...record.chosen });

/** A killed run cannot record that it stopped; its lock tells. */
export const statusOf = (board: Board, record: RunRecord): RunStatus =>
  record.status === "running" && !lockHolder(runLockPath(board)) ? "interrupted" : record.status;

export const tasksOf = (tasks: Iterable<Task>, runId: string): Task[] =>
  [...tasks].filter((task) => task.runId === runId).sort((a, b) => a.id - b.id);
