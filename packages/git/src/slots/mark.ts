import { execFile } from "node:child_process";
import { lstatSync, statSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { readIfPresent, writeDurably } from "@muster/host";
import { z } from "zod";
import { splitFields } from "../runner/git.ts";
import { entryAt, locate, unlock } from "../runner/paths.ts";

const stateSchema = z.object({
  commit: z.string(),
  /** A digest of the git settings that the files were checked out under. */
  settings: z.string(),
  /** The raw paths of the submodules that were supplied, each with its commit. */
  submodules: z.array(z.object({ path: z.string(), commit: z.string() })),
  /** The raw paths that `keepCaches` spared. */
  caches: z.array(z.string()),
});
export type FreshState = z.infer<typeof stateSchema>;

/**
 * The moment at which a worktree was last fresh. The system stamps every later change to a file's content,
 * mode or name in its ctime, which no program can set, so one scan finds all that has happened since.
 */
export class Mark {
  readonly #worktree: string;
  readonly #file: string;

  constructor(worktree: string, stateDir: string) {
    this.#worktree = worktree;
    this.#file = join(stateDir, "mark");
  }

  /** Undefined if nothing is known about the files. */
  read(): FreshState | undefined {
    try {
      return stateSchema.parse(JSON.parse(readIfPresent(this.#file) ?? ""));
    } catch {
      return undefined;
    }
  }

  async set(state: FreshState): Promise<void> {
    writeDurably(this.#file, JSON.stringify(state), { sync: false });
    // The file system's clock moves in ticks, and a change within this one would not look newer.
    const tick = `${this.#file}.tick`;
    for (;;) {
      writeFileSync(tick, "tick");
      if (timeOf(tick) !== timeOf(this.#file)) return;
      await sleep(1);
    }
  }

  /** Whether the entry was changed, or was `made` anew, since the mark. */
  precedes(raw: string, event: "changed" | "made"): boolean {
    const [mark, entry] = [entryAt(this.#file), entryAt(locate(this.#worktree, raw))];
    if (!mark || !entry) return false;
    return ((event === "made" && entry.birthtimeMs) || entry.ctimeMs) > mark.mtimeMs;
  }

  /** The raw paths of all that changed, each folder before its contents. The worktree itself is "". */
  async changes(env: NodeJS.ProcessEnv): Promise<string[]> {
    unlock(this.#worktree);
    try {
      // Several times faster than a walk in Node, and off the event loop.
      const { stdout } = await promisify(execFile)("find", [".", "-cnewer", this.#file, "-print0"], {
        cwd: this.#worktree,
        env: { ...env, PATH: "/usr/bin:/bin" },
        encoding: "latin1",
        maxBuffer: Number.POSITIVE_INFINITY,
      });
      return splitFields(stdout).map((path) => path.slice(2));
    } catch {
      // A folder is locked, or this system's `find` lacks the test.
      const found: string[] = [];
      await this.#walk("", timeOf(this.#file), found);
      return found;
    }
  }

  async #walk(raw: string, since: bigint, found: string[]): Promise<void> {
    const path = locate(this.#worktree, raw);
    const entry = lstatSync(path, { bigint: true });
    const changed = entry.ctimeNs > since;
    if (changed) found.push(raw);
    if (!entry.isDirectory()) return;
    if (changed) unlock(path);
    for (const name of await readdir(path, "latin1"))
      await this.#walk(raw ? `${raw}/${name}` : name, since, found);
  }
}

const timeOf = (file: string): bigint => statSync(file, { bigint: true }).mtimeNs;
