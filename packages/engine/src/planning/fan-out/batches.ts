import type { Task } from "@muster/board";

/** What Linux takes in one argument, less a margin: `npx` and `sh -c` pass a whole command line as one. */
const ARGUMENT_BYTES = 100_000;
/** Each name also costs a pointer and its terminator. */
const bytesOf = (path: string) => Buffer.byteLength(path) + 9;

export const inBatches = (files: readonly string[], size: number): string[][] =>
  Array.from({ length: Math.ceil(files.length / size) }, (_, i) => files.slice(i * size, (i + 1) * size));

/** How many of `files` each child of a fan-out takes. `auto` fills the slots evenly, in as few turns as fit. */
export function batchSize(
  { forEach, run }: Pick<Task, "forEach" | "run">,
  files: readonly string[],
  slots: number,
): number {
  const { batch = 1 } = forEach ?? {};
  if (batch !== "auto") return batch;
  if (!run) return 1;
  const fits = (size: number) =>
    inBatches(files, size).every(
      (some) => some.reduce((sum, path) => sum + bytesOf(path), 0) <= ARGUMENT_BYTES,
    );
  for (let turns = 1; ; turns++) {
    const size = Math.ceil(files.length / (slots * turns));
    if (size <= 1) return 1;
    if (fits(size)) return size;
  }
}

export const batchesOf = (task: Pick<Task, "forEach" | "run">, files: readonly string[], slots: number) =>
  inBatches(files, batchSize(task, files, slots));
