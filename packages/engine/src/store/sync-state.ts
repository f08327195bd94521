import { z } from "zod";
import { type Reader, readStored, type Writer, writeStored } from "./stored.ts";

const requestSchema = z.object({ id: z.string(), ref: z.string(), onto: z.string() });
export type SyncRequest = z.output<typeof requestSchema>;

/** A landed commit that is left out of the new history. */
const droppedSchema = z.object({
  commit: z.string(),
  subject: z.string(),
  tasks: z.array(z.number()),
  reason: z.string(),
  /** Dropped commits that must land again first, though the task graph does not say so. */
  after: z.array(z.string()).optional(),
});
export type Dropped = z.output<typeof droppedSchema>;

/** A verified sync. Once this is on the board it is carried through, by whichever process comes next. */
const moveSchema = z.object({
  request: requestSchema,
  /** The branch comes first, then the side refs of atomic groups. */
  refs: z.array(z.object({ ref: z.string(), from: z.string(), to: z.string(), keep: z.string() })),
  /** Each replayed commit's successor, or null if the new base has its change already. */
  rewritten: z.record(z.string(), z.string().nullable()),
  dropped: z.array(droppedSchema),
  /** Edits by task id, for the tasks that land again and need no fresh start. */
  edits: z.record(z.string(), z.string()),
  newFiles: z.array(z.object({ fanOut: z.number(), batches: z.array(z.array(z.string())) })),
  sharedBase: z.string(),
});
export type Move = z.output<typeof moveSchema>;

const resultSchema = z.object({
  base: z.string(),
  tip: z.string().optional(),
  /** The ref that holds the branch as it was. */
  oldTipRef: z.string().optional(),
  kept: z.number(),
  newTasks: z.array(z.object({ id: z.number(), subject: z.string(), reason: z.string() })),
});
export type SyncResult = z.output<typeof resultSchema>;

const stateSchema = z.object({
  request: requestSchema.optional(),
  move: moveSchema.optional(),
  last: z
    .object({ id: z.string(), result: resultSchema.optional(), refusal: z.string().optional() })
    .optional(),
  count: z.number().default(0),
  /** The newest commit that all the run's bases hold. */
  sharedBase: z.string().optional(),
  /** For each task that a sync made as a copy, the first of its line. */
  originals: z.record(z.string(), z.number()).default({}),
  /** Completed tasks whose work is now a copy's. A later sync must not do them a second time. */
  superseded: z.array(z.number()).default([]),
});
export type SyncState = z.output<typeof stateSchema>;

const pathOf = (runId: string) => `runs/${runId}/sync.json`;

export const readSync = (from: Reader, runId: string): SyncState =>
  readStored(from, pathOf(runId), stateSchema) ?? stateSchema.parse({});

export const updateSync = (tx: Writer, runId: string, fields: Partial<SyncState>): void =>
  writeStored(tx, pathOf(runId), { ...readSync(tx, runId), ...fields });

/** Ends a request, and leaves a newer one waiting. */
export function answerRequest(tx: Writer, runId: string, last: NonNullable<SyncState["last"]>): void {
  const { request } = readSync(tx, runId);
  updateSync(tx, runId, { request: request?.id === last.id ? undefined : request, move: undefined, last });
}
