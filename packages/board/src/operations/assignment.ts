import type { Task } from "../model/task.ts";
import type { Board } from "./board.ts";

const fold = (name: string) => name.trim().replace(/^@/, "").toLowerCase();

export const isSameOwner = (a: string, b: string): boolean => fold(a) === fold(b);

/**
 * Whom each of these tasks is assigned to: the `owner` of a pending task, unless a claim wrote it there.
 * Muster clears that name when it reopens a task, but a person who edits the status by hand leaves it.
 */
export function assignments(board: Board, tasks: readonly Task[]): Map<number, string> {
  const named = tasks.filter((task) => task.status === "pending" && task.owner.trim());
  if (named.length === 0) return new Map();
  const claimers = new Map<number | undefined, string | undefined>();
  for (const { event, taskId, owner } of board.events().events) {
    if (event === "task.claimed") claimers.set(taskId, owner);
    else if (event === "task.released" || event === "task.reopened") claimers.delete(taskId);
  }
  return new Map(
    named.filter(({ id, owner }) => claimers.get(id) !== owner).map(({ id, owner }) => [id, owner]),
  );
}
