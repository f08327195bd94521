import fs from "node:fs";
import { join, resolve } from "node:path";
import { appendLines, logLength, watchFolder } from "@muster/host";
import { ChangeSet } from "../changes/change-set.ts";
import { Transaction } from "../changes/transaction.ts";
import type { Claim } from "../model/claim.ts";
import { describeDoubt, staleEdges } from "../model/stale-edges.ts";
import type { Problem, Task } from "../model/task.ts";
import { BoardFiles, noSuchTask } from "../storage/board-files.ts";
import { withBoardLock } from "../storage/board-lock.ts";
import {
  type BoardEvent,
  type EventFormatter,
  loadEventFormatter,
  type NewEvent,
  readEvents,
} from "../storage/events.ts";
import { commit, type FileChange, recover } from "../storage/journal.ts";
import { EVENTS, FORMAT_VERSION, GITIGNORE, MARK, sideFile, taskFile, VERSION } from "../storage/layout.ts";

const firstFiles: FileChange[] = [
  { path: GITIGNORE, text: `*\n!/task_*.json\n!/${MARK}\n` },
  { path: VERSION, text: `${FORMAT_VERSION}\n` },
];

export class Board {
  readonly dir: string;
  readonly #log: string;
  readonly #followers = new Set<() => void>();
  #formatter: Promise<EventFormatter> | undefined;
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(dir: string) {
    this.dir = resolve(dir);
    this.#log = join(this.dir, EVENTS);
  }

  /** Every readable task, in order of id, with its edges as `mendEdges` would leave them. Takes no lock. */
  read(): { tasks: Map<number, Task>; problems: Problem[] } {
    const { tasks, problems } = new BoardFiles(this.dir).tasks();
    const { fixes, doubtful } = staleEdges(tasks);
    for (const [id, fields] of fixes) Object.assign(tasks.get(id) ?? {}, fields);
    for (const edge of doubtful) {
      const { message, remedy } = describeDoubt(edge);
      problems.push({ file: join(this.dir, taskFile(edge.blocker)), message: `${message} ${remedy}` });
    }
    return { tasks, problems };
  }

  /** The task exactly as its file has it. Throws when the file is corrupt. */
  find(id: number): Task | undefined {
    return new BoardFiles(this.dir).task(id);
  }

  get(id: number): Task {
    const task = this.find(id);
    if (!task) throw noSuchTask(id);
    return task;
  }

  /** Tasks of runs, as Muster last wrote them, whose files something else has removed or put back to an older state. */
  displaced(ids?: readonly number[]): Task[] {
    const files = new BoardFiles(this.dir);
    return (ids ?? files.keptIds()).flatMap((id) => files.displaced(id) ?? []);
  }

  /** Puts back a run's displaced tasks and returns their ids. */
  restore(runId: string): Promise<number[]> {
    return this.#write(async (changes) => {
      const copies = this.displaced().filter((task) => task.runId === runId);
      for (const copy of copies) changes.restore(copy);
      if (copies.length > 0) await commit(this.dir, changes.fileChanges(), []);
      return copies.map(({ id }) => id);
    });
  }

  claimOf(id: number): Claim | undefined {
    return new BoardFiles(this.dir).claim(id);
  }

  claims(): Claim[] {
    const files = new BoardFiles(this.dir);
    return files.claimIds().flatMap((id) => files.claim(id) ?? []);
  }

  readFile(relativePath: string): string | undefined {
    return new BoardFiles(this.dir).text(sideFile(relativePath));
  }

  /** Runs `change` once, under the board lock. Its files and events become durable together, or not at all. */
  transact<T>(change: (tx: Transaction) => T): Promise<T> {
    return this.#write(async (changes, format) => {
      const result = Transaction.run(changes, change);
      const files = changes.fileChanges();
      if (files.length + changes.events.length > 0) {
        await commit(this.dir, [...this.#missingFirstFiles(), ...files], changes.events.map(format));
      }
      return result;
    });
  }

  /** What `transact` would return or throw. Nothing is written. */
  preview<T>(change: (tx: Transaction) => T): T {
    return Transaction.run(new ChangeSet(new BoardFiles(this.dir)), change);
  }

  /** Logs an event that goes with no change. It is not synced, so a power cut may lose it. */
  emit(event: NewEvent): Promise<void> {
    return this.#write(async (changes, format) => {
      Transaction.run(changes, (tx) => tx.emit(event));
      const missing = this.#missingFirstFiles();
      if (missing.length > 0) await commit(this.dir, missing, []);
      appendLines(this.#log, changes.events.map(format), { sync: false });
    });
  }

  /** The events from a byte offset on, and the offset to read from next. */
  events(offset = 0): { events: BoardEvent[]; offset: number } {
    return readEvents(this.#log, offset);
  }

  eventsEnd(): number {
    return logLength(this.#log);
  }

  /** Delivers each event from `offset` on, once and in order, whichever process wrote it. */
  follow(
    offset: number,
    listener: (events: BoardEvent[], offset: number) => void,
  ): { flush(): void; stop(): void } {
    let position = offset;
    const flush = () => {
      if (!this.#followers.has(flush)) return;
      const read = this.events(position);
      position = read.offset;
      if (read.events.length > 0) listener(read.events, position);
    };
    this.#followers.add(flush);
    const unwatch = watchFolder(this.dir, (name = EVENTS) => {
      if (name === EVENTS) flush();
    });
    queueMicrotask(flush);
    const stop = () => {
      this.#followers.delete(flush);
      unwatch();
    };
    return { flush, stop };
  }

  #missingFirstFiles(): FileChange[] {
    return firstFiles.filter(({ path }) => !fs.existsSync(join(this.dir, path)));
  }

  /** This process's writes take turns here, in the order asked, so that they never poll the lock. */
  #write<T>(work: (changes: ChangeSet, format: EventFormatter) => Promise<T>): Promise<T> {
    const write = this.#lastWrite.then(async () => {
      this.#formatter ??= loadEventFormatter();
      const format = await this.#formatter;
      const result = await withBoardLock(this.dir, async () => {
        // Made first, since it refuses a newer format, whose journal must be left alone.
        const files = new BoardFiles(this.dir);
        await recover(this.dir);
        return work(new ChangeSet(files), format);
      });
      // Apart from this promise, so that a listener's error cannot pass for a failed write.
      for (const flush of this.#followers) queueMicrotask(flush);
      return result;
    });
    this.#lastWrite = write.catch(() => {});
    return write;
  }
}
