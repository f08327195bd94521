import { createHash } from "node:crypto";
import { type Transaction, taskFieldsSchema } from "@muster/board";
import { invalid } from "@muster/host";
import { z } from "zod";
import { isFinished, type RunRecord, runRecordSchema } from "../model/run.ts";
import { readRun, updateRun } from "./runs.ts";
import { DamagedFile, type Reader, readStored, type Writer, writeStored } from "./stored.ts";

const ids = z.array(z.number());
const author = z.enum(["person", "model"]);

const editSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("create"),
    author,
    id: z.number(),
    fields: taskFieldsSchema,
    blockedBy: ids,
    parent: z.number().optional(),
  }),
  z.object({
    kind: z.literal("update"),
    author,
    id: z.number(),
    fields: taskFieldsSchema.partial(),
    addBlockedBy: ids.optional(),
    removeBlockedBy: ids.optional(),
    parent: z.number().optional(),
    status: z.enum(["pending", "cancelled"]).optional(),
    reason: z.string().optional(),
  }),
  z.object({
    kind: z.literal("run"),
    goal: z.string().optional(),
    constraints: z.array(z.string()).optional(),
    accept: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal("codemod"), id: z.number(), codemod: z.string(), pilot: z.number() }),
  z.object({ kind: z.literal("keep"), id: z.number(), reason: z.string() }),
  z.object({ kind: z.literal("tell"), id: z.number(), text: z.string() }),
  z.object({ kind: z.literal("question"), id: z.number(), text: z.string(), holds: ids }),
]);
export type Edit = z.output<typeof editSchema>;

/** Changes to a run that enter the board in one transaction, once approved. */
const draftSchema = z.object({
  id: z.string(),
  kind: z.enum(["plan", "repair", "amendment", "codemod"]),
  /** What the lead is asked, in order. Empty for a written plan. */
  requests: z.array(z.string()),
  /** The changes that the user asked for, in their words. */
  asked: z.array(z.string()).default([]),
  stage: z.enum(["writing", "revising", "ready"]),
  approved: z.boolean(),
  edits: z.array(editSchema),
  /** The task that each tool call concerned, so that a call repeated after a crash adds nothing. */
  calls: z.record(z.string(), z.number()),
  /** The lead's closing words. */
  summary: z.string(),
  /** How the run stood before an amendment reopened it, and stands again if that is dropped. */
  before: runRecordSchema
    .pick({ status: true, pauseReason: true, reason: true, finishedAt: true })
    .optional(),
});
export type Draft = z.output<typeof draftSchema>;

/** Stands for what an approval covers. */
export const fingerprintOf = ({ id, stage, requests, edits }: Draft): string =>
  createHash("sha256")
    .update(JSON.stringify([id, stage, requests, edits]))
    .digest("hex");

const pathOf = (runId: string, draftId: string) => `runs/${runId}/drafts/${draftId}.json`;

export function readDraft(from: Reader, runId: string, draftId: string): Draft {
  const draft = readStored(from, pathOf(runId, draftId), draftSchema);
  if (!draft)
    throw invalid(`The board's ${pathOf(runId, draftId)} is missing. Restore it, or run \`muster cancel\`.`);
  return draft;
}

/** The draft that holds an unfinished run back. */
export const waitingDraftOf = (from: Reader, run: RunRecord): Draft | undefined =>
  run.draft === undefined || isFinished(run) ? undefined : readDraft(from, run.runId, run.draft);

/** The lead's closing words on its first plan. A report goes without them if the draft cannot be read. */
export function planSummaryOf(from: Reader, { runId, source }: RunRecord): string | undefined {
  try {
    const schema = draftSchema.pick({ summary: true });
    return source === "goal" ? readStored(from, pathOf(runId, "1-plan"), schema)?.summary : undefined;
  } catch (error) {
    if (error instanceof DamagedFile) return undefined;
    throw error;
  }
}

export function updateDraft(
  tx: Writer,
  runId: string,
  draftId: string,
  change: (draft: Draft) => void,
): void {
  const draft = readDraft(tx, runId, draftId);
  change(draft);
  writeStored(tx, pathOf(runId, draftId), draft);
}

/** Starts the run's next draft. */
export function openDraft(
  tx: Transaction,
  runId: string,
  start: Pick<Draft, "kind" | "approved"> & Partial<Pick<Draft, "requests" | "asked" | "edits" | "before">>,
): Draft {
  const drafts = readRun(tx, runId).drafts + 1;
  updateRun(tx, runId, { drafts, draft: `${drafts}-${start.kind}` });
  const stage = start.requests ? "writing" : "ready";
  const blank = { requests: [], asked: [], edits: [], calls: {}, summary: "" };
  const draft: Draft = { ...blank, id: `${drafts}-${start.kind}`, stage, ...start };
  writeStored(tx, pathOf(runId, draft.id), draft);
  tx.emit({ event: "run.drafting", runId, draft: draft.id, message: `${start.kind} opened` });
  return draft;
}
