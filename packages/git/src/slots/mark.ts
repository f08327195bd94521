import { spawn } from "node:child_process";
import { existsSync, lstatSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readIfPresent, writeDurably } from "@muster/host";
import { z } from "zod";
import { KeptProcess } from "../runner/kept-process.ts";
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

/** Raw paths, each folder before its contents. The worktree itself is "". */
export interface Scan {
  /** All that changed since the mark. */
  changes: string[];
  /** What changed between the scan before and the mark. That should be only what the refresh wrote. */
  earlier: string[];
  beganMs: number;
}

/** Runs `find` for each file that it is given to compare with, and ends the answer with the exit status. */
const FINDER = `while read -r name; do
  (cd "$1" && exec find . -cnewer "$2/$name" -print0) </dev/null; printf '%s\\0' $?
done`;
/** The disk's clock lags by up to a tick. */
const TICK_MS = 20;
const SHELF_LIFE_MS = 1000;

/**
 * The moment at which a worktree was last fresh. The system stamps every later change to a file's content,
 * mode or name in its ctime, which no program can set, so one scan finds all that has happened since.
 */
export class Mark {
  readonly #worktree: string;
  readonly #file: string;
  /** Dated at the start of the scan that the last refresh relied on. */
  readonly #since: string;
  readonly #finder: KeptProcess;
  #reachesBack = false;
  #shelved: { scan: Scan; at: number } | undefined;

  constructor(worktree: string, stateDir: string, env: NodeJS.ProcessEnv) {
    this.#worktree = worktree;
    this.#file = join(stateDir, "mark");
    this.#since = join(stateDir, "since");
    const options = { cwd: "/", env: { ...env, PATH: "/usr/bin:/bin" }, detached: true };
    this.#finder = new KeptProcess(() =>
      spawn("/bin/sh", ["-c", FINDER, "muster", worktree, stateDir], options),
    );
  }

  close(): void {
    this.#finder.retire();
  }

  /** Undefined if nothing is known about the files. */
  read(): FreshState | undefined {
    try {
      return stateSchema.parse(JSON.parse(readIfPresent(this.#file) ?? ""));
    } catch {
      return undefined;
    }
  }

  /** With `relied`, nothing but that scan has looked at the files, so the next one starts where it began. */
  async set(state: FreshState, relied?: Scan): Promise<void> {
    this.#shelved = undefined;
    writeDurably(this.#file, JSON.stringify(state), { sync: false });
    const { mtimeNs, mtimeMs } = statSync(this.#file, { bigint: true });
    const since = new Date(Math.min(relied?.beganMs ?? Infinity, Number(mtimeMs)) - TICK_MS);
    this.#reachesBack = relied !== undefined;
    if (!existsSync(this.#since)) writeFileSync(this.#since, "");
    // The file system's clock moves in ticks, and a change within this one would not look newer.
    for (;;) {
      utimesSync(this.#since, since, since);
      if (statSync(this.#since, { bigint: true }).ctimeNs !== mtimeNs) return;
      await sleep(1);
    }
  }

  /** Whether the entry was changed, or was `made` anew, since the mark. */
  precedes(raw: string, event: "changed" | "made"): boolean {
    const [mark, entry] = [entryAt(this.#file), entryAt(locate(this.#worktree, raw))];
    if (!mark || !entry) return false;
    return ((event === "made" && entry.birthtimeMs) || entry.ctimeMs) > mark.mtimeMs;
  }

  /** Lets a scan stand for the next, if that comes soon. Nothing may be run in the worktree meanwhile. */
  shelve(scan: Scan | undefined): void {
    this.#shelved = scan && { scan, at: Date.now() };
  }

  async scan(): Promise<Scan> {
    const [shelved, beganMs] = [this.#shelved, Date.now()];
    this.#shelved = undefined;
    if (shelved && Math.abs(beganMs - shelved.at) < SHELF_LIFE_MS) return shelved.scan;
    unlock(this.#worktree);
    const found = await this.#find(this.#reachesBack ? this.#since : this.#file);
    if (!this.#reachesBack) return { changes: found, earlier: [], beganMs };
    const scan: Scan = { changes: [], earlier: [], beganMs };
    const marked = timeOf(this.#file);
    for (const raw of found) {
      const entry = lstatSync(locate(this.#worktree, raw), { bigint: true, throwIfNoEntry: false });
      (entry && entry.ctimeNs <= marked ? scan.earlier : scan.changes).push(raw);
    }
    return scan;
  }

  async #find(reference: string): Promise<string[]> {
    // Several times faster than a walk in Node, and off the event loop.
    const listing = this.#finder.ask(`${basename(reference)}\n`, async (answer) => {
      const paths: string[] = [];
      for (;;) {
        const field = await answer.until("\0");
        if (!field.startsWith(".")) return field === "0" ? paths : undefined;
        paths.push(field.slice(2));
      }
    });
    const listed = await listing.catch(() => undefined);
    if (listed) return listed;
    // A folder is locked, or this system's `find` lacks the test.
    const found: string[] = [];
    await this.#walk("", timeOf(reference), found);
    return found;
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
