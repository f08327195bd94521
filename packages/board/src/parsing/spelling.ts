export const foldKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

/** Whether one slip of the fingers (a letter added, lost, changed or swapped) turns `a` into `b`. */
export function oneSlipApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const sameRest = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return sameRest(1, 1) || sameRest(1, 0) || sameRest(0, 1) || (swapped && sameRest(2, 2));
}

const dependencyWords = new Set(["dependson", "dependencies", "depends", "deps", "needs", "blockers"]);

/** Whether other tools use this key for what Muster calls `blockedBy`. */
export const namesDependencies = (key: string): boolean => dependencyWords.has(foldKey(key));

/** The known key that was probably meant. */
export function didYouMean(key: string, known: readonly string[]): string | undefined {
  if (namesDependencies(key) && known.includes("blockedBy")) return "blockedBy";
  const folded = foldKey(key);
  return (
    known.find((name) => foldKey(name) === folded) ??
    known.find((name) => oneSlipApart(foldKey(name), folded))
  );
}
