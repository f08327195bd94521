import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readIfPresent, writeDurably } from "@muster/host";
import { z } from "zod";
import { entryAt, remove } from "./paths.ts";
import type { Repository } from "./repository.ts";
import { copyIndex, WorkingFiles } from "./working-files.ts";

const recordSchema = z.object({
  purpose: z.enum(["work", "verify"]),
  /** Set only while the files are someone's work, and only once they were whole. */
  holder: z.object({ key: z.string(), base: z.string(), start: z.string() }).optional(),
  /** Ignored files from the user's checkout, with how they looked there and here when copied. */
  copied: z.array(z.object({ path: z.string(), source: z.string(), copy: z.string() })),
  /** Untracked paths that setup made. */
  installed: z.array(z.string()),
  /** A digest of the manifests that setup last succeeded with. */
  manifests: z.string().optional(),
  /** While setup runs, the untracked paths from before it. */
  beforeSetup: z.array(z.string()).optional(),
});
export type SlotRecord = z.infer<typeof recordSchema>;

/** One worktree on disk: its files, git's folder for it, and the pool's record, which is written last. */
export class Slot {
  readonly name: string;
  readonly path: string;
  readonly files: WorkingFiles;
  record: SlotRecord = { purpose: "work", copied: [], installed: [] };
  busy = false;
  readonly #repo: Repository;
  readonly #gitDir: string;
  readonly #stateDir: string;
  #givenIndex: number | undefined;

  constructor(repo: Repository, folder: string, name: string) {
    this.name = name;
    this.path = join(folder, name);
    this.#repo = repo;
    this.#gitDir = join(repo.commonDir, "worktrees", name);
    this.#stateDir = `${this.path}.state`;
    this.files = new WorkingFiles(repo, this.path, join(this.#stateDir, "index"));
  }

  /** False if there is no readable record. */
  load(): boolean {
    const text = readIfPresent(join(this.#stateDir, "record.json"));
    try {
      this.record = recordSchema.parse(JSON.parse(text ?? ""));
      return true;
    } catch {
      return false;
    }
  }

  save(changes: Partial<SlotRecord>): void {
    const record = { ...this.record, ...changes };
    writeDurably(join(this.#stateDir, "record.json"), JSON.stringify(record));
    this.record = record;
  }

  /** Untracked paths that are no task's work. */
  provided(): Set<string> {
    return new Set([...this.record.copied.map((entry) => entry.path), ...this.record.installed]);
  }

  isWhole(): boolean {
    const folders = [this.path, this.#gitDir, this.#stateDir];
    return folders.every((folder) => entryAt(folder)?.isDirectory());
  }

  async create(commit: string): Promise<void> {
    mkdirSync(this.#stateDir, { recursive: true, mode: 0o700 });
    if (!this.#repo.refs.areFiles) {
      await this.#repo.git(["worktree", "add", "--quiet", "--detach", "--no-checkout", this.path, commit]);
      return;
    }
    // `git worktree add` writes these same files in place. Killed midway, it can leave one empty, and then
    // the user's own git commands fail. Here each file appears whole.
    mkdirSync(this.path);
    mkdirSync(this.#gitDir, { recursive: true });
    this.relink();
    await this.#detach(commit);
  }

  async destroy(): Promise<void> {
    // Without these two files, neither the pool nor git takes the remains for a worktree.
    rmSync(join(this.#stateDir, "record.json"), { force: true });
    rmSync(join(this.#gitDir, "gitdir"), { force: true, recursive: true });
    for (const folder of [this.#gitDir, this.path, this.#stateDir]) await remove(folder);
  }

  /** Restores the files that tie the worktree to the repository, which a worker may have changed. */
  relink(): void {
    const links = [
      [join(this.#gitDir, "commondir"), "../..\n"],
      [join(this.path, ".git"), `gitdir: ${this.#gitDir}\n`],
      [join(this.#gitDir, "gitdir"), `${join(this.path, ".git")}\n`],
    ] as const;
    for (const [file, text] of links) {
      if (!entryAt(file)?.isFile()) rmSync(file, { recursive: true, force: true });
      if (readIfPresent(file) !== text) writeDurably(file, text);
    }
  }

  /** Only for when no process can be running in the worktree. */
  clearLocks(): void {
    for (const folder of [this.#gitDir, this.#stateDir]) {
      for (const name of listFolder(folder)) {
        if (/\.(lock|tmp)$/.test(name)) rmSync(join(folder, name), { force: true, recursive: true });
      }
    }
  }

  /** Makes git, for whoever runs it in the worktree, show the files as unstaged edits to `base`. */
  async present(base: string, start: string): Promise<void> {
    const lasting = ["HEAD", "commondir", "gitdir", "index", "modules", "refs", "reftable", "locked"];
    for (const name of listFolder(this.#gitDir)) {
      if (!lasting.includes(name)) await remove(join(this.#gitDir, name));
    }
    this.relink();
    await this.#detach(base);
    const index = join(this.#gitDir, "index");
    copyIndex(this.files.index, index);
    if (start !== base) await this.files.git(["read-tree", "--reset", base], { index });
    this.#givenIndex = entryAt(index)?.ctimeMs;
  }

  /** The index that the worker's own git commands use, if any has written to it. */
  workersIndex(): string | undefined {
    const index = join(this.#gitDir, "index");
    const entry = entryAt(index);
    return entry && entry.ctimeMs !== this.#givenIndex ? index : undefined;
  }

  /** Steps off any branch that the worker checked out, so that its later commits cannot move it. */
  async leaveBranch(fallback: string): Promise<void> {
    const head = readIfPresent(join(this.#gitDir, "HEAD"));
    if (head && /^[0-9a-f]+\n$/.test(head)) return;
    const commit = await this.#repo.resolve(`worktrees/${this.name}/HEAD`);
    await this.#detach(commit ?? fallback);
  }

  async #detach(commit: string): Promise<void> {
    if (this.#repo.refs.areFiles) writeDurably(join(this.#gitDir, "HEAD"), `${commit}\n`, { sync: false });
    else await this.#repo.git(["update-ref", "--no-deref", `worktrees/${this.name}/HEAD`, commit]);
  }
}
