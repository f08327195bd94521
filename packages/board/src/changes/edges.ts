import { CycleError } from "../model/cycle-error.ts";
import { cycleFrom } from "../model/graph.ts";
import { type Edge, staleEdges, withoutBlockers } from "../model/stale-edges.ts";
import { dependenciesOf, isReady, type Task } from "../model/task.ts";
import type { ChangeSet } from "./change-set.ts";

const SHORT_SEARCH = 50;

/** Keeps both ends of every edge in step within one transaction, and the graph free of cycles. */
export class Edges {
  readonly #changes: ChangeSet;
  readonly #added: Edge[] = [];
  /** Tasks whose blockers changed and that have no event for it yet. */
  readonly #unannounced = new Set<number>();

  constructor(changes: ChangeSet) {
    this.#changes = changes;
  }

  link(waiter: number, blockers: readonly number[]): void {
    const changes = this.#changes;
    const task = changes.get(waiter);
    const fresh = [...new Set(blockers)]
      .filter((id) => !task.blockedBy.includes(id) && !task.unblockedBy.includes(id))
      .map((id) => changes.get(id));
    if (fresh.length === 0) return;
    const idsOf = (finished: boolean) =>
      fresh.filter(({ status }) => (status === "completed") === finished).map(({ id }) => id);
    changes.patch(waiter, {
      blockedBy: task.blockedBy.concat(idsOf(false)),
      unblockedBy: task.unblockedBy.concat(idsOf(true)),
    });
    for (const { id, blocks } of fresh) {
      if (!blocks.includes(waiter)) changes.patch(id, { blocks: blocks.concat(waiter) });
      this.#added.push({ waiter, blocker: id });
    }
    this.#unannounced.add(waiter);
  }

  /** Works when the blocker is missing or corrupt, which is how a dangling edge is removed. */
  unlink(waiter: number, blocker: number): void {
    const changes = this.#changes;
    const blocks = changes.peek(blocker)?.blocks;
    if (blocks?.includes(waiter)) changes.patch(blocker, { blocks: blocks.filter((id) => id !== waiter) });
    const task = changes.peek(waiter);
    if (!task || !dependenciesOf(task).includes(blocker)) return;
    const unblockedBy = task.unblockedBy.filter((id) => id !== blocker);
    changes.patch(waiter, { ...withoutBlockers(task, [blocker]), unblockedBy });
    this.#unannounced.add(waiter);
  }

  /** Moves the completed ones among `candidates` out of the task's `blockedBy`. */
  settle(task: Task, candidates = task.blockedBy): Task {
    const finished = candidates.filter((id) => this.#changes.peek(id)?.status === "completed");
    if (finished.length === 0) return task;
    const settled = this.#changes.patch(task.id, withoutBlockers(task, finished));
    const by = finished.at(-1);
    const owner = (by && this.#changes.peek(by)?.owner) || undefined;
    if (isReady(settled)) this.#changes.announce("task.unblocked", settled, { by, owner });
    return settled;
  }

  unblockDependents(id: number): void {
    for (const waiter of this.#changes.get(id).blocks) {
      const task = this.#changes.peek(waiter);
      if (task?.blockedBy.includes(id)) this.settle(task, [id]);
    }
  }

  /** Searches the whole board for the task's dependents, since hand-written files leave `blocks` behind. */
  findDependents(id: number): Task[] {
    const found = this.#changes.all(String(id)).filter((task) => dependenciesOf(task).includes(id));
    const { blocks } = this.#changes.get(id);
    const all = new Set([...blocks, ...found.map((task) => task.id)]);
    if (all.size > blocks.length) this.#changes.patch(id, { blocks: [...all] });
    return found;
  }

  mend(): void {
    const changes = this.#changes;
    for (const [id, fields] of staleEdges(new Map(changes.all().map((task) => [task.id, task]))).fixes) {
      const wasReady = isReady(changes.get(id));
      const task = changes.patch(id, fields);
      changes.announce("task.updated", task, { fields: Object.keys(fields) });
      if (isReady(task) && !wasReady) changes.announce("task.unblocked", task);
    }
  }

  /** Whether the task's blockers changed. The caller then owes the event. */
  takeChange(id: number): boolean {
    return this.#unannounced.delete(id);
  }

  /** Ends the transaction. One search covers all new edges, which keeps a large plan linear. */
  finish(): void {
    this.#refuseCycle();
    for (const id of this.#unannounced) {
      const task = this.#changes.peek(id);
      if (!task || this.#changes.created.has(id)) continue;
      this.#changes.announce("task.updated", task, { fields: ["blockedBy"] });
      if (isReady(task)) this.#changes.announce("task.unblocked", task);
    }
  }

  #refuseCycle(): void {
    const changes = this.#changes;
    const search = (edges: Edge[], budget: number) => {
      let left = budget;
      const next = (id: number) => {
        const task = left-- > 0 ? changes.peek(id) : undefined;
        return task ? dependenciesOf(task) : [];
      };
      return cycleFrom(
        edges.map(({ blocker }) => blocker),
        next,
      );
    };
    // A new task that nothing waits for closes no cycle, so a chain grows without being walked to its end.
    // The short search is for a hand-written file that named the new id in advance.
    const suspects = this.#added.filter(
      ({ waiter }) => !changes.created.has(waiter) || changes.peek(waiter)?.blocks.length,
    );
    const cycle = search(suspects, Number.POSITIVE_INFINITY) ?? search(this.#added, SHORT_SEARCH);
    if (!cycle) return;
    const waiters = new Set(suspects.map(({ waiter }) => waiter));
    const start = Math.max(
      0,
      cycle.findIndex((id) => waiters.has(id)),
    );
    throw new CycleError([...cycle.slice(start, -1), ...cycle.slice(0, start + 1)]);
  }
}
