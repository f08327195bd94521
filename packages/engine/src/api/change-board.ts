// Board commands start often and must start fast, so this file loads the rest of the engine only when there is need.
import { type Board, isRecord, type Transaction } from "@muster/board";
import { deadScopes, lockHolder } from "@muster/host";
import { LATEST_RUN, processFolder, recordPath, runLockPath } from "../store/layout.ts";
import type { Project } from "../workspace/project.ts";

/** A glance at the latest run's record. A damaged one calls for nothing here, and is `doctor`'s to name. */
function glance(board: Board): { runId?: string; isActive?: boolean; hasCheckpoint?: boolean } {
  const fields = (path: string): Record<string, unknown> => {
    const value: unknown = JSON.parse(board.readFile(path) ?? "{}");
    return isRecord(value) ? value : {};
  };
  try {
    const runId = String(fields(LATEST_RUN).runId);
    const { activeSince, config, chosen } = fields(recordPath(runId));
    const hasCheckpoint = [config, chosen].some((settings) => isRecord(settings) && settings.checkpoint);
    return { runId, hasCheckpoint, isActive: activeSince !== undefined };
  } catch {
    return {};
  }
}

/**
 * Every change from outside a run passes here. It starts from the truth, with a killed run's orphans ended and its
 * landings recorded. It ends in the run's checkpoint, since no scheduler may be there to save it before a wipe.
 */
export async function changeBoard<T>(project: Project, change: () => Promise<T>): Promise<T> {
  const { board } = project;
  const { runId, isActive, hasCheckpoint } = glance(board);
  // A cancel from outside leaves the run active, so one that was killed just after that shows too.
  if (!lockHolder(runLockPath(board)) && (isActive || deadScopes(processFolder(board)).length > 0))
    await (await import("../upkeep/recovery.ts")).settleDeadRun(project);
  const result = await change();
  if (runId && hasCheckpoint) await (await import("./save-checkpoint.ts")).saveCheckpoint(project, runId);
  return result;
}

/** The same, for a change that is one transaction. */
export const transact = <T>(project: Project, change: (tx: Transaction) => T): Promise<T> =>
  changeBoard(project, () => project.board.transact(change));
