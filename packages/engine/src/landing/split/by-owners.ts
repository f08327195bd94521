// Cuts commits by their files' owners. No git here.

import type { Tasks } from "../../model/tasks.ts";
import { below, graphNeedsOf, type Part, type Piece, partNamer, slugOf } from "./parts.ts";

/** A file and the folder that takes its place cannot land apart, so their paths all get the owners of both. */
function jointOwners(commits: readonly Piece[], ownersOf: (path: string) => string[]): Map<string, string[]> {
  const paths = new Set(commits.flatMap(({ files }) => files));
  const under = new Map<string, string[]>();
  for (const path of paths) {
    let end = path.indexOf("/");
    while (end >= 0 && !paths.has(path.slice(0, end))) end = path.indexOf("/", end + 1);
    if (end < 0) continue;
    const file = path.slice(0, end);
    under.get(file)?.push(path) ?? under.set(file, [file, path]);
  }
  return new Map(
    [...under.values()].flatMap((clashing) => {
      const owners = [...new Set(clashing.flatMap((path) => ownersOf(path)))].sort();
      return clashing.map((path) => [path, owners] as const);
    }),
  );
}

/** Each commit becomes one piece for each set of owners among its files. A file's changes all go to the same owners. */
export function partitionByOwners(
  commits: readonly Piece[],
  tasks: Tasks,
  ownersOf: (path: string) => string[],
): { pieces: Piece[]; parts: Part[] } {
  const partNamed = partNamer();
  const [pieces, parts]: [Piece[], Part[]] = [[], []];
  const newest = new Map<string, Part>();
  /** For each commit, where each owner's piece of it went. */
  const homes: Map<string, Part>[] = [];

  function homeFor(key: string, needs: Part[]): Part {
    const last = newest.get(key);
    // A library that adds an API before its callers move and drops the old one after them gets a branch for each.
    const reusable = last && !needs.some((part) => part !== last && below(part).has(last));
    const owners = key.split(" ").filter(Boolean);
    const home = reusable ? last : { ...partNamed(key ? slugOf(key) : "unowned"), owners };
    if (!reusable) parts.push(home);
    newest.set(key, home);
    for (const part of needs.concat(last ?? [])) if (part !== home) home.needs.add(part);
    return home;
  }

  const earlier = graphNeedsOf(commits, tasks);
  const joint = jointOwners(commits, ownersOf);
  commits.forEach((commit, at) => {
    const byOwners = new Map<string, string[]>();
    for (const path of commit.files) {
      const key = (joint.get(path) ?? ownersOf(path)).join(" ");
      byOwners
        .set(key, byOwners.get(key) ?? [])
        .get(key)
        ?.push(path);
    }
    const mine = new Map<string, Part>();
    for (const [key, files] of byOwners) {
      // Of an earlier commit that was cut too, a piece is taken to need only its own owners' share. `verify` decides.
      const needs = (earlier[at] ?? []).flatMap((i) => homes[i]?.get(key) ?? [...(homes[i]?.values() ?? [])]);
      const home = homeFor(key, [...new Set(needs)]);
      home.pieces.push(pieces.push({ ...commit, files }) - 1);
      mine.set(key, home);
    }
    homes.push(mine);
  });
  return { pieces, parts };
}

const MOST_GUESSES = 3;

/** The parts that one which fails alone most likely lacks, best guess first. The last is all that share its commits. */
export function guessesFor(failed: Part, parts: readonly Part[], pieces: readonly Piece[]): Part[][] {
  const commitsOf = (part: Part) => part.pieces.map((at) => pieces[at]?.commit);
  const [own, held] = [new Set(commitsOf(failed)), below(failed)];
  const others = parts
    .filter((part) => part !== failed && !held.has(part))
    .map((part) => ({ part, shared: commitsOf(part).filter((commit) => own.has(commit)).length }))
    .sort((a, b) => b.shared - a.shared);
  const kin = others.flatMap(({ part, shared }) => (shared > 0 ? part : []));
  return [...others.slice(0, MOST_GUESSES).map(({ part }) => [part]), ...(kin.length > 1 ? [kin] : [])];
}
