// What follows from tasks' own fields.
import { isOpen, type Task } from "@muster/board";

export type Tasks = ReadonlyMap<number, Task>;

export const tasksOf = (tasks: Iterable<Task>, runId: string): Task[] =>
  [...tasks].filter((task) => task.runId === runId).sort((a, b) => a.id - b.id);

export const idsOf = (tasks: readonly { id: number }[]): number[] => tasks.map(({ id }) => id);

export const agentMayWork = (task: Task): boolean => !task.run || task.fallback === "agent";

export const checksByPerson = (task: Task): string[] =>
  task.accept.filter((command) => !task.modelCommands?.includes(command));

/** Nearest first. */
export function ancestorsOf(tasks: Tasks, task: Task): Task[] {
  const above = new Set<Task>();
  for (let up = tasks.get(task.parent ?? 0); up && !above.has(up); up = tasks.get(up.parent ?? 0))
    above.add(up);
  return [...above];
}

/** The task, and the unfinished tasks below it at any depth. */
export function familyOf(from: { find(id: number): Task | undefined }, task: Task): Task[] {
  const family = new Map([[task.id, task]]);
  for (const member of family.values()) {
    for (const other of member.blockedBy.flatMap((id) => from.find(id) ?? []))
      if (other.parent === member.id) family.set(other.id, other);
  }
  return [...family.values()];
}

/** The tasks that have no children. */
export function leavesOf(tasks: readonly Task[]): Task[] {
  const parents = new Set(tasks.map((task) => task.parent));
  return tasks.filter((task) => !parents.has(task.id));
}

/** Whether a model wrote, or may write, code or commands for these tasks. */
export const involveModels = (tasks: readonly Task[]): boolean =>
  tasks.some((task) => task.modelCommands !== undefined) || leavesOf(tasks).some(agentMayWork);

/** The open tasks that wait for a cancelled one, and so can never start. */
export function strandedTasks(tasks: readonly Task[]): { id: number; blocker: number }[] {
  const cancelled = new Set(idsOf(tasks.filter((task) => task.status === "cancelled")));
  return tasks
    .filter(isOpen)
    .flatMap(({ id, blockedBy }) =>
      blockedBy.flatMap((blocker) => (cancelled.has(blocker) ? { id, blocker } : [])),
    );
}

/** An atomic parent: its children's work lands as its one commit. */
export const isGroup = (task: Task): boolean => task.atomic === true;

export const needsExpansion = (task: Task): boolean => task.forEach !== undefined && !task.expanded;

/** A fan-out's `run` is its children's, not its own. */
export const hasOwnCommand = (task: Task): boolean => Boolean(task.run) && !task.forEach;

/** A fan-out that began with agents, whether or not its pilot has since given it a command. */
export const hasPilot = ({ forEach, run, codemod }: Task): boolean =>
  forEach !== undefined && (!run || run === codemod);
