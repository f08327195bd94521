import { isOpen, type Task } from "@muster/board";

/** The open tasks that wait for a cancelled one, and so can never start. */
export function strandedTasks(tasks: readonly Task[]): { id: number; blocker: number }[] {
  const cancelled = new Set(tasks.filter((task) => task.status === "cancelled").map((task) => task.id));
  return tasks
    .filter(isOpen)
    .flatMap(({ id, blockedBy }) =>
      blockedBy.filter((other) => cancelled.has(other)).map((blocker) => ({ id, blocker })),
    );
}
