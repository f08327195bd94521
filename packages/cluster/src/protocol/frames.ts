import type { JobKind } from "@muster/engine";
import { z } from "zod";

/** Raised with any change to the frames or the calls that comes without a new release. */
const PROTOCOL = 2;

export const versionOf = (release: string): string => `${release} (protocol ${PROTOCOL})`;

/** Each version has queues of its own, so no worker is ever handed a job that it would misread. */
export const queueOf = (kind: JobKind, version: string) => ({
  name: `${kind}-${version.replace(/[^\w.]+/g, "-")}`,
  prefix: "muster",
});

/** A job only asks for a worker. What to do is settled when one calls, so Redis never holds a task. */
export const jobSchema = z.object({ coordinator: z.string() });
export type JobData = z.output<typeof jobSchema>;

/** Redis drops a subscriber that falls megabytes behind, so longer texts travel in pieces of this size. */
export const PIECE = 512 * 1024;

export const workerNameSchema = z.string().regex(/^[\w.-]{1,80}$/);

/** A delivery is one worker's turn at one job. */
const ofDelivery = { job: z.string(), delivery: z.string(), from: z.string() };

export const frameSchema = z.discriminatedUnion("type", [
  // These two must keep their form in every version, or a mismatch could not be named.
  z.object({ type: z.literal("roll-call"), from: z.string(), name: z.string(), version: z.string() }),
  z.object({
    type: z.literal("present"),
    from: z.string(),
    name: z.string(),
    version: z.string(),
    slots: z.number(),
  }),

  /** Sent again until it is answered. Every call below `settled` has been. */
  z.object({
    type: z.literal("call"),
    ...ofDelivery,
    worker: workerNameSchema,
    seq: z.int(),
    settled: z.int(),
    body: z.discriminatedUnion("kind", [
      /** The start of a long request. */
      z.object({ kind: z.literal("piece"), id: z.int(), text: z.string() }),
      z.object({ kind: z.literal("request"), id: z.int(), text: z.string() }),
      /** Asks for the next piece of a long answer. */
      z.object({ kind: z.literal("more"), id: z.int() }),
    ]),
  }),
  z.object({ type: z.literal("alive"), ...ofDelivery }),

  z.object({
    type: z.literal("reply"),
    delivery: z.string(),
    seq: z.int(),
    text: z.string(),
    more: z.boolean(),
  }),
  /** End the work, and save what there is. */
  z.object({ type: z.literal("stop"), delivery: z.string() }),
  /** Nothing more is accepted from this delivery. */
  z.object({ type: z.literal("revoked"), delivery: z.string() }),
]);
export type Frame = z.output<typeof frameSchema>;
export type FrameOf<Type extends Frame["type"]> = Extract<Frame, { type: Type }>;
