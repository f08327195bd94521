import { join } from "node:path";
import { type Board, statuses, type Transaction } from "@muster/board";
import { describeProcess, listFolder, refused, tryLock } from "@muster/host";
import { z } from "zod";
import { type Reader, readStored, writeStored } from "./stored.ts";

/** A task that a person took. It outlives the claim, for as long as the worktree does. */
const takenSchema = z.object({
  token: z.string(),
  /** What the task becomes again if it is given back. */
  before: z.object({ status: z.enum(statuses), reason: z.string().optional() }),
  /** Holds the worktree and its notes. */
  folder: z.string(),
  /** The worktree, once a person may have been in it. */
  path: z.string().optional(),
  /** The tree that the person was first given. */
  given: z.string().optional(),
  /** The files that were given with conflict markers. */
  conflicts: z.array(z.string()).default([]),
  /** The edits conflict with the tip, so the next `take` moves them there. */
  behind: z.boolean().optional(),
  /** The worktree's files at the last `submit`, and the commit that was made of them. */
  submitted: z.object({ tree: z.string(), commit: z.string() }).optional(),
});
export type Taken = z.output<typeof takenSchema>;

const FOLDER = "state/taken";
const pathOf = (id: number) => `${FOLDER}/${id}.json`;

export const findTaken = (from: Reader, id: number): Taken | undefined =>
  readStored(from, pathOf(id), takenSchema);

export const writeTaken = (tx: Transaction, id: number, taken: Taken): void =>
  writeStored(tx, pathOf(id), taken);

export const forgetTaken = (tx: Transaction, id: number): void => tx.removeFile(pathOf(id));

export const takenIds = (board: Board): number[] =>
  listFolder(join(board.dir, FOLDER))
    .flatMap((name) => (/^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []))
    .sort((a, b) => a - b);

/** Whether the claim that `take` made still stands. */
export function isHeld(from: Board | Transaction, id: number): boolean {
  const token = from.claimOf(id)?.token;
  // Read as text, so that one damaged record cannot stop a run or its report.
  const isTakers = token !== undefined && from.readFile(pathOf(id))?.includes(token) === true;
  return isTakers && from.find(id)?.status === "in_progress";
}

/** Runs `work` as the only process that uses the task's worktree. */
export async function withTakenLock<T>(board: Board, id: number, work: () => Promise<T>): Promise<T> {
  const lock = await tryLock(join(board.dir, "state", `taken-${id}.lock`));
  if (!lock.held) {
    throw refused(
      `Another command is at work on task #${id}'s worktree (${describeProcess(lock.holder)}). Try again when it has finished.`,
    );
  }
  try {
    return await work();
  } finally {
    lock.release();
  }
}
