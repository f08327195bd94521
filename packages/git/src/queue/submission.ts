import type { Worktree } from "../worktrees/worktree.ts";

export interface Submission {
  id: string;
  /** The full name of the ref to land on. */
  ref: string;
  /** Its difference from its parent is the change. */
  commit: string;
  message: string;
  verify: boolean;
  /** Asked again just before the ref moves. */
  wanted?: () => boolean;
  /** Withdraws it at once, and ends a check that includes it. It is too late once the ref is moving. */
  withdrawal?: AbortSignal;
  /** How long it may wait for others that are about to come, to share a check with them. */
  patienceMs?: number;
}

export type Landing<F> =
  | { kind: "landed"; commit: string; detail?: F; flaky?: boolean }
  /** The tip holds the change already. */
  | { kind: "empty" }
  | { kind: "conflict"; tip: string; files: string[] }
  | { kind: "rejected"; tip: string; detail: F }
  | { kind: "withdrawn" };

export interface Candidate {
  /** Holds `commit`. Setup has not been run for it: call `prepare`. */
  worktree: Worktree;
  /** The ref's tip before these changes, once those ahead of them have landed. */
  base: string;
  commit: string;
  ids: string[];
  changed: string[];
  signal: AbortSignal;
  /** For a verdict that depends on earlier ones. Gives up the worktree and the job, and waits until `base` has landed. */
  baseLanded(): Promise<void>;
}

export interface QueueEvent {
  /** `backlog` comes once, when more jobs would have saved much waiting. */
  kind: "verifying" | "flaky" | "moved" | "backlog";
  ids: string[];
  /** The changes ahead whose outcomes a check assumes. With any, it is speculative. */
  behind?: string[];
  message: string;
}

export interface QueueOptions<F> {
  verify?: (candidate: Candidate) => Promise<{ ok: boolean; detail: F }>;
  /** How many checks of one ref may run at once. Default: 1. */
  jobs?: number;
  signal: AbortSignal;
  /** Follows the last tip that the queue put on a branch, so that landed commits outlive a reset of it. */
  guardRef?: string;
  onEvent?: (event: QueueEvent) => void;
}
