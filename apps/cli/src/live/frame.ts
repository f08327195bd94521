import { formatCost, type Gauges } from "@muster/engine";
import { type CommandNote, clip, oneLine } from "@muster/host";
import truncate from "cli-truncate";
import stringWidth from "string-width";
import { type Activity, type TaskActivity, timeLeft } from "./activity.ts";
import type { Paint, Tone } from "./paint.ts";

export interface Scene {
  activity: Activity;
  gauges?: Omit<Gauges, "tasks" | "status">;
  /** Those that take long, longest first. */
  checks?: readonly CommandNote[];
  now: number;
  width: number;
  height: number;
  paint: Paint;
}

const MOST_STUCK = 4;
const MOST_CHECKS = 4;

/** cli-truncate can keep a wide character that straddles the limit, so its result is measured. */
function cut(text: string, width: number): string {
  for (let limit = width; limit > 0; limit--) {
    const shorter = truncate(text, limit);
    if (stringWidth(shorter) <= width) return shorter;
  }
  return "";
}

/** Anyone's text, made safe and cut to `width` columns. */
const fit = (text: string, width: number) => cut(oneLine(clip(text, 4 * width + 1)), width);
const pad = (text: string, width: number) => text + " ".repeat(Math.max(0, width - stringWidth(text)));
const cell = (text: string, width: number) => pad(fit(text, width), width);
const widest = (texts: readonly string[]) => Math.max(0, ...texts.map((text) => stringWidth(text)));

function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const two = (n: number) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}:${two(seconds)}`
    : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

function roughly(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 55_000) return `${Math.max(1, Math.ceil(ms / 5000)) * 5} s`;
  return minutes < 90 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

function costOf({ gauges, paint }: Scene): string | undefined {
  const { costUsd, budgetUsd } = gauges ?? {};
  if (budgetUsd === undefined) return costUsd === undefined ? undefined : formatCost(costUsd);
  const text = `${formatCost(costUsd ?? 0)} of ${formatCost(budgetUsd)}`;
  return (costUsd ?? 0) >= 0.8 * budgetUsd ? paint("yellow", text) : text;
}

function progressLine(scene: Scene, tasks: readonly TaskActivity[]): string {
  const { activity, gauges, now, width, paint } = scene;
  const done = tasks.filter(({ status }) => status === "completed").length;
  const active = tasks.filter(({ status }) => status === "in_progress").length;
  const left = gauges && timeLeft(activity, gauges, now);
  const facts = [
    tasks.length > 0 && paint("bold", `${done}/${tasks.length} done`),
    gauges && clock(now - gauges.clockStart),
    left !== undefined && `~${roughly(left)} left`,
    costOf(scene),
  ]
    .filter(Boolean)
    .join(paint("dim", " · "));
  const size = Math.min(Math.floor(width * 0.3), width - stringWidth(facts) - 1);
  if (tasks.length === 0 || size < 5) return facts;
  const full = Math.floor((size * done) / tasks.length);
  const busy = Math.ceil((size * (done + active)) / tasks.length) - full;
  const bar = paint("green", "━".repeat(full)) + paint("cyan", "─".repeat(busy));
  return `${bar}${paint("dim", "┈".repeat(size - full - busy))} ${facts}`;
}

function countsLine({ paint }: Scene, tasks: readonly TaskActivity[]): string {
  const count = (what: string, tone: Tone, holds: (task: TaskActivity) => boolean) => {
    const n = tasks.filter(holds).length;
    return n > 0 ? [paint(tone, `${n} ${what}`)] : [];
  };
  return [
    ...count("working", "cyan", ({ status, queue }) => status === "in_progress" && !queue),
    ...count("landing", "green", ({ status, queue }) => status === "in_progress" && queue !== undefined),
    ...count("failed", "red", ({ status }) => status === "failed"),
    ...count("asking", "yellow", ({ status }) => status === "waiting_confirmation"),
    ...count("pending", "dim", ({ status }) => status === "pending"),
  ].join(paint("dim", " · "));
}

function ownerLines({ now, width, paint }: Scene, working: readonly TaskActivity[], room: number): string[] {
  const shown = working.length > room ? working.slice(0, Math.max(0, room - 1)) : working;
  const ages = shown.map(({ claimedAt }) => (claimedAt === undefined ? "" : clock(now - claimedAt)));
  const idWidth = widest(shown.map(({ id }) => `#${id}`));
  const titles = shown.map(({ id, subject }) => fit(`${pad(`#${id}`, idWidth)} ${subject}`, width));
  const ownerWidth = Math.min(widest(shown.map(({ owner }) => fit(owner, 16))), Math.floor(width / 4));
  const ageWidth = widest(ages);
  const rest = width - ownerWidth - ageWidth - 7;
  const steps = shown.map(({ attempt, step }) => (attempt > 1 ? `(attempt ${attempt}) ${step}` : step));
  const titleWidth = steps.some(Boolean) ? Math.min(widest(titles), Math.ceil(rest * 0.55)) : rest;
  const lines = shown.map(({ owner, attempt }, at) => {
    const step = paint(attempt > 1 ? "yellow" : "dim", fit(steps[at] ?? "", rest - titleWidth));
    const age = paint("dim", (ages[at] ?? "").padStart(ageWidth));
    return `  ${paint("cyan", cell(owner, ownerWidth))} ${age}  ${cell(titles[at] ?? "", titleWidth)}  ${step}`.trimEnd();
  });
  const hidden = working.length - shown.length;
  return hidden > 0 && room > 0 ? [...lines, paint("dim", `  … and ${hidden} more at work`)] : lines;
}

function stuckLines({ width, paint }: Scene, tasks: readonly TaskActivity[], room: number): string[] {
  const asking = tasks.filter(({ status }) => status === "waiting_confirmation");
  const stuck = [...asking, ...tasks.filter(({ status }) => status === "failed")];
  return stuck.slice(0, room).map(({ id, subject, status, step }) => {
    const label = status === "failed" ? paint("red", "Failed") : paint("yellow", "Asking");
    return `${label} #${id} ${fit(subject, Math.floor(width / 3))}: ${fit(step, width)}`;
  });
}

function checkLines({ checks = [], width, paint }: Scene, room: number): string[] {
  return checks.slice(0, room).map(({ label, elapsedMs, lastLine }) => {
    const head = `${fit(label, Math.floor(width / 2))} ${clock(elapsedMs)}`;
    return `${head}  ${paint("dim", fit(lastLine || "no output", width))}`;
  });
}

function queueLines({ paint }: Scene, held: readonly TaskActivity[]): string[] {
  const parts = ["verifying", "waiting"].flatMap((stage) => {
    const ids = held.filter(({ queue }) => queue === stage).map(({ id }) => `#${id}`);
    const more = ids.length > 5 ? ` +${ids.length - 5}` : "";
    return ids.length > 0 ? `${stage} ${ids.slice(0, 5).join(" ")}${more}` : [];
  });
  return parts.length > 0 ? [`${paint("green", "Merge queue")} ${parts.join(paint("dim", " · "))}`] : [];
}

/** The live view as lines, never wider or taller than the scene. The progress line is the last to go. */
export function renderFrame(scene: Scene): string[] {
  const { activity, gauges, width, height, paint } = scene;
  const tasks = [...activity.tasks.values()].filter(({ status }) => status !== "cancelled");
  const held = tasks.filter(({ status }) => status === "in_progress");
  // The oldest claims come first: they are the likeliest to be stuck, and the order holds still.
  const working = held.filter(({ queue }) => !queue).sort((a, b) => (a.claimedAt ?? 0) - (b.claimedAt ?? 0));
  const goal = gauges ? `── ${fit(gauges.goal, width - 6)} ` : "";
  const head = [
    paint("dim", goal + "─".repeat(Math.max(0, width - stringWidth(goal)))),
    fit(activity.phase ?? "", width),
  ].filter(Boolean);
  const foot = [...queueLines(scene, held), countsLine(scene, tasks), progressLine(scene, tasks)].filter(
    Boolean,
  );
  const room = Math.max(0, height - head.length - foot.length);
  const stuck = stuckLines(scene, tasks, Math.min(MOST_STUCK, Math.floor(room / 3)));
  const checks = checkLines(scene, Math.min(MOST_CHECKS, Math.ceil(room / 3)));
  return [
    ...head,
    ...ownerLines(scene, working, room - stuck.length - checks.length),
    ...checks,
    ...stuck,
    ...foot,
  ]
    .slice(-Math.max(1, height))
    .map((line) => cut(line, width));
}
