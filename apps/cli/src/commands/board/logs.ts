import { type BoardEvent, listIds } from "@muster/board";
import { clip, invalid } from "@muster/host";
import type { Command } from "commander";
import { type Context, contextOf } from "../../invocation/context.ts";
import { formatEvent } from "../../views/event-line.ts";
import { idsFrom } from "./fields.ts";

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

const eventNames = ({ event }: LogOptions) =>
  event?.flatMap((text) => text.split(",")).map((name) => name.trim().replace(/\.\*?$/, ""));

const isNamed = (event: string, name: string) => event === name || event.startsWith(`${name}.`);

function filterOf(options: LogOptions): (event: BoardEvent) => boolean {
  const ids = new Set<unknown>(idsFrom(options.task));
  const names = eventNames(options);
  const since = options.since === undefined ? 0 : parseTime(options.since);
  const until = options.until === undefined ? Number.POSITIVE_INFINITY : parseTime(options.until);
  return ({ event, taskId, owner, time }) =>
    (ids.size === 0 || ids.has(taskId)) &&
    (options.owner === undefined || owner === options.owner) &&
    (names?.some((name) => isNamed(event, name)) ?? true) &&
    !(Date.parse(time) < since || Date.parse(time) > until);
}

/** Silence must not pass for "nothing happened" when a filter names nothing. */
function checkFilters({ board, warn }: Context, options: LogOptions, events: readonly BoardEvent[]): void {
  const { follow, owner, task, event, since, until } = options;
  const ids = idsFrom(task);
  const unknown = ids.filter((id) => !events.some(({ taskId }) => taskId === id) && !board.find(id));
  const noTask = `There is no task ${listIds(unknown)}. \`muster list\` shows the ids.`;
  if (unknown.length > 0 && unknown.length === ids.length && !follow) throw invalid(noTask);
  const logged = (key: "owner" | "event") => [...new Set(events.flatMap((one) => one[key] ?? []))];
  const noSuch = (key: "owner" | "event", name: string) =>
    `The log has no ${key} "${name}". It has: ${clip(logged(key).join(", "), 400) || "none yet"}.`;
  const faults = [
    ...(unknown.length > 0 ? [noTask] : []),
    ...(owner === undefined || logged("owner").includes(owner) ? [] : [noSuch("owner", owner)]),
    ...(eventNames(options) ?? [])
      .filter((name) => !events.some((one) => isNamed(one.event, name)))
      .map((name) => noSuch("event", name)),
  ];
  for (const fault of faults) warn(fault);
  const filtered = [owner, task, event, since, until].some((filter) => filter !== undefined);
  if (filtered && !follow && faults.length === 0 && !events.some(filterOf(options)))
    warn("No event matches these filters.");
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
    return (await import("./conversation.ts")).showConversation(context, speakerOf(options));
  const wanted = filterOf(options);
  const show = (events: BoardEvent[]) => {
    const lines = events
      .filter(wanted)
      .map((event) => `${json ? JSON.stringify(event) : formatEvent(event)}\n`);
    if (lines.length > 0) process.stdout.write(lines.join(""));
  };
  const { events, offset } = board.events();
  checkFilters(context, options, events);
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
