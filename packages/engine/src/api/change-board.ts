// Board commands start often and must start fast, so this file loads the rest of the engine only when there is need.
import { type Board, isLive, type Transaction } from "@muster/board";
import { deadScopes, lockHolder } from "@muster/host";
import { processFolder, runLockPath } from "../store/layout.ts";
import type { Project } from "../workspace/project.ts";

const wasKilled = (board: Board): boolean =>
  !lockHolder(runLockPath(board)) &&
  (deadScopes(processFolder(board)).length > 0 ||
    board.claims().some((claim) => claim.hold.kind === "process" && !isLive(claim)));

/** Comes before any change to a task's status. A killed run may have landed the task that it still seems to hold. */
export async function recover(project: Project): Promise<void> {
  if (wasKilled(project.board)) await (await import("../upkeep/recovery.ts")).settleDeadRun(project);
}

/** One transaction that starts from the truth. */
export async function transact<T>(project: Project, change: (tx: Transaction) => T): Promise<T> {
  await recover(project);
  return project.board.transact(change);
}
