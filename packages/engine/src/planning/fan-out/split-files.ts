// How a batch that failed is cut, so that in the end only the files at fault stand alone.

export interface Piece {
  files: string[];
  part: "rest" | "probe";
}

export interface Clues {
  /** The files that the failure points to. */
  named: readonly string[];
  /** Those are all the files at fault, and not merely likely to be among them. */
  exact: boolean;
  /** It is itself a part of a batch that failed. */
  again: boolean;
  /** No batch of this command has passed yet. */
  unproven: boolean;
}

/** More than this may be a tool that lists whatever it reads, so they first get a run together. */
const MOST_ALONE = 32;

const halves = (files: readonly string[]) => [
  files.slice(0, files.length >> 1),
  files.slice(files.length >> 1),
];

/** At least two pieces, for at least two files. The first is the one most likely to pass. */
export function splitFiles(files: readonly string[], { named, exact, again, unproven }: Clues): Piece[] {
  const pointed = new Set(named);
  const suspects = files.filter((path) => pointed.has(path));
  const pieces = (part: Piece["part"], groups: string[][]) =>
    groups.flatMap((group) => (group.length > 0 ? { files: group, part } : []));
  const alone = suspects.map((path) => [path]);
  const others = files.filter((path) => !pointed.has(path));
  if (exact && suspects.length > 0) return pieces("rest", [others, ...alone]);

  const isBlind = suspects.length === 0 || others.length === 0;
  const rest = isBlind ? [...files] : others;
  // A command that stops at its first fault names one file each time, and would go over the rest once for each.
  const halve = isBlind || again;
  const probe = halve && unproven && rest.length > 2 ? rest.splice(rest.length >> 1, 1) : [];
  return [
    ...pieces("rest", halve ? halves(rest) : [rest]),
    ...pieces("rest", isBlind ? [] : suspects.length > MOST_ALONE ? [suspects] : alone),
    ...pieces("probe", [probe]),
  ];
}
