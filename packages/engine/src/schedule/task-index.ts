import { type Board, isReady, rankTasks, type Task } from "@muster/board";
import { MusterError } from "@muster/host";
import { isHalted } from "../plan/fan-out.ts";

const shapeOf = (task: Task | undefined) =>
  task &&
  `${task.priority}/${task.estimate}/${task.blockedBy.length + task.unblockedBy.length}/${task.runId}`;

/** The board in memory, kept current one task at a time, with the run's ready tasks in order. */
export class TaskIndex {
  tasks = new Map<number, Task>();
  /** The run's tasks that someone is working on. */
  readonly inProgress = new Set<number>();
  readonly #board: Board;
  readonly #runId: string;
  readonly #children = new Map<number, Set<number>>();
  readonly #outcomes = new Map<number, { failed: number; completed: number }>();
  /** Worst first, so that taking the best ones moves little. Undefined once the graph's shape changed. */
  #ready: Task[] | undefined;
  #compare: (a: Task, b: Task) => number = () => 0;

  constructor(board: Board, runId: string) {
    this.#board = board;
    this.#runId = runId;
  }

  reload(): void {
    for (const collection of [this.inProgress, this.#children, this.#outcomes]) collection.clear();
    this.tasks = this.#board.read().tasks;
    this.#ready = undefined;
    for (const task of this.tasks.values()) this.#count(task, 1);
  }

  refresh(id: number): Task | undefined {
    const before = this.tasks.get(id);
    const task = this.#read(id);
    if (before) this.#count(before, -1);
    if (task) this.#count(task, 1);
    if (task) this.tasks.set(id, task);
    else this.tasks.delete(id);
    if (shapeOf(before) !== shapeOf(task)) this.#ready = undefined;
    if (this.#ready && before && this.#isCandidate(before)) this.#ready.splice(this.#placeOf(before), 1);
    if (this.#ready && task && this.#isCandidate(task)) this.#ready.splice(this.#placeOf(task), 0, task);
    return task;
  }

  /** Best first. */
  *ready(): Generator<Task> {
    if (!this.#ready) {
      this.#compare = rankTasks(this.tasks).compare;
      this.#ready = [...this.tasks.values()]
        .filter((t) => this.#isCandidate(t))
        .sort((a, b) => this.#compare(b, a));
    }
    for (let i = this.#ready.length - 1; i >= 0; i--) {
      const task = this.#ready[i];
      if (task) yield task;
    }
  }

  childrenOf(id: number): Task[] {
    return [...(this.#children.get(id) ?? [])]
      .sort((a, b) => a - b)
      .flatMap((child) => this.tasks.get(child) ?? []);
  }

  parentOf(task: Task): Task | undefined {
    return task.parent === undefined ? undefined : this.tasks.get(task.parent);
  }

  isParent(task: Task): boolean {
    return task.forEach !== undefined || (this.#children.get(task.id)?.size ?? 0) > 0;
  }

  /** Whether the task belongs to a paid fan-out that is going too badly to continue. */
  isHeldBack(task: Task): boolean {
    const parent = this.parentOf(task);
    if (!parent?.forEach || (task.run && !task.fallback)) return false;
    const { failed = 0, completed = 0 } = this.#outcomes.get(parent.id) ?? {};
    return isHalted(failed, completed);
  }

  #read(id: number): Task | undefined {
    try {
      return this.#board.find(id);
    } catch (error) {
      // A corrupt file holds back its own task only. The run's result names it.
      if (error instanceof MusterError) return undefined;
      throw error;
    }
  }

  #isCandidate(task: Task): boolean {
    return task.runId === this.#runId && isReady(task);
  }

  #placeOf(task: Task): number {
    const ready = this.#ready ?? [];
    let [low, high] = [0, ready.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#compare(ready[middle] ?? task, task) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #count(task: Task, step: 1 | -1): void {
    if (step > 0 && task.status === "in_progress" && task.runId === this.#runId) this.inProgress.add(task.id);
    else this.inProgress.delete(task.id);
    if (task.parent === undefined) return;
    const children = this.#children.get(task.parent) ?? new Set();
    this.#children.set(task.parent, children);
    if (step > 0) children.add(task.id);
    else children.delete(task.id);
    const outcomes = this.#outcomes.get(task.parent) ?? { failed: 0, completed: 0 };
    this.#outcomes.set(task.parent, outcomes);
    if (task.status === "failed" || task.status === "completed") outcomes[task.status] += step;
  }
}
