import type { ImportGraph } from "../imports/graph.ts";
import { componentsOf, condense, distinct, type Edges } from "./components.ts";

/** Bounds the steps, and so the memory, that following imports through other files may take. */
const MOST_STEPS = 10_000_000;
/** Each wait ends up in a task's file, so those through other files are bounded as well. */
const MOST_INDIRECT_WAITS = 200_000;

/** A file, or a cycle of files that import each other directly. */
export interface Unit {
  files: string[];
  /** Indexes of other units. They form no cycle. */
  waits: number[];
}

export function unitsOf(files: readonly string[], graph: ImportGraph): Unit[] {
  const { inside, outside } = numbered(files, graph);
  const cycles = componentsOf(inside.map((imports) => imports.chosen));
  const direct = condense(
    inside.map((imports) => imports.chosen),
    cycles,
  );
  const between = outside.map((imports) => imports.others);
  const passages = componentsOf(between);
  const reach = reachOf(
    passages.members.map((nodes) =>
      distinct(nodes.flatMap((node) => outside[node]?.chosen ?? []).map((file) => cycles.of[file] ?? 0)),
    ),
    condense(between, passages),
  );
  const importers = reach.map(() => new Set<number>());
  for (const [file, { others }] of inside.entries())
    for (const other of others) importers[passages.of[other] ?? 0]?.add(cycles.of[file] ?? 0);
  const all = withIndirect(direct, importers, reach);

  // Files that reach each other only by way of others have no right order, so they run side by side.
  const tangle = componentsOf(all).of;
  return cycles.members.map((members, unit) => ({
    files: members.flatMap((file) => files[file] ?? []),
    waits: distinct([
      ...(direct[unit] ?? []),
      ...(all[unit] ?? []).filter((other) => tangle[other] !== tangle[unit]),
    ]),
  }));
}

/** The imports of the chosen files and of the others that they reach, as indexes into each list. */
function numbered(files: readonly string[], graph: ImportGraph) {
  const chosenAt = new Map(files.map((file, index) => [file, index]));
  const otherAt = new Map<string, number>();
  function importsOf(file: string) {
    const [chosen, others]: [number[], number[]] = [[], []];
    for (const path of (graph.get(file) ?? []).toSorted()) {
      const index = chosenAt.get(path);
      if (index !== undefined) chosen.push(index);
      else if (graph.has(path)) {
        if (!otherAt.has(path)) otherAt.set(path, otherAt.size);
        others.push(otherAt.get(path) ?? 0);
      }
    }
    return { chosen, others };
  }
  const inside = files.map(importsOf);
  // The iterator also visits the keys that are added on the way.
  return { inside, outside: Array.from(otherAt.keys(), importsOf) };
}

/** The units that each passage leads to. One that leads to too many passes none of them on. */
function reachOf(own: Edges, onward: Edges): Edges {
  const largest = MOST_STEPS / onward.reduce((sum, next) => sum + next.length, 1);
  const reach: (readonly number[])[] = [];
  const seenBy: number[] = [];
  for (const [passage, next] of onward.entries()) {
    const further = next.map((other) => reach[other] ?? []).filter(({ length }) => length <= largest);
    const units: number[] = [];
    for (const some of [own[passage] ?? [], ...further])
      for (const unit of some) {
        if (seenBy[unit] !== passage) units.push(unit);
        seenBy[unit] = passage;
      }
    reach.push(units);
  }
  return reach;
}

/** Adds the waits through each passage, the narrowest first, so that only the widest hubs are left out. */
function withIndirect(direct: Edges, importers: readonly ReadonlySet<number>[], reach: Edges): Edges {
  const waits = direct.map((units) => new Set(units));
  const passages = importers
    .map((from, passage) => ({ from, to: reach[passage] ?? [] }))
    .map(({ from, to }) => ({ from, to, pairs: from.size * to.length }))
    .sort((a, b) => a.pairs - b.pairs);
  let [added, steps] = [0, 0];
  for (const { from, to, pairs } of passages) {
    steps += pairs;
    if (added + pairs > MOST_INDIRECT_WAITS || steps > MOST_STEPS) break;
    for (const importer of from) {
      const own = waits[importer] ?? new Set();
      const before = own.size;
      for (const unit of to) own.add(unit);
      added += own.size - before;
    }
  }
  return waits.map((units) => [...units]);
}
