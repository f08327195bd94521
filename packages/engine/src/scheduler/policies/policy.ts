import type { Task } from "@muster/board";

/** A feature that steers the scheduler from outside. Each lives in one file of this folder. */
export interface Policy {
  /** Hears of every task that has changed, and at the start of all. */
  notice?(taskId: number): void;
  /**
   * Acts on the board before tasks are chosen. `changed` makes the scheduler look again first, and `waiting` keeps
   * it from ending.
   */
  reconcile(): Promise<"changed" | "waiting" | undefined>;
  /** Keeps a ready task from starting. */
  holds?(task: Task): boolean;
  /** Ends what it has under way, when the scheduler stops. */
  stop?(): Promise<void>;
  /** More for the brief of a task's agent. */
  brief?(task: Task): Promise<string | undefined>;
}
