import { type Board, isOpen, isReady, rankTasks, type Task } from "@muster/board";
import { literalGlob, MusterError } from "@muster/host";

/** Whether the change may alter the order of tasks. Work that merely gets done does not. */
function isReshaped(before: Task | undefined, after: Task | undefined): boolean {
  if (!before || !after) return before !== after;
  if (before.priority !== after.priority || before.estimate !== after.estimate) return true;
  if (isOpen(before) !== isOpen(after) && after.status !== "completed") return true;
  const finished = new Set(after.unblockedBy);
  const left = before.blockedBy.filter((id) => !finished.has(id));
  return left.length !== after.blockedBy.length || left.some((id, at) => id !== after.blockedBy[at]);
}

/** The board in memory, kept current one task at a time, with the run's ready tasks in order. */
export class TaskIndex {
  tasks = new Map<number, Task>();
  /** The run's tasks that someone is working on. */
  readonly inProgress = new Set<number>();
  readonly #board: Board;
  readonly #runId: string;
  readonly #children = new Map<number, Set<number>>();
  readonly #readyParents = new Set<number>();
  readonly #reshaped = new Set<number>();
  readonly #globs = new WeakMap<Task, string[]>();
  /** Worst first, so that taking the best ones moves little. Undefined once the graph's shape changed. */
  #ready: Task[] | undefined;
  #compare: (a: Task, b: Task) => number = () => 0;
  #estimateOf: ((task: Task) => number | undefined) | undefined;

  constructor(board: Board, runId: string) {
    this.#board = board;
    this.#runId = runId;
  }

  reload(): void {
    for (const collection of [this.inProgress, this.#children, this.#readyParents, this.#reshaped])
      collection.clear();
    this.tasks = this.#board.read().tasks;
    this.#ready = undefined;
    for (const task of this.tasks.values()) this.#count(task, 1);
  }

  refresh(id: number): void {
    const before = this.tasks.get(id);
    const task = this.#read(id);
    if (before) this.#count(before, -1);
    if (task) this.#count(task, 1);
    if (task) this.tasks.set(id, task);
    else this.tasks.delete(id);
    const completedByHand =
      task?.status === "completed" && before?.status !== "completed" && !task.completedAt;
    if (completedByHand || isReshaped(before, task)) {
      this.#ready = undefined;
      this.#reshaped.add(id);
    }
    if (this.#ready && before && this.#isCandidate(before)) this.#ready.splice(this.#placeOf(before), 1);
    if (this.#ready && task && this.#isCandidate(task)) this.#ready.splice(this.#placeOf(task), 0, task);
  }

  /** Best first. */
  *ready(): Generator<Task> {
    if (!this.#ready) {
      this.#compare = rankTasks(this.tasks, this.#estimateOf).compare;
      this.#ready = [...this.tasks.values()]
        .filter((t) => this.#isCandidate(t))
        .sort((a, b) => this.#compare(b, a));
    }
    for (let i = this.#ready.length - 1; i >= 0; i--) {
      const task = this.#ready[i];
      if (task) yield task;
    }
  }

  /** Orders the tasks by these estimates from now on. */
  rankBy(estimateOf: (task: Task) => number | undefined): void {
    this.#estimateOf = estimateOf;
    this.#ready = undefined;
  }

  pick(ids: Iterable<number>): Task[] {
    return [...ids].flatMap((id) => this.tasks.get(id) ?? []);
  }

  /** Ready fan-outs and parents. */
  readyParents(): Task[] {
    return this.pick(this.#readyParents);
  }

  /** Whether a task that changed since the last call has an edge with only one end, as a hand edit leaves. */
  hasLooseEdges(): boolean {
    const changed = this.pick(this.#reshaped);
    this.#reshaped.clear();
    return changed.some(({ id, status, blockedBy }) =>
      status === "completed"
        ? [...this.tasks.values()].some((other) => other.blockedBy.includes(id))
        : blockedBy.some((other) => {
            const blocker = this.tasks.get(other);
            return blocker && (blocker.status === "completed" || !blocker.blocks.includes(id));
          }),
    );
  }

  /** The files that a task holds while it runs. A fan-out's children have paths, which are no patterns. */
  globsOf(task: Task): readonly string[] {
    if (task.forEach) return [];
    if (!this.parentOf(task)?.expanded) return task.files;
    const globs = this.#globs.get(task) ?? task.files.map(literalGlob);
    this.#globs.set(task, globs);
    return globs;
  }

  childrenOf(id: number): Task[] {
    return this.pick([...(this.#children.get(id) ?? [])].sort((a, b) => a - b));
  }

  parentOf(task: Task): Task | undefined {
    return task.parent === undefined ? undefined : this.tasks.get(task.parent);
  }

  isParent(task: Task): boolean {
    return task.forEach !== undefined || (this.#children.get(task.id)?.size ?? 0) > 0;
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
    const mayGroup =
      task.forEach !== undefined || task.unblockedBy.some((id) => this.tasks.get(id)?.parent === task.id);
    if (step > 0 && mayGroup && this.#isCandidate(task)) this.#readyParents.add(task.id);
    else this.#readyParents.delete(task.id);
    if (task.parent === undefined) return;
    const children = this.#children.get(task.parent) ?? new Set();
    this.#children.set(task.parent, children);
    if (step > 0) children.add(task.id);
    else children.delete(task.id);
  }
}
