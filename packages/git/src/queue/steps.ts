// Batching, bisecting and rechecking, as a sequence of steps. Each step's outcome decides the next.

/** An entry as a commit on top of the entries before it. */
export interface Link<E> {
  entry: E;
  parent: string;
  commit: string;
}

/** `broke` is a check that threw, and so says nothing about the tree. */
export type Outcome = "passed" | "failed" | "broke";

/** Where the queue stands between two steps. */
export interface Position<E> {
  tip: string;
  /** They stand on the tip, and the last of them is known to fail. */
  suspects: Link<E>[];
  /** How many of the failed batch have passed since. */
  cleared: number;
  batchLimit: number;
  failedLast: boolean;
}

export interface Step<E, V extends { outcome: Outcome }> {
  /** A `clash` is an entry that conflicts with the tip, or adds nothing to it. It has its verdict from the start. */
  kind: "batch" | "half" | "recheck" | "clash";
  from: Position<E>;
  links: Link<E>[];
  verdict?: V;
}

type AnyStep<E> = Step<E, { outcome: Outcome }>;

export const atRest = <E>(tip: string): Position<E> => ({
  tip,
  suspects: [],
  cleared: 0,
  batchLimit: Number.POSITIVE_INFINITY,
  failedLast: false,
});

/** The step's outcome, or the one that is assumed until it is known. */
export const outcomeOf = <E>({ kind, verdict }: AnyStep<E>): Outcome =>
  verdict?.outcome ?? (kind === "recheck" ? "failed" : "passed");

/** False for a failure that still has to be narrowed down or confirmed. */
export const settles = <E>(step: AnyStep<E>): boolean =>
  outcomeOf(step) !== "failed" || step.kind === "recheck" || step.kind === "clash";

export const commitOf = <E>({ links, from }: AnyStep<E>): string => links.at(-1)?.commit ?? from.tip;

export function positionAfter<E>(step: AnyStep<E>): Position<E> {
  const { kind, from, links } = step;
  const outcome = outcomeOf(step);
  const next = { ...from, tip: outcome === "passed" ? commitOf(step) : from.tip, suspects: [] };
  if (kind === "clash" || outcome === "broke") return next;
  if (kind === "recheck") {
    // Where failures are dense, bisecting large batches costs more than it saves.
    const batchLimit = from.failedLast ? Math.max(1, from.cleared) : from.batchLimit;
    return { ...next, batchLimit, failedLast: true };
  }
  if (outcome === "failed") return { ...next, suspects: links, cleared: kind === "batch" ? 0 : from.cleared };
  if (kind === "batch") return { ...next, batchLimit: from.batchLimit * 2, failedLast: false };
  return { ...next, suspects: from.suspects.slice(links.length), cleared: from.cleared + links.length };
}

/** The next step of the search among a position's suspects. */
export function narrow<E>(from: Position<E>): Step<E, never> {
  const { suspects } = from;
  return suspects.length > 1
    ? { kind: "half", from, links: suspects.slice(0, suspects.length >> 1) }
    : { kind: "recheck", from, links: suspects };
}
