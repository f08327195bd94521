import type { ForEach } from "./for-each.ts";
import type { TaskOutput } from "./schemas.ts";
import type { Status } from "./status.ts";

export const DEFAULT_PRIORITY = 2;

/** A task as read from its file. Fields that Muster does not know are on the object too, and are kept. */
export interface Task {
  id: number;
  subject: string;
  description: string;
  status: Status;
  owner: string;
  blockedBy: number[];
  unblockedBy: number[];
  blocks: number[];
  files: string[];
  accept: string[];
  priority: number;
  run?: string;
  estimate?: number;
  timeout?: number;
  forEach?: ForEach;
  parent?: number;
  atomic?: boolean;
  fallback?: "agent";
  /** Those of `blockedBy` that follow from a group, and go when their cause goes. */
  groupBlockers?: number[];
  /** Those of its commands that a model wrote. */
  modelCommands?: string[];
  checklist?: { text: string; done: boolean }[];
  /** `forEach` has made its children. */
  expanded?: boolean;
  /** What its fan-out's `from` found in its files. */
  findings?: { path: string; line?: number; message: string }[];
  /** There were more than it can hold, so none at all may be left in its files. */
  moreFindings?: boolean;
  /** The command that this fan-out took over from its pilot. */
  codemod?: string;
  completedOutside?: boolean;
  /** Why it failed or was cancelled. */
  failure?: string;
  output?: TaskOutput;
  runId?: string;
  commit?: string;
  createdAt?: string;
  updatedAt?: string;
  completedAt?: string;
}

/** Something wrong with a file on the board. The rest of the board still works. */
export interface Problem {
  file: string;
  /** Set when this task could not be read. */
  id?: number;
  message: string;
}

export const isReady = (task: Task): boolean => task.status === "pending" && task.blockedBy.length === 0;

export const isBlocked = (task: Task): boolean => task.status === "pending" && task.blockedBy.length > 0;

export const isOpen = (task: Task): boolean => task.status !== "completed" && task.status !== "cancelled";

/** Finished or not. */
export const dependenciesOf = (task: Task): number[] => task.blockedBy.concat(task.unblockedBy);

/** `1, 2, 3`, cut short when there are many. */
export function listIds(ids: readonly number[], most = 20): string {
  const shown = ids.slice(0, most).join(", ");
  return ids.length > most ? `${shown} and ${ids.length - most} more` : shown;
}
