import { createHash } from "node:crypto";
import fs from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { readIfPresent, writeDurably } from "@muster/host";
import { z } from "zod";
import { entryAt, isCovered, locate, remove, unlock } from "../runner/paths.ts";

const foldersSchema = z.array(
  z.tuple([z.string(), z.object({ inode: z.number(), mode: z.number(), names: z.string() })]),
);
type Folders = Map<string, z.infer<typeof foldersSchema>[number][1]>;

/** What the folders hold that a worktree was given, such as `node_modules`. All paths are raw. */
export class Inventory {
  readonly #worktree: string;
  readonly #folder: string;

  constructor(worktree: string, stateDir: string) {
    this.#worktree = worktree;
    this.#folder = join(stateDir, "inventory");
  }

  /** With `detach`, files that are hard links, as into pnpm's store, become this worktree's own. */
  async take(root: string, { detach = false } = {}): Promise<void> {
    const folders: Folders = new Map();
    const visit = async (folder: string): Promise<void> => {
      const { ino: inode, mode } = fs.lstatSync(this.#at(folder));
      const entries = await readdir(this.#at(folder), { encoding: "latin1", withFileTypes: true });
      folders.set(folder, { inode, mode, names: entries.map(({ name }) => name).join("/") });
      for (const entry of entries) {
        if (entry.isDirectory()) await visit(`${folder}/${entry.name}`);
        else if (detach && entry.isFile() && mode & 0o200) this.#detach(`${folder}/${entry.name}`);
      }
    };
    if (!entryAt(this.#at(root))?.isDirectory()) return;
    await visit(root);
    writeDurably(this.#file(root), JSON.stringify([...folders]), { sync: false });
  }

  /** Removes what was added under `root`, but for what is `spared`. Returns what was altered or deleted. */
  async undoAdditions(root: string, changes: string[], spared: (path: string) => boolean): Promise<string[]> {
    const folders = this.#read(root);
    const settled = new Set<string>();
    const damaged: string[] = [];
    for (const path of changes) {
      if (isCovered(path, settled)) continue;
      const [known, entry] = [folders.get(path), entryAt(this.#at(path))];
      if (!known || !entry?.isDirectory() || entry.ino !== known.inode) {
        damaged.push(path);
        settled.add(path);
        continue;
      }
      unlock(this.#at(path));
      const missing = new Set(known.names.split("/").filter(Boolean));
      for (const name of fs.readdirSync(this.#at(path), "latin1")) {
        const child = `${path}/${name}`;
        if (missing.delete(name)) continue;
        settled.add(child);
        if (!spared(child)) await remove(this.#at(child));
      }
      for (const name of missing) damaged.push(`${path}/${name}`);
      fs.chmodSync(this.#at(path), known.mode);
    }
    return damaged;
  }

  /** Through a shared file, one worker's edit would reach every worktree and the user's checkout. */
  #detach(path: string): void {
    const [file, copy] = [this.#at(path), join(this.#folder, "copy")];
    const { nlink, atimeMs, mtimeMs } = fs.lstatSync(file);
    if (nlink === 1) return;
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.copyFileSync(file, copy, fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(copy, atimeMs / 1000, mtimeMs / 1000);
    fs.renameSync(copy, file);
  }

  #read(root: string): Folders {
    try {
      return new Map(foldersSchema.parse(JSON.parse(readIfPresent(this.#file(root)) ?? "")));
    } catch {
      return new Map();
    }
  }

  #file(root: string): string {
    return join(this.#folder, createHash("sha1").update(root).digest("hex"));
  }

  #at(raw: string): Buffer {
    return locate(this.#worktree, raw);
  }
}
