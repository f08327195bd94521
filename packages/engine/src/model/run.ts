import { isOpen, type Task } from "@muster/board";
import { pauseReasons } from "@muster/host";
import { z } from "zod";
import { checkRecordSchema } from "./check-record.ts";
import { givenSettingsSchema, type Settings, withDefaults } from "./settings.ts";
import { warningSchema } from "./warnings.ts";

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
export const runRecordSchema = z.object({
  runId: z.string(),
  source: z.enum(["goal", "plan", "board"]),
  /** A model planned it, so it has a reviewer unless the settings say otherwise. */
  reviewByDefault: z.boolean().optional(),
  /** The goal as first typed, or a digest of the plan: the same command again continues this run. */
  origin: z.string(),
  status: runStatusSchema,
  pauseReason: z.enum(pauseReasons).optional(),
  /** Why it paused, stopped or failed. */
  reason: z.string().optional(),
  /** Only an amendment has reopened it. */
  amending: z.boolean().optional(),
  /** The tasks that were cancelled with the run, and not for themselves. */
  cancelledTasks: z.array(z.number()).optional(),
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
  /** The command of a fix whose base fails `verify` too, and which so lands as one commit. */
  mends: z.string().optional(),
  drafts: z.number(),
  repairRounds: z.number(),
  /** Failures and follow-ups that the lead has already seen. */
  reviewed: z.array(z.string()),
  /** The run's own checks, as they last ran. */
  finalChecks: z.object({ commit: z.string(), checks: z.array(checkRecordSchema) }).optional(),
  amendments: z.array(amendmentSchema),
  answers: z.array(answerSchema).optional(),
  warnings: z.array(warningSchema),
  startedAt: z.string(),
  finishedAt: z.string().optional(),
  /** Time spent running before `activeSince`, which is when the current process took the run up. */
  activeMs: z.number(),
  activeSince: z.number().optional(),
});
export type RunRecord = z.output<typeof runRecordSchema>;

export type Standing = Pick<RunRecord, "status" | "pauseReason" | "reason" | "amending">;

export const isFinished = ({ status }: Standing): boolean =>
  status === "completed" || status === "failed" || status === "cancelled";

/** The fields of a record that say how the run stands. They always change together. */
export function standing(now: Standing): Standing & Pick<RunRecord, "finishedAt"> {
  const { status, pauseReason, reason, amending } = now;
  return {
    status,
    pauseReason,
    reason,
    amending,
    finishedAt: isFinished(now) ? new Date().toISOString() : undefined,
  };
}

export const settingsOf = (record: RunRecord): Settings =>
  withDefaults({ ...record.config, ...record.chosen });

/** Tasks that are added while a run is unfinished join it. */
export const isNewcomer = (record: RunRecord, task: Task): boolean =>
  task.runId === undefined && task.id > record.adoptAbove && isOpen(task);
