// Decides which commits share a branch, and which branch stands on which. No git here.
import type { Task } from "@muster/board";
import { globMatcher } from "@muster/host";
import { dependentsFinder, type Landed } from "../history.ts";

export interface Piece extends Landed {
  files: string[];
}

export interface Part {
  name: string;
  /** Places in the run's history, in order. */
  pieces: number[];
  /** The parts that its branch must hold. */
  needs: Set<Part>;
  /** In a split by owners: those of its files. */
  owners?: string[];
}

/** For each commit, the earlier ones that it builds on through the task graph. */
export function graphNeedsOf(pieces: readonly Piece[], tasks: ReadonlyMap<number, Task>): number[][] {
  const withDependents = dependentsFinder(tasks);
  const above = pieces.map((piece) => withDependents(piece.tasks));
  return pieces.map((piece, at) =>
    above.slice(0, at).flatMap((ids, i) => (piece.tasks.some((id) => ids.has(id)) ? i : [])),
  );
}

/** The same, and those that changed one of its files last. */
function needsOf(pieces: readonly Piece[], tasks: ReadonlyMap<number, Task>): number[][] {
  const byGraph = graphNeedsOf(pieces, tasks);
  const lastChange = new Map<string, number>();
  return pieces.map((piece, at) => {
    const sameFile = piece.files.flatMap((path) => lastChange.get(path) ?? []);
    for (const path of piece.files) lastChange.set(path, at);
    return [...new Set([...sameFile, ...(byGraph[at] ?? [])])];
  });
}

/** Makes empty parts whose names differ, also where case does not count. */
export function partNamer(): (wanted: string) => Part {
  const names = new Set<string>();
  return (wanted) => {
    let name = wanted;
    for (let n = 2; names.has(name.toLowerCase()); n++) name = `${wanted}-${n}`;
    names.add(name.toLowerCase());
    return { name, pieces: [], needs: new Set() };
  };
}

export const slugOf = (glob: string) =>
  glob
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60) || "part";

/** A commit goes to the glob that matches most of its files. The others go before or after all of those. */
export function partition(
  pieces: readonly Piece[],
  tasks: ReadonlyMap<number, Task>,
  globs: readonly string[],
): Part[] {
  const partNamed = partNamer();
  const matched = globs.map((glob) => ({ part: partNamed(slugOf(glob)), matches: globMatcher([glob]) }));
  const [shared, rest] = [partNamed("shared"), partNamed("rest")];
  const homes: Part[] = [];
  needsOf(pieces, tasks).forEach((earlier, at) => {
    const counts = matched.map(({ matches }) => pieces[at]?.files.filter(matches).length ?? 0);
    const most = Math.max(...counts);
    const needs = earlier.flatMap((i) => homes[i] ?? []);
    const best = most > 0 ? matched[counts.indexOf(most)]?.part : undefined;
    const home = best ?? (needs.every((part) => part === shared) ? shared : rest);
    homes.push(home);
    home.pieces.push(at);
    for (const part of needs) if (part !== home) home.needs.add(part);
  });
  return [...new Set(homes)];
}

/** Every part that this one needs, at any distance. */
export function below(part: Part): Set<Part> {
  const found = new Set(part.needs);
  for (const other of found) for (const next of other.needs) found.add(next);
  return found;
}

/** Makes one part of two. */
export function join(parts: readonly Part[], into: Part, other: Part): Part[] {
  into.name = `${into.name}+${other.name}`.slice(0, 120);
  into.pieces = [...into.pieces, ...other.pieces].sort((a, b) => a - b);
  into.owners &&= [...new Set(into.owners.concat(other.owners ?? []))].sort();
  for (const need of other.needs) into.needs.add(need);
  for (const part of parts) if (part.needs.delete(other)) part.needs.add(into);
  into.needs.delete(into);
  return parts.filter((part) => part !== other);
}

/** Orders the parts so that each stands on one line of earlier ones. Parts that need each other are joined. */
export function stack(parts: readonly Part[]): Part[] {
  for (const part of parts) {
    const mutual = [...below(part)].find((other) => other !== part && below(other).has(part));
    if (mutual) return stack(join(parts, part, mutual));
  }
  const ordered = [...parts].sort((a, b) => below(a).size - below(b).size);
  // A branch has one base, so two parts that a third needs go one on the other.
  for (const part of ordered.toReversed()) {
    const needed = below(part);
    const line = ordered.filter((other) => needed.has(other));
    for (const other of line.slice(0, -1)) line.at(-1)?.needs.add(other);
  }
  return ordered;
}
