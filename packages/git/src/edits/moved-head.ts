import { readFileSync } from "node:fs";
import { join } from "node:path";
import { clip, oneLine } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import { GitError } from "../runner/git.ts";
import { entryAt, entryInside, toText } from "../runner/paths.ts";
import type { Slot } from "../slots/slot.ts";
import type { IndexEntry } from "../slots/working-files.ts";

/** The worker took HEAD to a commit that does not descend from its base. */
export interface Departure {
  /** What its edits were made to: the commit that it went to, else the last that the two share, else an empty one. */
  origin: string;
  /** The raw paths in which the base differs from that. */
  behind: Set<string>;
}

export async function findDeparture(
  repo: Repository,
  slot: Slot,
  base: string,
): Promise<Departure | undefined> {
  const read = (name: string) => {
    const file = join(slot.ownGit, name);
    const entry = entryAt(file);
    return entry?.isFile() && entry.mode & 0o400 ? readFileSync(file, "latin1") : "";
  };
  if (["", `${base}\n`].includes(read("HEAD"))) return undefined;
  const ask = (...args: string[]) =>
    repo.runner.run(args, { cwd: slot.path, env: { GIT_DIR: slot.ownGit }, answers: [1, 128] });
  const head = await ask("rev-parse", "--quiet", "--verify", "HEAD");
  // The worker broke its git directory. That must not cost it its edits.
  if (head.code === 128) return undefined;
  const isBorn = head.code === 0;
  const moves = read("logs/HEAD").split("\n").filter(Boolean);
  const arrival = moves.findLast((move) => !/^[^\t]*\tcommit( \(amend\))?:/.test(move))?.split(" ")[1];
  // Amending rewrites the base, but neither the files nor the index.
  if (isBorn && moves.length > 0 && !arrival) return undefined;
  const shared = isBorn ? (await ask("merge-base", base, "HEAD")).stdout.toString().trim() : "";
  if (shared === base) return undefined;
  const origin =
    (isBorn && arrival ? await repo.resolve(arrival) : undefined) ??
    (await repo.resolve(shared)) ??
    (await repo.commits.write(await repo.git(["mktree"], { input: "" }), [], "Nothing\n"));
  return { origin, behind: new Set(await slot.files.differences(origin, base)) };
}

export interface Mended {
  /** The worker's own edits on the base. */
  tree: string;
  /** What would have been undone, and the remedy. */
  refusal: string;
  /** For each edit that the tree lacks, its file and the reason. */
  unsaved: string[];
}

/**
 * Puts back what the base has and the working files, in `tree`, lost when HEAD left. Undefined if they lost nothing.
 * Even a saved snapshot must not undo it, since the next attempt starts from there with HEAD at the base.
 */
export async function mendDeparture(
  repo: Repository,
  slot: Slot,
  { base, tree, origin }: { base: string; tree: string; origin: string },
): Promise<Mended | undefined> {
  const { files } = slot;
  const index = `${files.index}.mended`;
  const entriesOf = async (treeish: string) => {
    await files.git(["read-tree", treeish], { index });
    return files.entries(index);
  };
  const merge = await repo.replay(await repo.commits.write(tree, [origin], "Unlanded edits\n"), base);
  const conflicts = new Set(merge.conflicts);
  const conflicted = (path: string) => conflicts.has(toText(path));
  const [inBase, merged] = [await entriesOf(base), await entriesOf(merge.commit)];
  const staged = await workersEntries(slot);
  // After `git reset --soft` or `--mixed` the worker had the base's file before it, and meant what it did to it.
  const wasInPlace = (path: string) =>
    (staged !== undefined && staged.get(path)?.id === inBase.get(path)?.id) ||
    (entryInside(slot.path, path)?.isDirectory() === false && !slot.mark.precedes(path, "made"));
  const lacking = new Set(await slot.files.differences(tree, merge.commit));
  const undone = (await slot.files.differences(base, tree)).filter(
    (path) => (lacking.has(path) || conflicted(path)) && !wasInPlace(path),
  );
  if (undone.length === 0) return undefined;

  await files.git(["read-tree", tree], { index });
  await files.stage(
    undone.map((path) => [path, (conflicted(path) ? inBase : merged).get(path)]),
    index,
  );
  const [mended = ""] = await files.git(["write-tree"], { index });
  const names = (paths: string[]) => clip(oneLine(paths.map(toText).join(", ")), 300);
  const lost = undone.filter(conflicted);
  return {
    tree: mended.trim(),
    refusal:
      `HEAD was moved off the task's base, ${base.slice(0, 10)}, so the files would undo earlier work in ${names(undone)}. ` +
      "Stay on the base: do without `git switch`, `checkout`, `reset` and `rebase`, and read other versions with `git show <commit>:<file>`.",
    unsaved:
      lost.length > 0 ? [`${names(lost)} (made to an older version, and in conflict with the base)`] : [],
  };
}

async function workersEntries(slot: Slot): Promise<Map<string, IndexEntry> | undefined> {
  try {
    return await slot.files.entries(join(slot.ownGit, "index"));
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
