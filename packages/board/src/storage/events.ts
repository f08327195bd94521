import { readLines } from "@muster/host";
import { isRecord } from "../parsing/lenient.ts";

/** Each event's code, with the fields that it must carry. The layers above add theirs by declaration merging. */
export interface EventFields {
  "task.created": unknown;
  "task.updated": { fields: string[] };
  "task.deleted": unknown;
  "task.claimed": unknown;
  /** `withRun`: the whole run stopped. */
  "task.released": { withRun?: boolean };
  "task.reopened": unknown;
  "task.unblocked": { by?: number };
  "task.completed": { commit?: string };
  "task.failed": unknown;
  "task.waiting": unknown;
  "task.cancelled": unknown;
}
export type EventCode = keyof EventFields;

export interface EventDetails {
  runId?: string;
  taskId?: number;
  owner?: string;
  subject?: string;
  attempt?: number;
  message?: string;
}

export type NewEvent = { [C in EventCode]: { event: C } & EventDetails & EventFields[C] }[EventCode];

/** An event as it is read back. Another Muster may have written it, so its code can be any. */
export interface BoardEvent extends EventDetails {
  event: string;
  /** ISO 8601. */
  time: string;
  [field: string]: unknown;
}

/** Makes a test for these codes. */
export function anyEvent(...codes: EventCode[]): (event: { event: string }) => boolean {
  const known = new Set<string>(codes);
  return ({ event }) => known.has(event);
}

export const changesTask = anyEvent(
  ...([
    "task.created",
    "task.updated",
    "task.deleted",
    "task.claimed",
    "task.released",
    "task.reopened",
  ] as const),
  ...(["task.unblocked", "task.completed", "task.failed", "task.waiting", "task.cancelled"] as const),
);

export type EventLine = { event: EventCode } & EventDetails;
export type EventFormatter = (event: EventLine) => string;

/** Pino makes each line and the journal appends it, which is how an event is written exactly once. */
export async function loadEventFormatter(): Promise<EventFormatter> {
  const { default: pino } = await import("pino");
  let line = "";
  const write = (text: string) => {
    line = text.trimEnd();
  };
  const logger = pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, { write });
  return (event) => {
    logger.info({ ...event, time: undefined, level: undefined });
    return line;
  };
}

const isEvent = (value: unknown): value is BoardEvent =>
  isRecord(value) && typeof value.event === "string" && typeof value.time === "string";

function parseEvent(line: string): BoardEvent | [] {
  try {
    const value: unknown = JSON.parse(line);
    return isEvent(value) ? value : [];
  } catch {
    // A damaged line must not hide the ones after it.
    return [];
  }
}

export function readEvents(path: string, from: number): { events: BoardEvent[]; offset: number } {
  const { lines, offset } = readLines(path, from);
  return { events: lines.flatMap(parseEvent), offset };
}
