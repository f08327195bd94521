import { readdirSync, readFileSync, statSync } from "node:fs";
import { errorCode } from "@muster/host";
import { type Git, isObjectId } from "../runner/git.ts";
import { locate } from "../runner/paths.ts";

const KINDS = ["heads", "tags", "remotes", "notes", "replace"].map((kind) => `refs/${kind}`);
/** The disk's clock moves in ticks, so a file this new can change again and keep its date. */
const SETTLED_MS = 2000;
const MOST_FILES = 300;

/** The refs that a worktree gets a copy of. All text is raw. */
export interface SharedRefs {
  /** As in a `packed-refs` file. */
  packed: string;
  symbolic: [ref: string, target: string][];
}

function gather(refs: Iterable<[ref: string, value: string]>): SharedRefs {
  const shared: SharedRefs = { packed: "", symbolic: [] };
  for (const [ref, value] of refs) {
    if (value.startsWith("ref: ")) shared.symbolic.push([ref, value.slice("ref: ".length)]);
    else shared.packed += `${value} ${ref}\n`;
  }
  return shared;
}

/** Asks git for those of the repository at `gitDir`. */
export async function listSharedRefs(git: Git, gitDir: string): Promise<SharedRefs> {
  const args = ["for-each-ref", "--format=%(objectname) %(refname) %(symref)", ...KINDS];
  const { stdout } = await git.run(args, { env: { GIT_DIR: gitDir } });
  const rows = stdout.toString("latin1").split("\n").filter(Boolean);
  return gather(
    rows.map((row) => {
      const [id = "", ref = "", target] = row.split(" ");
      return [ref, target ? `ref: ${target}` : id];
    }),
  );
}

interface Listing {
  refs: [ref: string, value: string][];
  folders: string[];
}

/** Reads them from their files. Git replaces a ref by renaming, so a folder with its old date need not be read again. */
export class SharedRefFiles {
  readonly #gitDir: string;
  #allowance = 0;
  readonly #listings = new Map<string, { stamp: string; listing: Listing }>();

  constructor(gitDir: string) {
    this.#gitDir = gitDir;
  }

  /** Undefined if another git moved a file meanwhile, or if git would be quicker. */
  read(): SharedRefs | undefined {
    this.#allowance = MOST_FILES;
    try {
      const inFolder = (folder: string): Listing["refs"] => {
        const { refs, folders } = this.#list(folder, () => this.#readFolder(folder));
        return refs.concat(folders.flatMap(inFolder));
      };
      // Loose ones first, since `git pack-refs` deletes them last.
      const loose = KINDS.flatMap(inFolder);
      if (this.#allowance < 0) return undefined;
      return gather(new Map([...this.#list("packed-refs", () => this.#readPacked()).refs, ...loose]));
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return undefined;
    }
  }

  #list(name: string, read: () => Listing): Listing {
    const stat = statSync(locate(this.#gitDir, name), { throwIfNoEntry: false });
    if (!stat) return { refs: [], folders: [] };
    const stamp = `${stat.ino} ${stat.ctimeMs}`;
    const last = this.#listings.get(name);
    if (last?.stamp === stamp) return last.listing;
    const settled = Date.now() - stat.ctimeMs > SETTLED_MS;
    const listing = read();
    if (settled && this.#allowance >= 0) this.#listings.set(name, { stamp, listing });
    return listing;
  }

  #readFolder(folder: string): Listing {
    const listing: Listing = { refs: [], folders: [] };
    for (const entry of readdirSync(locate(this.#gitDir, folder), {
      encoding: "latin1",
      withFileTypes: true,
    })) {
      const ref = `${folder}/${entry.name}`;
      if (/^\.|\.lock$|\.\.|@\{|[\0- ~^:?*[\\\x7f]/.test(entry.name)) continue;
      if (--this.#allowance < 0) break;
      const value = entry.isDirectory() ? "" : readFileSync(locate(this.#gitDir, ref), "latin1").trim();
      if (entry.isDirectory()) listing.folders.push(ref);
      else if (isObjectId(value) || value.startsWith("ref: refs/")) listing.refs.push([ref, value]);
    }
    return listing;
  }

  #readPacked(): Listing {
    const rows = readFileSync(locate(this.#gitDir, "packed-refs"), "latin1").matchAll(
      /^([0-9a-f]+) (refs\/[^\n]+)/gm,
    );
    const refs = [...rows].map(([, id = "", ref = ""]): [string, string] => [ref, id]);
    return { refs: refs.filter(([ref]) => KINDS.some((kind) => ref.startsWith(`${kind}/`))), folders: [] };
  }
}
