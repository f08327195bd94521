import type { ImportGraph } from "../imports/graph.ts";
import { componentsOf, distinct, reversed } from "./components.ts";
import { type Unit, unitsOf } from "./waits.ts";

export interface OrderedPart {
  files: string[];
  /** Indexes of the earlier parts that it waits for. */
  after: number[];
  largeCycle: boolean;
}

interface Placed extends Unit {
  index: number;
  /** Units with no path between them, in either direction, are in different families. */
  family: number;
}

/**
 * Cuts `files` into parts, each after those that it imports. A cycle is a part of its own. Other files
 * share one only with files of the same depth, so that batching can make no cycle.
 */
export function orderFiles(
  files: readonly string[],
  graph: ImportGraph,
  { batch, largestCycle }: { batch: number; largestCycle: number },
): OrderedPart[] {
  const parts: OrderedPart[] = [];
  const partOf = new Map<number, number>();
  function afterOf(units: readonly Unit[]): number[] {
    const after: number[] = [];
    for (const { waits } of units) for (const unit of waits) after.push(partOf.get(unit) ?? 0);
    return distinct(after);
  }
  function add(units: readonly Placed[], largeCycle = false): void {
    for (const { index } of units) partOf.set(index, parts.length);
    parts.push({ files: units.flatMap((unit) => unit.files).sort(), after: afterOf(units), largeCycle });
  }

  const size = Math.max(1, batch);
  for (const level of levelsOf(unitsOf([...new Set(files)].sort(), graph))) {
    for (const unit of level) if (unit.files.length > 1) add([unit], unit.files.length > largestCycle);
    // Neighbours in this order wait for the same parts, or are awaited by the same files.
    const single = level
      .filter((unit) => unit.files.length === 1)
      .map((unit) => ({ ...unit, after: afterOf([unit]) }))
      .sort((a, b) => a.family - b.family || byLatest(a.after, b.after));
    for (let start = 0; start < single.length; start += size) add(single.slice(start, start + size));
  }
  return parts;
}

/** Units by their longest path to a leaf. Within a level, those that one file imports are adjacent. */
function levelsOf(units: readonly Unit[]): Placed[][] {
  const waits = units.map((unit) => unit.waits);
  const awaitedBy = reversed(waits);
  const linked = waits.map((targets, unit) => [...targets, ...(awaitedBy[unit] ?? [])]);
  const families = componentsOf(linked).of;
  const tops = [...units.keys()].filter((unit) => awaitedBy[unit]?.length === 0);
  const depths = new Int32Array(units.length);
  const levels: Placed[][] = [];
  for (const index of componentsOf(waits, tops).members.flat()) {
    const unit = units[index];
    if (!unit) continue;
    const depth = unit.waits.reduce((most, other) => Math.max(most, 1 + (depths[other] ?? 0)), 0);
    depths[index] = depth;
    // Files with no ties go last and together, where they hold up nobody.
    const family = linked[index]?.length ? (families[index] ?? 0) : units.length;
    levels[depth] ??= [];
    levels[depth].push({ ...unit, index, family });
  }
  return levels;
}

function byLatest(a: readonly number[], b: readonly number[]): number {
  for (let back = 1; back <= Math.min(a.length, b.length); back++) {
    const difference = (a.at(-back) ?? 0) - (b.at(-back) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}
