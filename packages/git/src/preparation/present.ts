import type { Slot } from "../slots/slot.ts";
import { copyIndex, GITLINK, type IndexEntry } from "../slots/working-files.ts";

export interface Showing {
  base: string;
  /** The commit that the files hold. */
  start: string;
  /** Set for a task's check: the raw paths that its worker took out of the index. */
  unstaged?: ReadonlySet<string>;
}

/**
 * Makes the index that commands in the worktree get, so that git shows the files as unstaged edits to `base`.
 * For a check it also has the new names and modes, so that `git ls-files` and `git grep` answer as in a clone.
 */
export async function makeGivenIndex(slot: Slot, { base, start, unstaged }: Showing): Promise<void> {
  const { files, givenIndex: index } = slot;
  copyIndex(files.index, index);
  if (start === base) return;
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
  // Were an ignored file still listed, a rebuild and `git add -A` would undo its removal.
  const ignored = await files.ignored(deleted).catch(() => new Set());
  const dropped = deleted.filter((path) => ignored.has(path) || unstaged?.has(path));
  await files.stage([...dropped.map((path): [string] => [path]), ...(unstaged ? modes : [])], index);
  if (!unstaged || added.length === 0) return;
  const add = ["--literal-pathspecs", "add", "-N", "-f", "--pathspec-from-file=-", "--pathspec-file-nul"];
  await files.git(add, { index, input: added });
}
