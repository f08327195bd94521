import { join } from "node:path";
import { readIfPresent } from "@muster/host";
import { GitError } from "../runner/git.ts";
import { entryInside, toText } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import { GITLINK, type IndexEntry } from "../slots/working-files.ts";

/** What a worker did to its index that its files do not show. Paths are raw. */
export interface Staged {
  /** Files that it added or staged anew. */
  added: string[];
  /** Those of them that git ignores, so that it took `add -f`. */
  forced: Set<string>;
  /** All that it took out of the index. */
  unstaged: Set<string>;
  /** Those of them that are to leave the tree, though a file of that name is still here. */
  removed: Set<string>;
  /** Entries whose mode it set, and gitlinks that it moved. */
  entries: Map<string, IndexEntry>;
}

const nothing = (): Staged => ({
  added: [],
  forced: new Set(),
  unstaged: new Set(),
  removed: new Set(),
  entries: new Map(),
});

/** `behind` are the paths in which HEAD lags the base. After `git reset HEAD~3` the index does too, and nobody meant that. */
export async function stagedChanges(slot: Slot, behind: Iterable<string> = []): Promise<Staged> {
  const index = slot.workersIndex();
  if (!index) return nothing();
  try {
    const [given, now] = await Promise.all([slot.files.entries(slot.givenIndex), slot.files.entries(index)]);
    const staged = await compare(slot, given, now);
    for (const path of behind) {
      staged.unstaged.delete(path);
      staged.removed.delete(path);
      staged.entries.delete(path);
    }
    return staged;
  } catch (error) {
    // The worker broke its own index. That must not cost it its edits.
    if (error instanceof GitError) return nothing();
    throw error;
  }
}

async function compare(slot: Slot, given: Map<string, IndexEntry>, now: Map<string, IndexEntry>) {
  const staged = nothing();
  const onDisk = (path: string) => entryInside(slot.path, path);
  const isDeclared = (path: string) =>
    onDisk(".gitmodules")?.isFile() &&
    readIfPresent(join(slot.path, ".gitmodules"))?.includes(`path = ${toText(path)}\n`);
  for (const [path, entry] of now) {
    const before = given.get(path);
    if (before?.id === entry.id && before.mode === entry.mode) continue;
    if (entry.mode === GITLINK) {
      // `git add -A` also makes a gitlink of a repository that a scaffolding tool left, whose files are the work.
      if (before?.mode === GITLINK || isDeclared(path)) staged.entries.set(path, entry);
    } else if (onDisk(path)?.isDirectory() === false) {
      staged.added.push(path);
      if (entry.mode !== (before?.mode ?? "100644")) staged.entries.set(path, entry);
    }
  }
  staged.unstaged = new Set([...given.keys()].filter((path) => !now.has(path)));
  const present = [...staged.unstaged].filter(onDisk);
  const ignored = await slot.files.ignored([...staged.added, ...present]);
  staged.forced = new Set(staged.added.filter((path) => ignored.has(path)));
  const twins = new Map(staged.added.map((path) => [toText(path).toLowerCase(), path]));
  // Where the disk ignores case, the old name of a renamed file still finds it.
  const isRenamed = (path: string) => {
    const twin = twins.get(toText(path).toLowerCase());
    return twin !== undefined && onDisk(twin)?.ino === onDisk(path)?.ino;
  };
  // A new file in the place of one that `git mv` or `git rm` took away is work like any other.
  staged.removed = new Set(
    present.filter((path) => ignored.has(path) || isRenamed(path) || !slot.mark.precedes(path, "made")),
  );
  return staged;
}
