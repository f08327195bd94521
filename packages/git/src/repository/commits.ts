import { isUtf8 } from "node:buffer";
import { makeObject, type ObjectStore } from "../objects/object-store.ts";
import { type Git, isObjectId } from "../runner/git.ts";
import { commitSigned } from "./signing.ts";

export interface Commit {
  id: string;
  tree: string;
  parent: string | undefined;
}

export interface Author {
  name: string;
  email: string;
  date: string;
}

const REMEMBERED = 4096;

/** Reads and writes commits. They never change, so recent ones are remembered, which saves most git calls. */
export class Commits {
  readonly #git: Git;
  readonly #store: ObjectStore;
  /** Whether the commits that are meant for a branch are signed. */
  readonly signs: boolean;
  readonly #known = new Map<string, Commit>();

  constructor(git: Git, store: ObjectStore, signs = false) {
    this.#store = store;
    this.signs = signs;
    this.#git = git;
  }

  async read(rev: string): Promise<Commit> {
    const known = this.#known.get(rev);
    if (known) return known;
    const format = ["--no-commit-header", "--format=%H %T %P"];
    const line = await this.#git.text([
      "rev-list",
      "-1",
      ...format,
      "--end-of-options",
      `${rev}^{commit}`,
      "--",
    ]);
    const [id = "", tree = "", parent] = line.trim().split(" ");
    return this.#remember({ id, tree, parent });
  }

  async idOf(rev: string): Promise<string> {
    return isObjectId(rev) ? rev : (await this.read(rev)).id;
  }

  async write(
    tree: string,
    parents: string[],
    message: string,
    author?: Author,
    sign = false,
  ): Promise<string> {
    const args = [...parents.flatMap((parent) => ["-p", parent]), tree];
    const env = author && {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_AUTHOR_DATE: author.date,
    };
    const options = { input: message, env };
    const id = sign
      ? await commitSigned(this.#git, args, options)
      : ((author ? undefined : await this.#writeDirectly(tree, parents, message)) ??
        (await this.#git.text(["commit-tree", ...args], options)));
    return this.#remember({ id, tree, parent: parents[0] }).id;
  }

  /** Undefined if it takes git. */
  async #writeDirectly(tree: string, parents: string[], message: string): Promise<string | undefined> {
    const signatures = (await this.#store.settings()).signatures();
    const needed = [tree, ...parents];
    // Git refuses a NUL, and rewrites what Unicode calls noncharacters.
    if (!signatures || !needed.every(isObjectId) || /[\0\p{NChar}]/u.test(message)) return undefined;
    const head = `tree ${tree}\n${[...new Set(parents)].map((id) => `parent ${id}\n`).join("")}${signatures}\n`;
    const bytes = Buffer.concat([Buffer.from(head, "latin1"), Buffer.from(message)]);
    const commit = makeObject("commit", bytes, tree);
    return isUtf8(bytes) && (await this.#store.write([commit], needed)) ? commit.id : undefined;
  }

  /** The tree of a commit that was read or written lately. Any other id comes back as it is. */
  knownTree(id: string): string {
    return this.#known.get(id)?.tree ?? id;
  }

  /** Throws `SigningFailed` unless a commit can be signed now. No ref holds the trial. */
  async trySigning(): Promise<void> {
    await this.write((await this.read("HEAD")).tree, [], "Signing trial\n", undefined, true);
  }

  /** True if memory alone shows that `commit` and `other` part ways exactly at `commit`'s parent. */
  forksFrom(commit: Commit, other: string): boolean {
    let at: string | undefined = other;
    while (at !== undefined && at !== commit.id) {
      if (at === commit.parent) return true;
      at = this.#known.get(at)?.parent;
    }
    return false;
  }

  async isAncestor(a: string, b: string): Promise<boolean> {
    if (a === b && isObjectId(a)) return true;
    const args = ["merge-base", "--is-ancestor", "--end-of-options", a, b];
    return (await this.#git.run(args, { answers: [1] })).code === 0;
  }

  async mergeBase(a: string, b: string): Promise<string | undefined> {
    return (await this.#git.text(["merge-base", "--end-of-options", a, b], { answers: [1] })) || undefined;
  }

  #remember(commit: Commit): Commit {
    if (this.#known.size >= REMEMBERED) this.#known.delete(this.#known.keys().next().value ?? "");
    this.#known.set(commit.id, commit);
    return commit;
  }
}
