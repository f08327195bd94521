import { taskOutputSchema } from "@muster/board";
import { z } from "zod";
import { type Reader, readStored, type Writer, writeStored } from "../store/stored.ts";
import { checkRecordSchema } from "./check-record.ts";

/** Work that passed its acceptance checks and only has to land. */
export const acceptedSchema = z.object({
  /** Absent when nothing changed. */
  commit: z.string().optional(),
  /** The outside claimer's commit that this was made from. */
  submitted: z.string().optional(),
  output: taskOutputSchema,
  changed: z.array(z.string()),
  checks: z.array(checkRecordSchema),
  warnings: z.array(z.string()),
  /** What may explain it if `verify` fails although the task's own checks passed. */
  hints: z.array(z.string()).optional(),
});
export type Accepted = z.output<typeof acceptedSchema>;

const failureSchema = z.object({
  attempt: z.number(),
  reason: z.string(),
  detail: z.string(),
  checks: z.array(checkRecordSchema),
  /** Where that attempt's edits are kept. */
  ref: z.string().optional(),
});
export type Failure = z.output<typeof failureSchema>;

/** How far a run has got with one task. It changes in the same transactions as the task. */
const progressSchema = z.looseObject({
  attempt: z.number().default(1),
  /** Counts every fresh start in a worktree: attempts, conflicts and answered questions. */
  round: z.number().default(1),
  conversation: z.number().default(1),
  conflicts: z.number().default(0),
  /** An agent has taken over from the command. */
  handedOver: z.boolean().default(false),
  /** The commit that an agent's current round started from. */
  base: z.string().optional(),
  /** Edits that the next round starts with. */
  work: z.string().optional(),
  /** What the agent is told when the next round starts. */
  feedback: z.string().optional(),
  /** Answers and changes of plan. They hold for every later attempt. */
  notes: z.array(z.string()).default([]),
  failures: z.array(failureSchema).default([]),
  accepted: acceptedSchema.optional(),
  /** Accepted work of an earlier round, which may have been landing as that round was ended. */
  offered: z.string().optional(),
  /** The commits that this run landed for the task. If it is reopened, they do not make it done again. */
  landed: z.array(z.string()).default([]),
  /** The round that completed the task. */
  completedRound: z.number().optional(),
  /** A commit that an outside claimer handed to the merge queue. */
  submission: z
    .object({
      token: z.string(),
      commit: z.string(),
      output: taskOutputSchema,
      leaseSeconds: z.number().optional(),
    })
    .optional(),
  /** The task is only a question from the lead. */
  leadQuestion: z.boolean().optional(),
});
export type Progress = z.output<typeof progressSchema>;

const pathOf = (runId: string, taskId: number) => `runs/${runId}/progress/${taskId}.json`;

export const readProgress = (from: Reader, runId: string, taskId: number): Progress =>
  readStored(from, pathOf(runId, taskId), progressSchema) ?? progressSchema.parse({});

export function updateProgress(
  tx: Writer,
  runId: string,
  taskId: number,
  change: (progress: Progress) => void,
): Progress {
  const progress = readProgress(tx, runId, taskId);
  change(progress);
  writeStored(tx, pathOf(runId, taskId), progress);
  return progress;
}

/** Ends the current round. The next starts on the tip of that time, with `work` applied. */
export function nextRound(progress: Progress, work: string | undefined, feedback?: string): void {
  progress.offered = progress.accepted?.commit ?? progress.offered;
  Object.assign(progress, { base: undefined, accepted: undefined, submission: undefined, work, feedback });
  progress.round++;
}

/** Gives a task all its attempts again, in a new conversation. Earlier edits stay on their refs. */
export function startOver(progress: Progress, work: string | undefined): void {
  nextRound(progress, work);
  Object.assign(progress, { attempt: 1, conflicts: 0, handedOver: false });
  progress.conversation++;
}
