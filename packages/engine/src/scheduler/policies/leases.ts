import { type Board, isLive, isOpen, type Task } from "@muster/board";
import type { RunContext } from "../../api/session.ts";
import type { RunRecord } from "../../store/runs.ts";

export const isNewcomer = (record: RunRecord, task: Task): boolean =>
  task.runId === undefined && task.id > record.adoptAbove && isOpen(task);

/** Tasks added while a run is unfinished join it. */
export async function adoptNewcomers(
  context: RunContext,
  record: RunRecord,
  tasks: readonly Task[],
): Promise<void> {
  const ids = tasks.filter((task) => isNewcomer(record, task)).map((task) => task.id);
  if (ids.length === 0) return;
  await context.board.transact((tx) => {
    for (const id of ids) if (tx.find(id)) tx.update(id, { runId: record.runId });
  });
}

/** Frees tasks whose claimer died or whose lease ran out. That uses up no attempt. An `idle` run's own claims are over too. */
export function releaseLapsed(board: Board, ids: readonly number[], { idle = false } = {}): Promise<void> {
  return board.transact((tx) => {
    for (const id of ids) {
      const claim = tx.claimOf(id);
      const isOwn = claim?.hold.kind === "process" && claim.hold.process.pid === process.pid;
      if (!claim || (isLive(claim) && !(idle && isOwn)) || tx.find(id)?.status !== "in_progress") continue;
      const reason = claim.hold.kind === "lease" ? "its lease ran out" : "its owner's process died";
      tx.setStatus(id, "pending", { force: true, reason });
    }
  });
}
