import type { Claim } from "../model/claim.ts";
import type { Task } from "../model/task.ts";
import { limits } from "../parsing/limits.ts";
import { type BoardFiles, noSuchTask, tooManyTasks, unlessCorrupt } from "../storage/board-files.ts";
import type { EventCode, EventLine } from "../storage/events.ts";
import type { FileChange } from "../storage/journal.ts";
import { claimFile, MARK, REPLACED, taskFile } from "../storage/layout.ts";
import { formatTask } from "../storage/task-file.ts";

const PRIVATE = 0o600;

/** What a transaction has read and what it will write. It knows no rules. Tasks are replaced, never mutated. */
export class ChangeSet {
  readonly now = new Date().toISOString();
  readonly events: EventLine[] = [];
  readonly created = new Set<number>();
  readonly #disk: BoardFiles;
  readonly #tasks = new Map<number, Task | undefined>();
  readonly #dirty = new Set<number>();
  readonly #claims = new Map<number, Claim | undefined>();
  readonly #files = new Map<string, FileChange>();
  #idsOnDisk: number[] | undefined;
  #mark: number | undefined;

  constructor(disk: BoardFiles) {
    this.#disk = disk;
  }

  find(id: number): Task | undefined {
    if (!this.#tasks.has(id)) this.#tasks.set(id, this.#disk.task(id));
    return this.#tasks.get(id);
  }

  get(id: number): Task {
    const task = this.find(id);
    if (!task) throw noSuchTask(id);
    return task;
  }

  /** For a task's neighbours: one that is corrupt must not stop the change. */
  peek(id: number): Task | undefined {
    return this.#tasks.get(id) ?? unlessCorrupt(() => this.find(id));
  }

  /** Every readable task; with `mentioning`, at least those whose file holds that text. */
  all(mentioning?: string): Task[] {
    const ids = [...new Set([...this.#diskIds(), ...this.created])].sort((a, b) => a - b);
    return ids.flatMap((id) => {
      if (this.#tasks.has(id)) return this.#tasks.get(id) ?? [];
      const task = unlessCorrupt(() => this.#disk.task(id, mentioning));
      if (task) this.#tasks.set(id, task);
      return task ?? [];
    });
  }

  requireRoom(count: number): void {
    if (this.#diskIds().length + this.created.size + count > limits.tasks) throw tooManyTasks(this.#disk.dir);
  }

  add(task: Task): void {
    this.requireRoom(1);
    this.raiseMark(task.id);
    this.created.add(task.id);
    this.#tasks.set(task.id, task);
    this.#dirty.add(task.id);
  }

  patch(id: number, fields: Partial<Task>): Task {
    const task = { ...this.get(id), ...fields, updatedAt: this.now };
    this.#tasks.set(id, task);
    this.#dirty.add(id);
    return task;
  }

  remove(id: number): void {
    this.raiseMark(id);
    this.#tasks.set(id, undefined);
    this.#dirty.add(id);
  }

  /** Puts back the kept copy of a task. A file that it replaces is set aside. */
  restore(copy: Task): void {
    const name = taskFile(copy.id);
    const replaced = this.readFile(name);
    if (replaced !== undefined) this.writeFile(`${REPLACED}/${name}`, replaced);
    this.raiseMark(copy.id);
    this.#tasks.set(copy.id, copy);
    this.#dirty.add(copy.id);
  }

  highWaterMark(): number {
    // After a git merge the file may hold two numbers.
    const marks = () =>
      (
        this.readFile(MARK)
          ?.replaceAll("\0", "")
          .match(/\b\d{1,14}\b/g) ?? []
      ).map(Number);
    // Git may have removed the mark along with the tasks.
    const lastKept = () => (this.readFile(MARK) === undefined ? this.#disk.keptIds().at(-1) : undefined);
    this.#mark ??= Math.max(this.#diskIds().at(-1) ?? 0, lastKept() ?? 0, ...marks());
    return this.#mark;
  }

  raiseMark(id: number): void {
    this.#mark = Math.max(this.highWaterMark(), id);
    this.#files.set(MARK, { path: MARK, text: `${this.#mark}\n` });
  }

  claimOf(id: number): Claim | undefined {
    return this.#claims.has(id) ? this.#claims.get(id) : this.#disk.claim(id);
  }

  claims(): Claim[] {
    const ids = new Set([...this.#disk.claimIds(), ...this.#claims.keys()]);
    return [...ids].flatMap((id) => this.claimOf(id) ?? []);
  }

  setClaim(id: number, claim: Claim | undefined): void {
    const old = this.claimOf(id);
    if (!old && !claim) return;
    const path = claimFile(id);
    // A reboot ends a process's claim whether or not its file survives.
    const sync =
      this.#files.get(path)?.sync || [old, claim].some((one) => one && one.hold.kind !== "process");
    this.#claims.set(id, claim);
    this.#files.set(path, { path, text: claim ? `${JSON.stringify(claim)}\n` : null, mode: PRIVATE, sync });
  }

  readFile(path: string): string | undefined {
    const change = this.#files.get(path);
    return change ? (change.text ?? undefined) : this.#disk.text(path);
  }

  writeFile(path: string, text: string | null): void {
    this.#files.set(path, { path, text, mode: PRIVATE });
  }

  announce(event: EventCode, task: Task, fields: object = {}): void {
    const { id: taskId, runId, subject } = task;
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const about = { runId, taskId, owner: task.owner || undefined, subject };
    this.events.push({ event, ...about, ...Object.fromEntries(given) });
  }

  fileChanges(): FileChange[] {
    const tasks = [...this.#dirty].map((id) => {
      const task = this.#tasks.get(id);
      return { path: taskFile(id), text: task ? formatTask(task) : null, kept: task?.runId !== undefined };
    });
    return [...this.#files.values(), ...tasks];
  }

  #diskIds(): number[] {
    this.#idsOnDisk ??= this.#disk.taskIds();
    return this.#idsOnDisk;
  }
}
