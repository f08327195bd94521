import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { invalid, refused } from "@muster/host";
import type { Trees } from "../objects/trees.ts";
import { type Git, isObjectId, PrunedObject } from "../runner/git.ts";
import { remove } from "../runner/paths.ts";
import type { Author, Commit, Commits } from "./commits.ts";
import { restorePaths } from "./contents.ts";
import type { Refs } from "./refs.ts";

export interface Replayed {
  /** A child of `onto`. Its files hold conflict markers where there are conflicts. */
  commit: string;
  conflicts: string[];
  empty: boolean;
}

/** Merges that need no working files. */
export class Merges {
  readonly #git: Git;
  readonly #commits: Commits;
  readonly #refs: Refs;
  readonly #trees: Trees;

  constructor(git: Git, commits: Commits, refs: Refs, trees: Trees) {
    this.#trees = trees;
    this.#git = git;
    this.#commits = commits;
    this.#refs = refs;
  }

  async replay(rev: string, ontoRev: string, message?: string, author?: Author): Promise<Replayed> {
    const commit = await this.#commits.read(rev);
    const onto = await this.#commits.read(ontoRev);
    if (!commit.parent)
      throw invalid(`Commit ${commit.id} has no parent, so it is not a change that can land.`);
    const merged =
      commit.parent === onto.id
        ? { tree: commit.tree, conflicts: [] }
        : await this.#pick(commit, commit.parent, onto);
    // Only a clean commit with a message of its own can land.
    const sign = this.#commits.signs && message !== undefined && merged.conflicts.length === 0;
    return {
      commit: await this.#commits.write(merged.tree, [onto.id], message ?? "Unlanded edits\n", author, sign),
      conflicts: merged.conflicts,
      empty: merged.conflicts.length === 0 && merged.tree === onto.tree,
    };
  }

  async squash(tip: string, onto: string, exclude: string[]): Promise<string | undefined> {
    const parent = await this.#commits.mergeBase(tip, onto);
    if (!parent) throw invalid(`${tip} shares no history with ${onto}. Make the change on top of ${onto}.`);
    let { tree } = await this.#commits.read(tip);
    if (exclude.length > 0) tree = await this.#restored(tree, parent, exclude);
    if (tree === (await this.#commits.read(parent)).tree) return undefined;
    return this.#commits.write(tree, [parent], "Unlanded edits\n");
  }

  async restore(rev: string, original: string, paths: string[]): Promise<string> {
    const { id, tree } = await this.#commits.read(rev);
    return this.#commits.write(
      await this.#restored(tree, original, paths),
      [id],
      "Some files as they were\n",
    );
  }

  async #restored(tree: string, original: string, paths: string[]): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), "muster-index-"));
    const restoring = { tree, original, paths, index: join(folder, "index") };
    return restorePaths(this.#git, restoring).finally(() => remove(folder));
  }

  async catchUp(ref: string, rev: string): Promise<string[]> {
    const commit = await this.#commits.idOf(rev);
    for (;;) {
      const from = await this.#refs.read(ref);
      if (!from) throw refused(`${ref} does not exist, so nothing can be merged into it.`);
      const base = await this.#commits.mergeBase(from, commit);
      if (base === commit) return [];
      let to = commit;
      if (base !== from) {
        const { tree, conflicts } = await this.#merge(from, commit);
        if (conflicts.length > 0) return conflicts;
        to = await this.#commits.write(tree, [from, commit], `Catch up with ${commit}\n`);
      }
      if (await this.#refs.swap({ ref, from, to })) return [];
    }
  }

  async #pick(commit: Commit, parent: string, onto: Commit): Promise<{ tree: string; conflicts: string[] }> {
    const tree = await this.#trees.merge((await this.#commits.read(parent)).tree, onto.tree, commit.tree);
    if (tree) return { tree, conflicts: [] };
    // Before git 2.40 the merge base cannot be named, so a stand-in for `onto` is made to fork there.
    const ours = this.#commits.forksFrom(commit, onto.id)
      ? onto.id
      : await this.#commits.write(onto.tree, [parent], `Stand-in for ${onto.id}\n`);
    return this.#merge(ours, commit.id);
  }

  async #merge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }> {
    const { code, stdout } = await this.#git.run(
      ["merge-tree", "--write-tree", "--name-only", "-z", ours, theirs],
      { answers: [1] },
    );
    const [listing = "", notes = ""] = stdout.toString().split("\0\0");
    const [tree = "", ...files] = listing.split("\0").filter(Boolean);
    if (!isObjectId(tree))
      throw new PrunedObject(["merge-tree"], `it could not merge ${theirs} into ${ours}`);
    // A few conflicts, such as a folder renamed two ways, mark no file. Git's first note then names a path.
    if (code === 1 && files.length === 0) files.push(notes.split("\0")[1] ?? ".");
    return { tree, conflicts: [...new Set(files)] };
  }
}
