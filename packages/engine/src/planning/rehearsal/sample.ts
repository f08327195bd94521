const MOST_SAMPLES = 5;
const MOST_FILES = 20;

/** Up to `most` items at even distances, with the first and the last. */
export function spread<T>(items: readonly T[], most: number): T[] {
  if (items.length <= most) return [...items];
  const picks = new Set(
    Array.from({ length: most }, (_, i) => Math.round((i * (items.length - 1)) / (most - 1))),
  );
  return items.filter((_, i) => picks.has(i));
}

/** A few of a fan-out's batches. Odd files gather in folders, so the first ones would not do. */
export const sampleBatches = (batches: readonly string[][]): string[][] =>
  spread(batches, MOST_SAMPLES).map((files) => spread(files, MOST_FILES));
