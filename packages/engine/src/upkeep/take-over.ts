import { rmSync } from "node:fs";
import { join } from "node:path";
import { Ledger } from "@muster/agent";
import type { Board } from "@muster/board";
import { isForeign, listFolder, lockHolder, withLock } from "@muster/host";
import { ledgerPath, runFolder, runLockPath } from "../store/layout.ts";
import { BoardBusy } from "../store/run-lock.ts";
import { latestRun } from "../store/runs.ts";

/** Removes the files in `folder` that name a process out of sight as their holder. */
function dropForeign(folder: string, isLock: (name: string) => boolean): void {
  for (const path of listFolder(folder).flatMap((name) => (isLock(name) ? join(folder, name) : []))) {
    const holder = lockHolder(path);
    if (holder && isForeign(holder)) rmSync(path, { force: true });
  }
}

/** Frees all that a process on another machine or in another container holds, on the user's word that it is gone. */
export function takeOver(board: Board): Promise<void> {
  const state = join(board.dir, "state");
  const run = latestRun(board);
  if (!run && !lockHolder(runLockPath(board))) return Promise.resolve();
  // Two at once could each remove the lock that the other has just taken.
  return withLock(join(state, "take-over"), async () => {
    const holder = lockHolder(runLockPath(board));
    if (holder && !isForeign(holder)) throw new BoardBusy(holder);
    const isLock = (name: string) => /\.lock(\.recover-.*)?$/.test(name);
    if (run) dropForeign(runFolder(board, run.runId), isLock);
    dropForeign(state, isLock);
    await board.transact((tx) => {
      for (const { taskId, hold } of tx.claims()) {
        if (hold.kind !== "process" || !isForeign(hold.process)) continue;
        if (tx.find(taskId)?.status === "in_progress")
          tx.setStatus(taskId, "pending", { force: true, reason: "the run was taken over" });
      }
    });
    if (run && holder) await new Ledger(ledgerPath(board, run.runId)).chargeOpen();
  });
}
