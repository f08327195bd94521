import { z } from "zod";

/** Muster's own evidence: a command that it ran, and how that ended. */
export const checkRecordSchema = z.object({
  kind: z.enum(["setup", "run", "accept", "verify", "gate", "from", "edges"]),
  command: z.string(),
  ok: z.boolean(),
  exitCode: z.number().nullable(),
  /** Why the test reports decided as they did. */
  note: z.string().optional(),
  durationMs: z.number(),
  /** Relative to the run's folder. */
  log: z.string(),
});
export type CheckRecord = z.output<typeof checkRecordSchema>;
