import { readLines } from "@muster/host";
import { isRecord } from "./lenient.ts";

export interface NewEvent {
  event: string;
  runId?: string;
  taskId?: number;
  owner?: string;
  attempt?: number;
  message?: string;
  [field: string]: unknown;
}

export interface BoardEvent extends NewEvent {
  /** ISO 8601. */
  time: string;
}

export type EventFormatter = (event: NewEvent) => string;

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
