// Finds what an edit carries over unchanged: runs of tokens, which never cut through a pair of brackets.
import { depthChange, isContent, type Token } from "./tokens.ts";

export interface Run {
  b: number;
  a: number;
  length: number;
}

/** A token, or a bracket with all that it encloses. */
interface Unit {
  /** Absent for a closing bracket, which is carried only with its opening one. */
  key: string | undefined;
  length: number;
  content: boolean;
  /** It joins two things, so it neither starts nor ends a run. */
  joins: boolean;
}

/** Bounds the search. What it leaves unfound counts as changed, so the edit stands alone. */
const MOST_STEPS = 400_000;
const MOST_TOKENS = 4000;

const JOINERS = new Set([",", ".", ";", ":", "=", "/"]);

/** The unit that starts at each token. */
function unitsOf(tokens: readonly Token[]): Unit[] {
  const units: Unit[] = [];
  const open: number[] = [];
  for (const [i, token] of tokens.entries()) {
    const change = depthChange(token);
    const start = change < 0 ? open.pop() : undefined;
    if (change > 0) open.push(i);
    const key = start === undefined ? token.key : undefined;
    units.push({ key, length: 1, content: isContent(token), joins: JOINERS.has(token.key) });
    if (start === undefined) continue;
    let inside = tokens[start]?.key ?? "";
    for (let at = start + 1; at < i; at += units[at]?.length ?? 1) inside += `\n${units[at]?.key}`;
    const content = i > start + 1 || token.key !== ")";
    units[start] = { key: `${inside}\n${token.key}`, length: i + 1 - start, content, joins: false };
  }
  return units;
}

const outermost = (units: Unit[]) => {
  const found: Unit[] = [];
  for (let at = 0, unit = units[0]; unit; at += unit.length, unit = units[at]) found.push(unit);
  return found;
};

/** How many tokens the two share at their start, and then at their end. */
function commonEnds(before: Unit[], after: Unit[]): [number, number] {
  const most = Math.min(before.length, after.length);
  let [first, last, head, tail] = [0, 0, 0, 0];
  for (; first < most && before[first]?.key === after[first]?.key; first++)
    head += before[first]?.length ?? 0;
  for (; first + last < most && before.at(-1 - last)?.key === after.at(-1 - last)?.key; last++)
    tail += before.at(-1 - last)?.length ?? 0;
  return [head, tail];
}

/** Longest first, wherever they moved to. The result is in the old text's order. */
export function carriedRuns(before: readonly Token[], after: readonly Token[]): Run[] {
  if (before.length > MOST_TOKENS || after.length > MOST_TOKENS) return [];
  const [old, now] = [unitsOf(before), unitsOf(after)];
  const [head, tail] = commonEnds(outermost(old), outermost(now));
  const runs: Run[] = [];
  const take = (run: Run) => {
    if (run.length > 0) runs.push(run);
    for (const [units, start] of [[old, run.b] as const, [now, run.a] as const]) {
      for (let i = 0; i < start + run.length; i++) {
        const unit = units[i];
        if (unit && i + unit.length > start) unit.key = undefined;
      }
    }
  };
  take({ b: 0, a: 0, length: head });
  take({ b: old.length - tail, a: now.length - tail, length: tail });

  const places = new Map<string | undefined, number[]>();
  for (const [a, { key, joins }] of now.entries()) {
    if (key !== undefined && !joins) places.get(key)?.push(a) ?? places.set(key, [a]);
  }
  let steps = 0;
  const lengthAt = (b: number, a: number) => {
    let [length, content] = [0, false];
    for (
      let at = 0, unit = old[b];
      unit?.key !== undefined && unit.key === now[a + at]?.key;
      unit = old[b + at]
    ) {
      at += unit.length;
      content ||= unit.content;
      if (content && !unit.joins) length = at;
      steps++;
    }
    return length;
  };
  while (steps < MOST_STEPS) {
    let best = { b: 0, a: 0, length: 0 };
    for (let b = head; b < old.length - tail && steps++ < MOST_STEPS; b++) {
      for (const a of places.get(old[b]?.key) ?? []) {
        const length = lengthAt(b, a);
        if (length > best.length) best = { b, a, length };
      }
    }
    if (best.length === 0) break;
    take(best);
  }
  return runs.sort((x, y) => x.b - y.b);
}
