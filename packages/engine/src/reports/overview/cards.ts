import type { Spending } from "@muster/agent";
import { criticalPath, dependenciesOf, isReady, type Status, type Task } from "@muster/board";
import { clip } from "@muster/host";
import { usageOfTask } from "../../model/spending.ts";

/** A status, with `pending` told apart. */
export type CardState = Exclude<Status, "pending"> | "ready" | "blocked";

/** What an overview needs of a task. It is small, because a board may hold thousands. */
export interface Card {
  id: number;
  subject: string;
  state: CardState;
  owner: string;
  dependsOn: number[];
  parent?: number;
  /** Its question, or why it failed. */
  note?: string;
  costUsd?: number;
}

export function cardOf(task: Task, spending?: Spending): Card {
  const { id, status, owner, parent } = task;
  const note = status === "waiting_confirmation" ? task.output?.summary : task.failure;
  return {
    id,
    subject: clip(task.subject, 300),
    state: status !== "pending" ? status : isReady(task) ? "ready" : "blocked",
    owner,
    dependsOn: dependenciesOf(task).sort((a, b) => a - b),
    parent,
    note: note && clip(note, 300),
    costUsd: spending && usageOfTask(spending, id)?.costUsd,
  };
}

/** The chain that decides when the work ends: as it happened so far, then the longest that is left. */
export function decidingPath(tasks: ReadonlyMap<number, Task>): number[] {
  const lastDone = (ids: number[]) =>
    ids
      .flatMap((id) => tasks.get(id) ?? [])
      .filter((task) => task.status === "completed")
      .sort((a, b) => (a.completedAt ?? "").localeCompare(b.completedAt ?? ""))
      .at(-1);
  const ahead = criticalPath(tasks).ids;
  const next = tasks.get(ahead[0] ?? 0);
  const behind = new Set<number>();
  let task = lastDone(next ? dependenciesOf(next) : [...tasks.keys()]);
  for (; task && !behind.has(task.id); task = lastDone(dependenciesOf(task))) behind.add(task.id);
  return [...[...behind].reverse(), ...ahead];
}
