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
  /** The ref's tip before these changes. */
  base: string;
  commit: string;
  ids: string[];
  changed: string[];
  signal: AbortSignal;
}

export interface QueueEvent {
  kind: "verifying" | "flaky" | "moved";
  ids: string[];
  message: string;
}

export interface QueueOptions<F> {
  verify?: (candidate: Candidate) => Promise<{ ok: boolean; detail: F }>;
  signal: AbortSignal;
  /** Follows the last tip that the queue put on a branch, so that landed commits outlive a reset of it. */
  guardRef?: string;
  onEvent?: (event: QueueEvent) => void;
}
