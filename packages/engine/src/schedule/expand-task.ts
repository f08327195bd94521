import { isReady, type Task } from "@muster/board";
import { invalid } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { startingPoint } from "../landing/groups.ts";
import { batchesOf, expand, needsExpansion } from "../planning/fan-out.ts";
import { warnRun } from "../store/runs.ts";
import type { TaskIndex } from "../store/task-index.ts";
import { blame } from "../workspace/blame.ts";
import { excludedPaths } from "../workspace/project.ts";

/** Expands a fan-out that has become ready, against the tip that its children will start from. */
export async function expandTask(context: RunContext, index: TaskIndex, task: Task): Promise<void> {
  const { board, repo, runId } = context;
  if (!task.forEach) return;
  const { tip, conflicts } = await startingPoint(context, index, task);
  try {
    if (conflicts.length > 0) {
      throw invalid(`its group's work conflicts with a dependency's, in ${conflicts.join(", ")}`);
    }
    const batches = await batchesOf(repo, tip, task.forEach, excludedPaths(board, repo));
    await board.transact((tx) => {
      const current = tx.find(task.id);
      if (!current || !isReady(current) || !needsExpansion(current)) return;
      expand(tx, current, batches);
      if (batches.length === 0)
        warnRun(tx, runId, `#${task.id}: its forEach matched no file, so it did nothing.`);
    });
  } catch (error) {
    context.signal.throwIfAborted();
    const { reason } = blame(error);
    await board.transact((tx) => {
      const current = tx.find(task.id);
      if (current && isReady(current)) tx.setStatus(task.id, "failed", { force: true, reason });
    });
  }
}
