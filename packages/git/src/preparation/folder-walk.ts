import type { Stats } from "node:fs";
import { join } from "node:path";
import { ifPresent } from "@muster/host";
import { entryAt, namesIn } from "../runner/paths.ts";

export function* walk(path: string, depth = Number.POSITIVE_INFINITY): Generator<[string, Stats]> {
  const entry = entryAt(path);
  if (!entry) return;
  yield [path, entry];
  if (!entry.isDirectory() || depth === 0) return;
  for (const name of ifPresent(() => namesIn(path)) ?? []) yield* walk(join(path, name), depth - 1);
}

/** Whether `path` holds more than either limit. It looks no further than that. */
export function exceeds(path: string, most: { files: number; bytes: number }): boolean {
  let [files, bytes] = [0, 0];
  for (const [, entry] of walk(path)) {
    bytes += entry.size;
    if (++files > most.files || bytes > most.bytes) return true;
  }
  return false;
}
