import type { BoardEvent } from "@muster/board";

/** `waiting` is time in the merge queue before the task's turn. */
export type SpanKind = "work" | "checks" | "waiting" | "landing";
export type ClaimEnd = "completed" | "failed" | "conflict" | "asked" | "cancelled" | "released";

/** One claim of one task. Times are in milliseconds since 1970. */
export interface Span {
  id: number;
  /** Owners who never overlap share a lane, since a run names a new owner for every claim. */
  lane: number;
  taskId: number;
  owner: string;
  /** Absent for a claim from outside the run. */
  attempt?: number;
  start: number;
  /** Each lasts until the next, and the last until `end`. */
  phases: { phase: SpanKind; start: number }[];
  /** The latest tool call or check. */
  step?: string;
  end?: number;
  outcome?: ClaimEnd;
}

const endings = new Map<string, ClaimEnd>([
  ["task.completed", "completed"],
  ["task.failed", "failed"],
  ["task.attempt_failed", "failed"],
  ["review.rejected", "failed"],
  ["task.conflict", "conflict"],
  ["task.waiting", "asked"],
  ["task.cancelled", "cancelled"],
  ["task.deleted", "cancelled"],
  ["task.released", "released"],
]);

function enter(span: Span, phase: SpanKind, start: number): void {
  if (span.phases.at(-1)?.phase !== phase) span.phases.push({ phase, start });
}

/** Folds events into claims. */
export class Timeline {
  readonly spans: Span[] = [];
  /** The time of the latest event about a claim. */
  lastHeard = 0;
  readonly #open = new Map<number, Span>();
  readonly #lastLane = new Map<string, number>();

  /** Returns the spans that the event changed. */
  add(event: BoardEvent): Span[] {
    const time = Date.parse(event.time);
    if (Number.isNaN(time)) return [];
    const changed = this.#apply(event, time);
    if (changed.length > 0 && event.event !== "run.resumed") this.lastHeard = time;
    return changed;
  }

  #apply(event: BoardEvent, time: number): Span[] {
    const { event: name, taskId, tasks } = event;
    // A killed run's claims ended with it, not when the next process found them.
    if (name === "run.resumed") {
      const dead = [...this.#open.values()].filter((span) => span.attempt !== undefined);
      return dead.map((span) => this.#close(span, "released", this.lastHeard));
    }
    if (name === "queue.verifying" && Array.isArray(tasks)) {
      const batch = tasks.flatMap((id) => this.#open.get(id) ?? []);
      for (const span of batch) enter(span, "landing", time);
      return batch;
    }
    if (taskId === undefined) return [];
    const span = this.#open.get(taskId);
    if (name === "task.claimed") {
      const before = span ? [this.#close(span, "released", time)] : [];
      return [...before, this.#claim(taskId, event, time)];
    }
    if (!span) return [];
    const outcome = endings.get(name);
    const last = span.phases.at(-1);
    if (outcome) this.#close(span, outcome, time);
    else if (name === "agent.tool" || name === "review.tool") span.step = event.message;
    else if (name === "review.approved") enter(span, "waiting", time);
    else if (name === "task.checking" || name === "review.started") {
      enter(span, "checks", time);
      span.step = name === "review.started" ? "with the reviewer" : event.message;
    } else if (name === "task.submitted" || (name === "task.output" && event.status === "completed")) {
      enter(span, "waiting", time);
      span.step = undefined;
    } else if (name === "task.rejected") enter(span, "work", time);
    // With no `verify`, the queue does nothing but merge.
    else if (name === "task.landed" && last?.phase === "waiting") last.phase = "landing";
    else return [];
    return [span];
  }

  #claim(taskId: number, { owner = "", attempt }: BoardEvent, start: number): Span {
    const busy = new Set([...this.#open.values()].map(({ lane }) => lane));
    let lane = this.#lastLane.get(owner) ?? 0;
    if (busy.has(lane)) lane = 0;
    while (busy.has(lane)) lane++;
    this.#lastLane.set(owner, lane);
    const span: Span = { id: this.spans.length, lane, taskId, owner, attempt, start, phases: [] };
    enter(span, "work", start);
    this.spans.push(span);
    this.#open.set(taskId, span);
    return span;
  }

  #close(span: Span, outcome: ClaimEnd, end: number): Span {
    this.#open.delete(span.taskId);
    return Object.assign(span, { end, outcome, step: undefined });
  }
}
