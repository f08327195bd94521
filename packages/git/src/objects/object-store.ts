import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import { errorCode, explainSystemError } from "@muster/host";
import type { Git, KeptGit } from "../runner/git.ts";
import { awaitPruning } from "../runner/pruning.ts";
import { type Settings, settingsReader } from "./git-settings.ts";

const fsync = promisify(fs.fsync);
/** Files that are open for one sync. */
const MOST_AT_ONCE = 32;

export interface ObjectInfo {
  id: string;
  type: string;
  size: number;
}

export interface GitObject {
  id: string;
  type: string;
  bytes: Buffer;
}

const headerOf = (type: string, bytes: Buffer) => Buffer.from(`${type} ${bytes.length}\0`);

/** The hash function of the repository that `id` is from. */
export const hashLike = (id: string) => createHash(id.length === 64 ? "sha256" : "sha1");

/** `sibling` is the id of any object in the same repository. */
export const makeObject = (type: string, bytes: Buffer, sibling: string): GitObject => ({
  id: hashLike(sibling).update(headerOf(type, bytes)).update(bytes).digest("hex"),
  type,
  bytes,
});

function parseInfo(line: string): ObjectInfo | undefined {
  const [, id, type, size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(line) ?? [];
  return id && type ? { id, type, size: Number(size) } : undefined;
}

/** Reads objects through one git that stays running, and writes a few at a time without any. */
export class ObjectStore {
  readonly settings: () => Promise<Settings>;
  readonly #commonDir: string;
  readonly #reader: KeptGit;

  constructor(git: Git, commonDir: string) {
    this.settings = settingsReader(git);
    this.#commonDir = commonDir;
    this.#reader = git.keep(["cat-file", "--batch-command"]);
  }

  /** A name is any revision without a line break. Undefined stands for one that names nothing. */
  async describe(names: readonly string[]): Promise<(ObjectInfo | undefined)[]> {
    if (names.length === 0) return [];
    return this.#reader.ask(names.map((name) => `info ${name}\n`).join(""), async (answer) => {
      const found = [];
      for (const _ of names) found.push(parseInfo(await answer.until("\n")));
      return found;
    });
  }

  /** Holds all of them in memory. Missing ones are left out. */
  async read(ids: readonly string[]): Promise<Map<string, GitObject>> {
    if (ids.length === 0) return new Map();
    const wanted = [...new Set(ids)];
    return this.#reader.ask(wanted.map((id) => `contents ${id}\n`).join(""), async (answer) => {
      const found = new Map<string, GitObject>();
      for (const id of wanted) {
        const info = parseInfo(await answer.until("\n"));
        if (!info) continue;
        const bytes = (await answer.take(info.size + 1)).subarray(0, info.size);
        found.set(id, { id, type: info.type, bytes });
      }
      return found;
    });
  }

  /**
   * Stores objects as loose files, each synced before it gets its name, as git does. False if git must do it:
   * also when one of `needed`, which they refer to, has been pruned.
   */
  async write(objects: readonly GitObject[], needed: readonly string[]): Promise<boolean> {
    if (!(await this.settings()).plainObjects) return false;
    await awaitPruning(this.#commonDir);
    const packed = needed.filter((id) => !fs.existsSync(this.#fileOf(id)));
    if ((await this.describe(packed)).includes(undefined)) return false;
    const lacking = [...new Map(objects.map((object) => [object.id, object])).values()].filter(
      ({ id }) => !this.#renew(id),
    );
    try {
      for (let at = 0; at < lacking.length; at += MOST_AT_ONCE)
        await this.#store(lacking.slice(at, at + MOST_AT_ONCE));
      return true;
    } catch (error) {
      // `git gc` removes empty folders, also one that was just made.
      if (errorCode(error) === "ENOENT") return false;
      throw explainSystemError(error);
    }
  }

  /** A new date keeps `git gc` from taking an old, unreferenced copy. */
  #renew(id: string): boolean {
    try {
      const file = this.#fileOf(id);
      if (!fs.statSync(file, { throwIfNoEntry: false })?.size) return false;
      fs.utimesSync(file, new Date(), new Date());
      return true;
    } catch {
      return false;
    }
  }

  /** They get their names in order, so that a tree never appears before its contents. */
  async #store(objects: readonly GitObject[]): Promise<void> {
    const staged: { fd: number; from: string; to: string }[] = [];
    let named = 0;
    try {
      for (const { id, type, bytes } of objects) {
        const to = this.#fileOf(id);
        // `git gc` clears away files of this name that a crash left.
        const from = join(dirname(to), `tmp_obj_${randomBytes(6).toString("hex")}`);
        if (!fs.existsSync(dirname(to))) fs.mkdirSync(dirname(to), { recursive: true });
        const fd = fs.openSync(from, "wx", 0o444);
        staged.push({ fd, from, to });
        fs.writeFileSync(fd, deflateSync(Buffer.concat([headerOf(type, bytes), bytes]), { level: 1 }));
      }
      const syncs = await Promise.allSettled(staged.map(({ fd }) => fsync(fd)));
      for (const sync of syncs) if (sync.status === "rejected") throw sync.reason;
      for (const { from, to } of staged) {
        fs.renameSync(from, to);
        named++;
      }
    } finally {
      for (const { fd } of staged) fs.closeSync(fd);
      for (const { from } of staged.slice(named)) fs.rmSync(from, { force: true });
    }
  }

  #fileOf(id: string): string {
    return `${this.#commonDir}/objects/${id.slice(0, 2)}/${id.slice(2)}`;
  }
}
