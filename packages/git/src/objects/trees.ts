import { type GitObject, makeObject, type ObjectStore } from "./object-store.ts";
import { type Entry, FOLDER, formatTree, isSame, parseTree, sortTree, type Tree } from "./tree-format.ts";

/** Past this many folders in one operation, starting git is quicker. */
const MOST_FOLDERS = 100;
const REMEMBERED_ENTRIES = 30_000;
const EMPTY: Tree = new Map();

/** One raw path in which two trees differ. Neither side is a folder. */
export interface Difference {
  path: string;
  before?: Entry;
  after?: Entry;
}

class LeftToGit extends Error {}

/** One operation's allowance of folders, and the objects that it has made. */
interface Work {
  folders: number;
  made: GitObject[];
}

const folderId = (entry: Entry | undefined) => (entry?.mode === FOLDER ? entry.id : undefined);

/**
 * Compares, edits and merges trees at a cost that follows the change, not the repository.
 * Each method gives undefined for what is large, unusual or missing, which git then deals with.
 */
export class Trees {
  readonly #store: ObjectStore;
  readonly #known = new Map<string, Tree>();
  #entries = 0;

  constructor(store: ObjectStore) {
    this.#store = store;
  }

  /** In the order of `git diff-tree -r`. */
  compare(from: string, to: string): Promise<Difference[] | undefined> {
    return attempt(async (work) => {
      const found: Difference[] = [];
      await this.#compare(work, from, to, "", found);
      return found.sort((a, b) => (a.path < b.path ? -1 : 1));
    });
  }

  /** Stores `root` with each raw path set, or removed if it has no entry. `blobs` are the new files. */
  edit(root: string, edits: [string, Entry?][], blobs: GitObject[]): Promise<string | undefined> {
    return attempt(async (work) => {
      work.made.push(...blobs);
      return this.#finish(work, await this.#edit(work, root, edits, root), [root]);
    });
  }

  /**
   * Stores the merge of two sides that changed different paths, and of which neither removed a folder that the
   * other changed. No rename can alter such a merge.
   */
  merge(base: string, ours: string, theirs: string): Promise<string | undefined> {
    return attempt(async (work) =>
      this.#finish(work, await this.#merge(work, base, ours, theirs), [ours, theirs]),
    );
  }

  async #compare(
    work: Work,
    from: string | undefined,
    to: string | undefined,
    prefix: string,
    found: Difference[],
  ): Promise<void> {
    if (from === to) return;
    const [old = EMPTY, now = EMPTY] = await this.#read([from, to]);
    const names = differingNames(old, now);
    spend(work, names.filter((name) => folderId(old.get(name)) ?? folderId(now.get(name))).length);
    for (const name of names) {
      const sides = [old.get(name), now.get(name)];
      const [before, after] = sides.map((entry) => (folderId(entry) ? undefined : entry));
      if (before || after) found.push({ path: prefix + name, before, after });
      await this.#compare(work, folderId(sides[0]), folderId(sides[1]), `${prefix}${name}/`, found);
    }
  }

  async #edit(
    work: Work,
    id: string | undefined,
    edits: [string, Entry?][],
    root: string,
  ): Promise<Entry | undefined> {
    const tree = new Map((await this.#read([id]))[0]);
    const below = new Map<string, [string, Entry?][]>();
    for (const [path, entry] of edits) {
      const slash = path.indexOf("/");
      const name = slash < 0 ? path : path.slice(0, slash);
      if (tree.has(name) && slash < 0 === Boolean(folderId(tree.get(name)))) throw new LeftToGit();
      if (slash < 0) put(tree, name, entry);
      else below.set(name, [...(below.get(name) ?? []), [path.slice(slash + 1), entry]]);
    }
    for (const [name, inner] of below)
      put(tree, name, await this.#edit(work, folderId(tree.get(name)), inner, root));
    return this.#make(work, tree, root);
  }

  async #merge(work: Work, base: string | undefined, ours: string, theirs: string) {
    const [old = EMPTY, left = EMPTY, right = EMPTY] = await this.#read([base, ours, theirs]);
    const tree = new Map(left);
    spend(work, 1);
    for (const name of differingNames(old, right)) {
      const [was, our, their] = [old.get(name), left.get(name), right.get(name)];
      const [ourFolder, theirFolder] = [folderId(our), folderId(their)];
      if (isSame(was, our)) put(tree, name, their);
      else if (ourFolder && theirFolder && (!was || folderId(was)))
        put(tree, name, await this.#merge(work, was?.id, ourFolder, theirFolder));
      else throw new LeftToGit();
    }
    return this.#make(work, tree, ours);
  }

  #make(work: Work, entries: Tree, sibling: string): Entry | undefined {
    if (entries.size === 0) return undefined;
    const tree = sortTree(entries);
    const object = makeObject("tree", formatTree(tree), sibling);
    work.made.push(object);
    this.#remember(object.id, tree);
    return { mode: FOLDER, id: object.id };
  }

  async #finish(work: Work, root: Entry | undefined, needed: string[]): Promise<string | undefined> {
    return root && (await this.#store.write(work.made, needed)) ? root.id : undefined;
  }

  async #read(ids: (string | undefined)[]): Promise<Tree[]> {
    const known = ids.map((id) => (id === undefined ? EMPTY : this.#known.get(id)));
    const objects = await this.#store.read(ids.flatMap((id, at) => (id && !known[at] ? id : [])));
    return ids.map((id = "", at) => {
      const object = objects.get(id);
      const tree = known[at] ?? (object?.type === "tree" && parseTree(object.bytes, id.length / 2));
      if (!tree) throw new LeftToGit();
      if (id) this.#remember(id, tree);
      return tree;
    });
  }

  /** Forgets those that were used longest ago. */
  #remember(id: string, tree: Tree): void {
    if (!this.#known.delete(id)) this.#entries += tree.size;
    this.#known.set(id, tree);
    for (const [oldest, { size }] of this.#known) {
      if (this.#entries <= REMEMBERED_ENTRIES || oldest === id) return;
      this.#known.delete(oldest);
      this.#entries -= size;
    }
  }
}

async function attempt<T>(operation: (work: Work) => Promise<T>): Promise<T | undefined> {
  try {
    return await operation({ folders: 0, made: [] });
  } catch (error) {
    if (error instanceof LeftToGit) return undefined;
    throw error;
  }
}

function spend(work: Work, folders: number): void {
  work.folders += folders;
  if (work.folders > MOST_FOLDERS) throw new LeftToGit();
}

function differingNames(a: Tree, b: Tree): string[] {
  const names: string[] = [];
  for (const [name, entry] of a) if (!isSame(entry, b.get(name))) names.push(name);
  for (const name of b.keys()) if (!a.has(name)) names.push(name);
  return names;
}

function put(tree: Map<string, Entry>, name: string, entry: Entry | undefined): void {
  if (entry) tree.set(name, entry);
  else tree.delete(name);
}
