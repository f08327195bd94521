// A failure belongs to its task, unless it is plainly the machine's or the run's.

import { GitError } from "@muster/git";
import { clip, isMachineFault, messageOf, oneLine, Paused } from "@muster/host";
import type { Setback } from "../model/transition.ts";

/** Another git was in the way, so the same step may well work next time. */
export const isTransient = (error: unknown): boolean => error instanceof GitError && error.transient;

/** The task's setback for an error. One that is not the task's is thrown on. */
export function blame(error: unknown, commit?: string): Setback {
  if (error instanceof Paused || isMachineFault(error) || isTransient(error)) throw error;
  const detail = messageOf(error);
  return { cause: "worker", reason: clip(oneLine(detail), 1000), detail, checks: [], commit };
}
