import { readFileSync } from "node:fs";
import { entryInside, isCovered, locate } from "../runner/paths.ts";
import { isOrdinaryPath, quietly } from "../slots/known-files.ts";
import type { Slot } from "../slots/slot.ts";
import { isRuleFile } from "../slots/survey.ts";

/**
 * The files of a change that git has just stored, and that a checkout would write exactly as they are. After a
 * codemod, writing thousands again costs more than the codemod did. Paths are raw.
 */
export async function alreadyAsStored(
  slot: Slot,
  { changes, stored, kept }: { changes: readonly string[]; stored: readonly string[]; kept: Set<string> },
): Promise<Set<string>> {
  const { known } = slot;
  if (!known || changes.some(isRuleFile) || stored.some(isRuleFile)) return new Set();
  const changed = new Set(changes);
  const paths = stored.filter((path) => changed.has(path) && isOrdinaryPath(path) && !isCovered(path, kept));
  const { onCheckout, onAdding } = await known.conversion(paths);
  if (onCheckout || onAdding === "always") return new Set();
  const executable = slot.disk().folderMode & 0o777;
  const isPlain = (path: string) => {
    const entry = entryInside(slot.path, path);
    if (!entry?.isFile() || entry.nlink !== 1 || entry.uid !== process.getuid?.()) return false;
    if (![executable, executable & 0o666].includes(entry.mode & 0o7777)) return false;
    // A date that was set by hand could make a build take old output for new.
    if (Math.abs(entry.ctimeMs - entry.mtimeMs) > 1000) return false;
    return onAdding === "never" || !readFileSync(locate(slot.path, path)).includes("\r");
  };
  return new Set(paths.filter((path) => quietly(() => isPlain(path))));
}
