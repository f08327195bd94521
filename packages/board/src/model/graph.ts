// Pure questions about the graph. Nothing here recurses, so a chain may be as deep as the board is large.
import { dependenciesOf, isOpen, type Task } from "./task.ts";

/** A cycle reachable from `starts`, as a path that ends where it began. */
export function cycleFrom(
  starts: Iterable<number>,
  next: (id: number) => readonly number[],
): number[] | undefined {
  const onPath = new Map<number, boolean>();
  const path: { id: number; rest: Iterator<number> }[] = [{ id: 0, rest: starts[Symbol.iterator]() }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const step = top.rest.next();
    if (step.done) {
      onPath.set(top.id, false);
      path.pop();
    } else if (onPath.get(step.value)) {
      const ids = path.map(({ id }) => id);
      return [...ids.slice(ids.indexOf(step.value)), step.value];
    } else if (!onPath.has(step.value)) {
      onPath.set(step.value, true);
      path.push({ id: step.value, rest: next(step.value).values() });
    }
  }
  return undefined;
}

/** Tasks that each wait for the next, ending with the first again: `[1, 2, 1]`. */
export function findCycle(tasks: ReadonlyMap<number, Task>): number[] | undefined {
  return cycleFrom(tasks.keys(), (id) => {
    const task = tasks.get(id);
    return task ? dependenciesOf(task) : [];
  });
}

export function describeCycle(cycle: readonly (number | string)[]): string {
  const steps = cycle.length > 40 ? [...cycle.slice(0, 20), "…", ...cycle.slice(-20)] : cycle;
  return steps.join(" → ");
}

interface Step {
  task: Task;
  weight: number;
  /** The length of the longest path that starts with this task. */
  remaining: number;
  /** The next task on that path. */
  next: Step | undefined;
  unvisitedDependents: number;
}

type EstimateOf = (task: Task) => number | undefined;

function longestPaths(
  tasks: ReadonlyMap<number, Task>,
  estimateOf: EstimateOf = (task) => task.estimate,
): Map<number, Step> {
  const open = [...tasks.values()].filter(isOpen);
  const estimates = open.map(estimateOf).filter((estimate) => estimate !== undefined);
  const usual = estimates.reduce((sum, estimate) => sum + estimate, 0) / estimates.length || 1;
  const steps = new Map<number, Step>();
  for (const task of open) {
    const weight = estimateOf(task) ?? usual;
    steps.set(task.id, { task, weight, remaining: weight, next: undefined, unvisitedDependents: 0 });
  }
  const eachBlocker = (step: Step, visit: (blocker: Step, waiter: Step) => void) => {
    for (const id of step.task.blockedBy) {
      const blocker = steps.get(id);
      if (blocker) visit(blocker, step);
    }
  };
  const count = (blocker: Step) => blocker.unvisitedDependents++;
  for (const step of steps.values()) eachBlocker(step, count);

  // From the last tasks back to the first. Those in a hand-made cycle are never reached.
  const queue = [...steps.values()].filter((step) => step.unvisitedDependents === 0);
  const extend = (blocker: Step, waiter: Step) => {
    if (!blocker.next || waiter.remaining > blocker.next.remaining) {
      blocker.next = waiter;
      blocker.remaining = blocker.weight + waiter.remaining;
    }
    if (--blocker.unvisitedDependents === 0) queue.push(blocker);
  };
  for (const step of queue) eachBlocker(step, extend);
  return steps;
}

/** The order to start tasks in: by priority, then the longest remaining path, then id. */
export function rankTasks(
  tasks: ReadonlyMap<number, Task>,
  estimateOf?: EstimateOf,
): {
  compare(a: Task, b: Task): number;
  remaining: Map<number, number>;
} {
  const remaining = new Map<number, number>();
  for (const step of longestPaths(tasks, estimateOf).values()) remaining.set(step.task.id, step.remaining);
  const ahead = (task: Task) => remaining.get(task.id) ?? 0;
  return { remaining, compare: (a, b) => a.priority - b.priority || ahead(b) - ahead(a) || a.id - b.id };
}

/** The longest chain of open tasks, its length, and the length of all open tasks end to end. */
export function criticalPath(tasks: ReadonlyMap<number, Task>): {
  ids: number[];
  length: number;
  total: number;
} {
  let first: Step | undefined;
  let total = 0;
  for (const step of longestPaths(tasks).values()) {
    total += step.weight;
    if (!first || step.remaining > first.remaining) first = step;
  }
  const ids: number[] = [];
  for (let step = first; step; step = step.next) ids.push(step.task.id);
  return { ids, length: first?.remaining ?? 0, total };
}

/** Each task after its dependencies, with its depth. Those held by a cycle come last, at depth Infinity. */
export function depths(tasks: ReadonlyMap<number, Task>): Map<number, number> {
  const depthOf = new Map<number, number>();
  const waits = new Map<number, number>();
  const dependents = new Map<number, number[]>([...tasks.keys()].map((id) => [id, []]));
  for (const task of tasks.values()) {
    const present = dependenciesOf(task).filter((id) => tasks.has(id));
    for (const id of present) dependents.get(id)?.push(task.id);
    waits.set(task.id, present.length);
    if (present.length === 0) depthOf.set(task.id, 0);
  }
  for (const [id, depth] of depthOf) {
    for (const dependent of dependents.get(id) ?? []) {
      const left = (waits.get(dependent) ?? 0) - 1;
      waits.set(dependent, left);
      if (left === 0) depthOf.set(dependent, depth + 1);
    }
  }
  for (const id of tasks.keys()) if (!depthOf.has(id)) depthOf.set(id, Number.POSITIVE_INFINITY);
  return depthOf;
}
