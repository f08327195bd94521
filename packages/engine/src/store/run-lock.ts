import { rmSync } from "node:fs";
import type { Board } from "@muster/board";
import {
  describeProcess,
  isForeign,
  lockHolder,
  MusterError,
  type ProcessIdentity,
  readIfPresent,
  tryLock,
  writeDurably,
} from "@muster/host";
import { runLockPath } from "./layout.ts";
import { latestRunId } from "./runs.ts";

export const describeForeignHolder = (holder: ProcessIdentity): string =>
  `The board is held by ${describeProcess(holder)}, on another machine or in another container, where it cannot be seen. ` +
  "If you are sure that it has ended, run `muster resume --take-over`.";

export class BoardBusy extends MusterError {
  constructor(holder: ProcessIdentity) {
    super(
      "refused",
      isForeign(holder)
        ? describeForeignHolder(holder)
        : `A run is already working on this board (${describeProcess(holder)}). ` +
            "Watch it with `muster logs --follow`, or stop it with `muster cancel`.",
    );
  }
}

const notePath = (board: Board) => `${runLockPath(board)}.run`;

/** Runs `work` as the only process that may use the board's worktrees. Upkeep gives no `runId`. */
export async function withRunLock<T>(
  board: Board,
  runId: string | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const lock = await tryLock(runLockPath(board));
  if (!lock.held) throw new BoardBusy(lock.holder);
  try {
    if (runId === undefined) rmSync(notePath(board), { force: true });
    else writeDurably(notePath(board), runId, { sync: false });
    return await work();
  } finally {
    rmSync(notePath(board), { force: true });
    lock.release();
  }
}

/** The run that a live process is working on. While it checks its base, this is the only trace of it. */
export const liveRunId = (board: Board): string | undefined =>
  lockHolder(runLockPath(board)) && readIfPresent(notePath(board));

export function requireIdle(board: Board): void {
  const holder = lockHolder(runLockPath(board));
  if (holder) throw new BoardBusy(holder);
}

export const isBusy = (board: Board): boolean => lockHolder(runLockPath(board)) !== undefined;

/** For a step that whoever holds the board takes in the caller's place. */
export function ignoreBusy(error: unknown): undefined {
  if (!(error instanceof BoardBusy)) throw error;
}

/** The run that a person means by `cancel` or `resume`: one that is starting counts, though it has no record yet. */
export const activeRunId = (board: Board): string => liveRunId(board) ?? latestRunId(board);
