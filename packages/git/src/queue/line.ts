import {
  atRest,
  type Link,
  narrow,
  type Outcome,
  outcomeOf,
  type Position,
  positionAfter,
  type Step,
  settles,
} from "./steps.ts";

export type Move<S> =
  /** Nothing is ahead of the step, so its verdict counts. Carry it out, then call `retire` or `restart`. */
  | { kind: "retire"; step: S }
  /** Run the step's check, then call `finish`. */
  | { kind: "check"; step: S }
  /** Call `order`, stack its entries, then call `stacked`. */
  | { kind: "stack" }
  | { kind: "wait"; until?: number };

/** The entries to stack on `from.tip`. */
export interface Order<E> {
  from: Position<E>;
  entries: E[];
  version: number;
}

export interface Stacked<E, V> {
  /** The entries before the first link, which do not fit on the tip. */
  clashes: { entry: E; verdict: V }[];
  links: Link<E>[];
}

/**
 * Decides what one ref's queue does, and runs nothing.
 *
 * With more than one job, it takes later steps early, on the outcomes that it assumes for those ahead. Another
 * outcome voids the steps behind. Verdicts count only from the front, so a later pass never vouches for an earlier change.
 */
export class Line<E extends { notBefore: number }, V extends { outcome: Outcome }> {
  readonly #jobs: number;
  readonly #onVoid: (step: Step<E, V>) => void;
  /** In order of arrival, until their fate is settled. */
  readonly #entries = new Set<E>();
  readonly #steps: Step<E, V>[] = [];
  /** A void check keeps its job until it has ended, since it may hold a port. */
  readonly #running = new Set<Step<E, V>>();
  #start = atRest<E>("");
  /** Changes whenever an order that is being stacked may have lost its footing. */
  #version = 0;

  constructor(jobs: number, onVoid: (step: Step<E, V>) => void) {
    this.#jobs = jobs;
    this.#onVoid = onVoid;
  }

  get entries(): ReadonlySet<E> {
    return this.#entries;
  }

  /** Whether an entry waits only because every job is taken. */
  get isBackedUp(): boolean {
    return this.#running.size >= this.#jobs && this.#waiting().length > 0;
  }

  isFirst(step: Step<E, V>): boolean {
    return this.#steps[0] === step;
  }

  /** The entries whose outcomes the step assumes. */
  aheadOf(step: Step<E, V>): E[] {
    return entriesOf(this.#steps.slice(0, this.#steps.indexOf(step)).filter(({ kind }) => kind !== "clash"));
  }

  add(entry: E): void {
    this.#entries.add(entry);
  }

  /** Takes an entry out, and voids what stood on it. False if it was out already. */
  remove(entry: E): boolean {
    if (!this.#entries.delete(entry)) return false;
    const step = this.#steps.find((one) => settles(one) && one.links.some((link) => link.entry === entry));
    if (step && outcomeOf(step) === "passed") this.#void(this.#steps.indexOf(step));
    else if (step?.links.length === 1) this.#void(this.#steps.indexOf(step), 1);
    if (this.#entries.size === 0) {
      this.#void(0);
      this.#start = atRest(this.#start.tip);
    }
    return true;
  }

  next(now: number): Move<Step<E, V>> {
    const [first] = this.#steps;
    if (first?.verdict) return { kind: "retire", step: first };
    if (this.#running.size >= this.#jobs) return { kind: "wait" };
    const from = this.#end();
    if (from.suspects.length > 0) return { kind: "check", step: this.#begin(narrow(from)) };
    const waiting = this.#waiting();
    if (waiting.length === 0) return { kind: "wait" };
    const until = waiting.reduce((soonest, entry) => Math.min(soonest, entry.notBefore), Infinity);
    return until > now ? { kind: "wait", until } : { kind: "stack" };
  }

  /** `tip` is where the ref is now. Undefined if a failure has come first meanwhile. */
  order(tip: string): Order<E> | undefined {
    if (tip !== this.#start.tip) {
      this.restart();
      this.#start = { ...this.#start, tip };
    }
    const from = this.#end();
    return from.suspects.length > 0 ? undefined : { from, entries: this.#waiting(), version: this.#version };
  }

  /** Returns the step to check, unless nothing was stacked or the order is out of date. */
  stacked({ from, version }: Order<E>, { clashes, links }: Stacked<E, V>): Step<E, V> | undefined {
    if (version !== this.#version) return undefined;
    for (const { entry, verdict } of clashes) {
      const link = { entry, parent: from.tip, commit: from.tip };
      if (this.#entries.has(entry)) this.#steps.push({ kind: "clash", from, links: [link], verdict });
    }
    return links.length > 0 && this.#holds(links) ? this.#begin({ kind: "batch", from, links }) : undefined;
  }

  /** The step's check needs its job no longer. */
  release(step: Step<E, V>): void {
    this.#running.delete(step);
  }

  finish(step: Step<E, V>, verdict: V): void {
    this.release(step);
    const at = this.#steps.indexOf(step);
    if (at < 0) return;
    if (verdict.outcome !== outcomeOf(step)) this.#void(at + 1);
    step.verdict = verdict;
  }

  /** The first step's verdict was carried out. Returns the links whose entries that settles, which are then to be removed. */
  retire(step: Step<E, V>): Link<E>[] {
    if (!this.isFirst(step)) return [];
    this.#steps.shift();
    this.#start = positionAfter(step);
    return settles(step) ? step.links.filter((link) => this.#entries.has(link.entry)) : [];
  }

  /** The ref is not where the steps assume. Every entry is stacked again. */
  restart(): void {
    this.#void(0);
    this.#start = { ...this.#start, suspects: [] };
  }

  #begin(step: Step<E, V>): Step<E, V> {
    this.#steps.push(step);
    this.#running.add(step);
    return step;
  }

  #void(from: number, count = Infinity): void {
    this.#version++;
    for (const step of this.#steps.splice(from, count)) this.#onVoid(step);
  }

  /** The position after the last step. Suspects that have lost one of their number are no longer known to fail. */
  #end(): Position<E> {
    const last = this.#steps.at(-1);
    const end = last ? positionAfter(last) : this.#start;
    return this.#holds(end.suspects) ? end : { ...end, suspects: [] };
  }

  #holds(links: Link<E>[]): boolean {
    return links.every((link) => this.#entries.has(link.entry));
  }

  #waiting(): E[] {
    const taken = new Set(entriesOf(this.#steps));
    return [...this.#entries].filter((entry) => !taken.has(entry));
  }
}

function entriesOf<E>(steps: Step<E, { outcome: Outcome }>[]): E[] {
  return steps.filter(settles).flatMap((step) => step.links.map((link) => link.entry));
}
