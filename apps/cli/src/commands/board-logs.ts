import type { BoardEvent } from "@muster/board";
import { invalid } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../context.ts";
import { formatEvent } from "../views/event-line.ts";
import { idsFrom } from "./board-fields.ts";

interface LogOptions {
  follow?: boolean;
  task?: string[];
  owner?: string;
  event?: string[];
  since?: string;
  until?: string;
  conversation?: string | true;
}

const unitSeconds: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

function parseTime(text: string): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)\s*([smhd])$/.exec(text.trim()) ?? [];
  if (count) return Date.now() - Number(count) * (unitSeconds[unit] ?? 0) * 1000;
  // A date alone would be read as UTC, unlike a date with a time.
  const time = /^\d{4}-\d\d-\d\d/.test(text)
    ? Date.parse(text.length === 10 ? `${text}T00:00` : text)
    : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw invalid(`${JSON.stringify(text)} is not a time. Give one like 2030-01-31T09:00, or an age like 10m.`);
}

function filterOf(options: LogOptions): (event: BoardEvent) => boolean {
  const ids = new Set<unknown>(idsFrom(options.task));
  const names = options.event
    ?.flatMap((text) => text.split(","))
    .map((name) => name.trim().replace(/\.\*?$/, ""));
  const since = options.since === undefined ? 0 : parseTime(options.since);
  const until = options.until === undefined ? Number.POSITIVE_INFINITY : parseTime(options.until);
  return ({ event, taskId, owner, time }) =>
    (ids.size === 0 || ids.has(taskId)) &&
    (options.owner === undefined || owner === options.owner) &&
    (names?.some((name) => event === name || event.startsWith(`${name}.`)) ?? true) &&
    !(Date.parse(time) < since || Date.parse(time) > until);
}

function speakerOf({ conversation, task = [], ...others }: LogOptions): number | "lead" {
  const filter = ["follow", "owner", "event", "since", "until"].find((name) => name in others);
  if (filter) throw invalid(`--${filter} applies to events, not to a conversation. Leave it out.`);
  if (conversation === "lead" && task.length === 0) return "lead";
  const [id, ...more] = idsFrom(typeof conversation === "string" ? [conversation, ...task] : task) ?? [];
  if (id === undefined || more.length > 0) throw invalid("Name one task: muster logs --conversation 3");
  return id;
}

export async function logs(command: Command): Promise<void> {
  const context = contextOf(command);
  const { board, json } = context;
  const options = command.opts<LogOptions>();
  if (options.conversation !== undefined)
    return (await import("./run-conversation.ts")).showConversation(context, speakerOf(options));
  const wanted = filterOf(options);
  const show = (events: BoardEvent[]) => {
    const lines = events
      .filter(wanted)
      .map((event) => `${json ? JSON.stringify(event) : formatEvent(event)}\n`);
    if (lines.length > 0) process.stdout.write(lines.join(""));
  };
  const { events, offset } = board.events();
  show(events);
  if (!options.follow) return;

  const { flush, stop } = board.follow(offset, show);
  process.stdout.once("error", stop);
  if (options.until === undefined) return;
  const end = parseTime(options.until);
  const clock = setInterval(() => {
    if (Date.now() <= end) return;
    flush();
    stop();
  }, 250);
  clock.unref();
}
