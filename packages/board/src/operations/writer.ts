// One process's writes to a board. They take turns here, in the order asked, so that they never poll the lock.

import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { appendLines, syncFolder, syncInBackground } from "@muster/host";
import { ChangeSet } from "../changes/change-set.ts";
import { BoardFiles } from "../storage/board-files.ts";
import { withBoardLock } from "../storage/board-lock.ts";
import { type EventFormatter, loadEventFormatter } from "../storage/events.ts";
import { commit, type FileChange, recover, type Sync } from "../storage/journal.ts";
import { EVENTS, FORMAT_VERSION, GITIGNORE, MARK, VERSION } from "../storage/layout.ts";

const firstFiles: FileChange[] = [
  { path: GITIGNORE, text: `*\n!/task_*.json\n!/${MARK}\n` },
  { path: VERSION, text: `${FORMAT_VERSION}\n` },
];

/** A busy run always has a write waiting. Without a pause, another process that polls the lock would never get it. */
const LONGEST_TURN_MS = 400;
const PAUSE_MS = 20;

/** The call is the same for a file. */
const syncAtOnce: Sync = async (path) => syncFolder(path);

export interface WriteTerms {
  /** It reads the board only through its transaction, so it can share a commit with the writes before it. */
  grouped?: boolean;
  /** Its events need not survive a power cut. */
  unsynced?: boolean;
}

interface Write extends WriteTerms {
  /** Returns what tells its caller, once the change is durable. */
  make(changes: ChangeSet): () => void;
  reject(error: unknown): void;
}

export class Writer {
  readonly #dir: string;
  readonly #flush: Sync;
  readonly #onWritten: () => void;
  readonly #waiting: Write[] = [];
  #formatter: Promise<EventFormatter> | undefined;
  #draining = false;
  #committing = false;

  constructor(dir: string, blocking: boolean, onWritten: () => void) {
    this.#flush = blocking ? syncAtOnce : syncInBackground;
    this.#dir = dir;
    this.#onWritten = onWritten;
  }

  /** While its own commit waits for the disk, the files are all before it or all after it, and the journal adds nothing. */
  files(): BoardFiles {
    return new BoardFiles(this.#dir, this.#committing ? new Map() : undefined);
  }

  write<T>(change: (changes: ChangeSet) => T, terms: WriteTerms = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      const make = (changes: ChangeSet) => {
        const result = change(changes);
        return () => resolve(result);
      };
      this.#waiting.push({ ...terms, make, reject });
      if (!this.#draining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    for (let since = performance.now(); this.#waiting.length > 0; ) {
      if (performance.now() - since > LONGEST_TURN_MS) {
        await sleep(PAUSE_MS);
        since = performance.now();
      }
      const group: Write[] = [];
      try {
        this.#formatter ??= loadEventFormatter();
        const format = await this.#formatter;
        const answers = await withBoardLock(this.#dir, () => this.#commitNext(group, format));
        this.#onWritten();
        for (const answer of answers) answer();
      } catch (error) {
        for (const { reject } of group.length > 0 ? group : this.#waiting.splice(0, 1)) reject(error);
      }
      // Callers go on first, and may add to the next group.
      await Promise.resolve();
    }
    this.#draining = false;
  }

  /** Takes the next write and the grouped ones behind it into `group`. One that throws is left out of the commit. */
  async #commitNext(group: Write[], format: EventFormatter): Promise<(() => void)[]> {
    const dir = this.#dir;
    // First, since it refuses a newer format, whose journal must be left alone.
    this.files();
    await recover(dir, this.#flush);
    const alone = this.#waiting.findIndex(({ grouped }, at) => at > 0 && !grouped);
    group.push(...this.#waiting.splice(0, alone < 0 ? this.#waiting.length : alone));
    const files = new Map<string, FileChange>();
    let events: string[] = [];
    let durable = false;
    const answers = group.map(({ make, reject, unsynced }) => {
      try {
        const changes = new ChangeSet(new BoardFiles(dir, files));
        const answer = make(changes);
        const [own, lines] = [changes.fileChanges(), changes.events.map(format)];
        for (const change of own) {
          const earlier = files.get(change.path);
          files.set(change.path, earlier && earlier.sync !== false ? { ...change, sync: true } : change);
        }
        events = events.concat(lines);
        durable ||= own.length > 0 || (lines.length > 0 && !unsynced);
        return answer;
      } catch (error) {
        return () => reject(error);
      }
    });
    if (files.size + events.length === 0) return answers;
    const missing = firstFiles.filter(({ path }) => !fs.existsSync(join(dir, path)));
    if (!durable && missing.length === 0) {
      appendLines(join(dir, EVENTS), events, { sync: false });
      return answers;
    }
    this.#committing = true;
    await commit(dir, [...missing, ...files.values()], events, this.#flush).finally(() => {
      this.#committing = false;
    });
    return answers;
  }
}
