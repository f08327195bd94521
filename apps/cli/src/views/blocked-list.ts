import { depths, describeCycle, findCycle, isBlocked, type Problem, type Task } from "@muster/board";
import { clip, oneLine } from "@muster/host";
import { formatTaskLine } from "./task-line.ts";

const MOST_CAUSES = 3;

function stateOf(task: Task): string {
  const why = task.failure ? `: ${clip(oneLine(task.failure), 100)}` : "";
  if (task.status === "failed") return `failed${why}`;
  if (task.status === "cancelled") return `was cancelled${why}`;
  if (task.status === "waiting_confirmation") return "waits for an answer";
  if (task.status === "in_progress") return `is in progress${task.owner && ` with ${oneLine(task.owner)}`}`;
  return "is ready and not yet claimed";
}

/** Each blocked task, with the tasks at the far end of its wait. */
export function formatBlocked(tasks: ReadonlyMap<number, Task>, problems: Problem[]): string {
  const unreadable = new Set(problems.map(({ id }) => id));
  const movesByItself = (id: number) =>
    Number(["pending", "in_progress"].includes(tasks.get(id)?.status ?? ""));
  const describe = (id: number) => {
    const task = tasks.get(id);
    if (task) return `#${id} ${stateOf(task)}`;
    return unreadable.has(id) ? `#${id} has a file that cannot be read` : `#${id} does not exist`;
  };

  // Only a few causes are carried down, those that need a person first, which keeps this linear.
  const roots = new Map<number, number[]>();
  const depthOf = depths(tasks);
  for (const id of depthOf.keys()) {
    const task = tasks.get(id);
    if (!task || !isBlocked(task)) continue;
    const found = [...new Set(task.blockedBy.flatMap((blocker) => roots.get(blocker) ?? blocker))];
    roots.set(
      id,
      found.sort((a, b) => movesByItself(a) - movesByItself(b) || a - b).slice(0, MOST_CAUSES + 1),
    );
  }

  const cycle = findCycle(tasks);
  const causeOf = ({ id }: Task) => {
    if (cycle && !Number.isFinite(depthOf.get(id)))
      return `a cycle (the board holds ${describeCycle(cycle)})`;
    return (roots.get(id) ?? [])
      .map((root, at) => (at < MOST_CAUSES ? describe(root) : "and more"))
      .join("; ");
  };
  return [...tasks.values()]
    .filter(isBlocked)
    .map((task) => `${formatTaskLine(task)}\n    cause: ${causeOf(task)}`)
    .join("\n");
}
