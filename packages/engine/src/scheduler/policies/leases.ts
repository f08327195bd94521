import { type Board, isLive, type Task } from "@muster/board";
import { submissionOf } from "../../model/task-state.ts";
import type { RunStore } from "../../store/run-store.ts";
import type { TaskIndex } from "../../store/task-index.ts";
import type { Policy } from "./policy.ts";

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

/** Follows claims from outside the run: waits for a lease, frees one that lapsed, and takes up a submitted commit. */
export function leases(
  run: RunStore,
  index: TaskIndex,
  scheduler: { isRunning(id: number): boolean; start(task: Task): void },
): Policy {
  const announced = new Set<number>();
  return {
    async reconcile() {
      let waiting = false;
      for (const task of index.pick(index.inProgress)) {
        const { id } = task;
        const claim = scheduler.isRunning(id) ? undefined : run.board.claimOf(id);
        if (!claim) continue;
        if (!isLive(claim)) await releaseLapsed(run.board, [id]);
        else if (submissionOf(run.state(id))?.token === claim.token) scheduler.start(task);
        else if (claim.hold.kind === "lease") {
          waiting = true;
          if (announced.has(id)) continue;
          announced.add(id);
          await run.emit({
            event: "run.waiting",
            taskId: id,
            owner: claim.owner,
            message: "claimed outside the run",
          });
        }
      }
      return waiting ? "waiting" : undefined;
    },
  };
}
