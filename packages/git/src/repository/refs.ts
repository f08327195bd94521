import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  invalid,
  isAlive,
  listFolder,
  oneLine,
  ownIdentity,
  parseIdentity,
  readIfPresent,
  writeDurably,
} from "@muster/host";
import { type Git, GitError, isObjectId, joinFields, type KeptGit } from "../runner/git.ts";
import { entryAt, trimSlash } from "../runner/paths.ts";
import { listSharedRefs, SharedRefFiles, type SharedRefs } from "./shared-refs.ts";

export interface RefUpdate {
  ref: string;
  to: string;
  /** The update fails unless the ref is here. */
  from?: string;
}

const DELETING = "muster-deleting-";

function checked(ref: string): string {
  if (ref.startsWith("refs/") && !ref.includes("..") && !ref.includes("\0")) return ref;
  throw invalid(`"${oneLine(ref)}" is not a full ref name. Give one such as refs/heads/main.`);
}

export class Refs {
  readonly #git: Git;
  readonly #commonDir: string;
  readonly #writer: KeptGit;
  readonly #sharedFiles: SharedRefFiles;
  /** False in a reftable repository, where refs cannot be read without git. */
  readonly areFiles: boolean;

  constructor(git: Git, commonDir: string) {
    this.#git = git;
    this.#commonDir = commonDir;
    // A git dates all its reflog entries alike.
    this.#writer = git.keep(["update-ref", "-m", "muster", "--no-deref", "-z", "--stdin"], {
      lifetimeMs: 5000,
    });
    this.#sharedFiles = new SharedRefFiles(commonDir);
    this.areFiles = !existsSync(join(commonDir, "reftable"));
  }

  async read(ref: string): Promise<string | undefined> {
    const file = join(this.#commonDir, checked(ref));
    const loose = entryAt(file)?.isFile() ? readIfPresent(file)?.trim() : undefined;
    return loose && isObjectId(loose) ? loose : (await this.list(ref)).get(ref);
  }

  async list(prefix: string): Promise<Map<string, string>> {
    const patterns = [checked(prefix), `${prefix}*`, `${prefix}*/**`];
    const text = await this.#git.text(["for-each-ref", "--format=%(refname) %(objectname)", ...patterns]);
    const rows = text.split("\n").map((line) => line.split(" "));
    return new Map(rows.flatMap(([ref, id]) => (ref && id ? [[ref, id]] : [])));
  }

  /** Those that a worktree gets a copy of. */
  async shared(): Promise<SharedRefs> {
    return (this.areFiles && this.#sharedFiles.read()) || listSharedRefs(this.#git, this.#commonDir);
  }

  /** Makes all updates or none. Only a crash can part them, and then the earlier ones are the ones made. */
  async update(updates: RefUpdate[]): Promise<void> {
    await this.#transact(updates.flatMap(({ ref, to, from }) => [`update ${checked(ref)}`, to, from ?? ""]));
  }

  /** Like `update`, but false when it failed because the first ref had moved. */
  async swap(first: Required<RefUpdate>, ...others: RefUpdate[]): Promise<boolean> {
    try {
      await this.update([first, ...others]);
      return true;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const now = await this.read(first.ref);
      if (now === first.from) throw error;
      return now === first.to;
    }
  }

  async create(ref: string, commit: string): Promise<boolean> {
    try {
      await this.#transact([`create ${checked(ref)}`, commit]);
      return true;
    } catch (error) {
      if (error instanceof GitError && (await this.read(ref))) return false;
      throw error;
    }
  }

  async delete(refs: string[]): Promise<void> {
    if (refs.length === 0) return;
    // Deleting takes packed-refs.lock, which the user's git takes too. The note tells a successor whose it is.
    const note = join(this.#commonDir, DELETING + randomUUID());
    writeDurably(note, JSON.stringify(ownIdentity()), { sync: false });
    try {
      await this.#transact([...new Set(refs)].flatMap((ref) => [`delete ${checked(ref)}`, ""]));
    } finally {
      rmSync(note, { force: true });
    }
  }

  /** The worktree that has the branch checked out, or is rebasing it. */
  async checkedOutAt(ref: string): Promise<string | undefined> {
    if (!this.areFiles) {
      const fields = await this.#git.fields(["worktree", "list", "--porcelain", "-z"]);
      const before = fields.slice(0, fields.indexOf(`branch ${ref}`) + 1);
      return before.findLast((field) => field.startsWith("worktree "))?.slice("worktree ".length);
    }
    // Read directly, since `git worktree list` fails while another worktree is being added or removed.
    const linked = join(this.#commonDir, "worktrees");
    const folders = [this.#commonDir, ...listFolder(linked).map((name) => join(linked, name))];
    const holder = folders.find((folder) => {
      if (!entryAt(folder)?.isDirectory()) return false;
      const holds = (file: string) =>
        existsSync(join(folder, file)) &&
        readIfPresent(join(folder, file))?.trim().replace("ref: ", "") === ref;
      return ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"].some(holds);
    });
    if (holder === undefined) return undefined;
    const dotGit = readIfPresent(join(holder, "gitdir"))?.trim() ?? holder;
    return dotGit.endsWith("/.git") ? dirname(dotGit) : dotGit;
  }

  async clearStaleLocks(refs: string[]): Promise<string[]> {
    const locksUnder = (path: string): string[] => {
      if (!entryAt(path)?.isDirectory()) return path.endsWith(".lock") ? [path] : [];
      return listFolder(path).flatMap((name) => locksUnder(join(path, name)));
    };
    const paths = refs.map((ref) => trimSlash(join(this.#commonDir, checked(ref))));
    const locks = paths.flatMap((path) => [`${path}.lock`, ...locksUnder(path)]);
    const notes = listFolder(this.#commonDir)
      .filter((name) => name.startsWith(DELETING))
      .map((name) => join(this.#commonDir, name))
      .filter((note) => {
        const writer = parseIdentity(readIfPresent(note) ?? "");
        return !writer || !isAlive(writer);
      });
    if (notes.length > 0) locks.push(...(await this.#abandonedPackedLock()));
    const stale = [...new Set(locks)].filter((lock) => entryAt(lock));
    for (const file of [...stale, ...notes]) rmSync(file, { force: true });
    return stale;
  }

  async #abandonedPackedLock(): Promise<string[]> {
    const lock = join(this.#commonDir, "packed-refs.lock");
    const seen = entryAt(lock);
    if (!seen) return [];
    // A live git holds it for an instant.
    await sleep(Math.min(2000, Math.max(0, seen.mtimeMs + 2000 - Date.now())));
    return entryAt(lock)?.mtimeMs === seen.mtimeMs ? [join(this.#commonDir, "packed-refs.new"), lock] : [];
  }

  async #transact(fields: string[]): Promise<void> {
    // With `start`, git drops a transaction whose input was cut short by the death of this process.
    const input = joinFields(["start", ...fields, "commit"]);
    await this.#writer.ask(input, async (answer) => {
      for (let line = ""; line !== "commit: ok"; ) line = await answer.until("\n");
    });
  }
}
