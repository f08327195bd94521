import { linkSync, rmSync, statSync } from "node:fs";
import { makeObject } from "../objects/object-store.ts";
import { isFile } from "../objects/tree-format.ts";
import type { Repository } from "../repository/repository.ts";
import { ancestors } from "../runner/paths.ts";
import type { IndexEdit } from "../slots/index-file.ts";
import type { Slot } from "../slots/slot.ts";
import { copyIndex, GITLINK, type IndexEntry, writeIndex } from "../slots/working-files.ts";

export interface Showing {
  base: string;
  /** The commit that the files hold. */
  start: string;
  /** Set for a task's check: the raw paths that its worker took out of the index. */
  unstaged?: ReadonlySet<string>;
  /** The index from which git has just stored the files as `start`, if nothing has run since. */
  storedFrom?: string;
}

/**
 * Makes the index that commands in the worktree get, so that git shows the files as unstaged edits to `base`.
 * For a check it also has the new names and modes, so that `git ls-files` and `git grep` answer as in a clone.
 */
export async function makeGivenIndex(repo: Repository, slot: Slot, showing: Showing): Promise<void> {
  const { files, givenIndex: index } = slot;
  const { base, start, unstaged } = showing;
  if (start === base) {
    // Neither is ever written in place.
    rmSync(index, { force: true, recursive: true });
    return linkOrCopy(files.index, index);
  }
  const direct = await formatDirectly(repo, slot, showing);
  if (direct) return writeIndex(index, direct, statSync(files.index).mtime);
  copyIndex(files.index, index);
  const [fields] = await Promise.all([
    files.git(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", base, start]),
    files.git(["read-tree", "--reset", base], { index }),
  ]);
  const [added, deleted]: [string[], string[]] = [[], []];
  const modes: [string, IndexEntry][] = [];
  for (let i = 0; i < fields.length; i += 2) {
    const [oldMode, mode = "", oldId = "", id = "", status] = fields[i]?.slice(1).split(" ") ?? [];
    const path = fields[i + 1] ?? "";
    if (status === "D") deleted.push(path);
    else if (mode === GITLINK || (mode === "120000" && status === "A")) modes.push([path, { mode, id }]);
    else if (status === "A") added.push(path);
    else if (mode !== oldMode) modes.push([path, { mode, id: status === "M" ? oldId : id }]);
  }
  const dropped = await droppedOf(slot, deleted, unstaged);
  await files.stage([...dropped.map((path): [string] => [path]), ...(unstaged ? modes : [])], index);
  if (!unstaged || added.length === 0) return;
  const add = ["--literal-pathspecs", "add", "-N", "-f", "--pathspec-from-file=-", "--pathspec-file-nul"];
  await files.git(add, { index, input: added });
}

function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    copyIndex(from, to);
  }
}

/** Were an ignored file still listed, a rebuild and `git add -A` would undo its removal. */
async function droppedOf(slot: Slot, deleted: string[], unstaged: Showing["unstaged"]): Promise<string[]> {
  const ignored = await slot.files.ignored(deleted).catch(() => new Set());
  return deleted.filter((path) => ignored.has(path) || unstaged?.has(path));
}

/** The same index without git, where only regular files differ and each keeps its mode. */
async function formatDirectly(repo: Repository, slot: Slot, { base, start, unstaged }: Showing) {
  const index = slot.known?.index;
  const differences = index && (await repo.smallDifference(base, start));
  if (!index || !differences) return undefined;
  const paths = new Set(differences.map(({ path }) => path));
  for (const { path, before, after } of differences) {
    if (before && after && before.mode !== after.mode) return undefined;
    if (!isFile(before ?? after) || ancestors(path).some((folder) => paths.has(folder))) return undefined;
  }
  const deleted = differences.flatMap(({ path, after }) => (after ? [] : path));
  const dropped = new Set(await droppedOf(slot, deleted, unstaged));
  const empty = makeObject("blob", Buffer.alloc(0), base);
  const announces = unstaged && differences.some(({ before }) => !before);
  if (announces && !(await repo.objects.write([empty], []))) return undefined;
  return index.format(
    differences.map(({ path, before, after }): IndexEdit => {
      if (before) return dropped.has(path) ? [path] : [path, before];
      return unstaged && after ? [path, { mode: after.mode, id: empty.id, intentToAdd: true }] : [path];
    }),
  );
}
