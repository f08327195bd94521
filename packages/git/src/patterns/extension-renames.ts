// Git gives up looking for edited renames among thousands of files, which is just what `.js` to `.ts` makes.
import type { FilePatch } from "./patch.ts";

/** Git lists files by name, so the two halves of such a rename come close together. */
const MOST_WAITING = 32;

const wordsOf = (lines: string[]) => new Set(lines.join("").match(/\w+/g));

function asRename(deleted: FilePatch, added: FilePatch): FilePatch | undefined {
  const [before, after] = [deleted.hunks[0]?.before, added.hunks[0]?.after];
  if (!before || !after || deleted.before?.path === added.after?.path) return undefined;
  const [old, now] = [wordsOf(before), wordsOf(after)];
  if ([...old].filter((word) => now.has(word)).length * 2 < Math.max(old.size, now.size)) return undefined;
  return { ...added, before: deleted.before, hunks: [{ beforeLine: 1, afterLine: 1, before, after }] };
}

/** Passes patches on, joining a deleted file and a similar new one whose names differ only in their extension. */
export class ExtensionRenames {
  readonly #take: (patch: FilePatch) => void;
  readonly #waiting = new Map<string, FilePatch>();

  constructor(take: (patch: FilePatch) => void) {
    this.#take = take;
  }

  readonly add = (patch: FilePatch): void => {
    if (patch.before && patch.after) {
      this.#take(patch);
      return;
    }
    const stem = ((patch.before ?? patch.after)?.path ?? "").replace(/\.[^./]+$/, "");
    const other = this.#waiting.get(stem);
    this.#waiting.delete(stem);
    const renamed = other && (asRename(other, patch) ?? asRename(patch, other));
    if (other) this.#take(renamed ?? other);
    if (!renamed) this.#waiting.set(stem, patch);
    this.flush(MOST_WAITING);
  };

  flush(keep = 0): void {
    for (const [stem, patch] of this.#waiting) {
      if (this.#waiting.size <= keep) return;
      this.#waiting.delete(stem);
      this.#take(patch);
    }
  }
}
