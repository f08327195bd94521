// What a parent does when it becomes ready, if that needs no slot and no worktree.

import { isReady, type Task, type TaskOutput, type Transaction } from "@muster/board";
import { invalid, ownIdentity, plural } from "@muster/host";
import { type Landings, recordLanding } from "../../landing/landings.ts";
import { isGroup, needsExpansion } from "../../model/tasks.ts";
import { warning } from "../../model/warnings.ts";
import { batchesOf, expand } from "../../planning/fan-out.ts";
import type { RunStore } from "../../store/run-store.ts";
import { warnRun } from "../../store/runs.ts";
import type { TaskIndex } from "../../store/task-index.ts";
import { advance } from "../../store/task-states.ts";
import { blame } from "../../workspace/blame.ts";
import { excludedPaths } from "../../workspace/project.ts";
import type { Policy } from "./policy.ts";

export const gatheredOutput = (index: TaskIndex, task: Task): TaskOutput => ({
  status: "completed",
  summary: `Completed in ${plural(index.childrenOf(task.id).length, "child task")}.`,
  noChanges: true,
});

/** Whether a parent has nothing of its own to run, check or land. A fan-out's commands are its children's. */
const onlyGathers = (task: Task): boolean =>
  !isGroup(task) && (task.forEach ? task.expanded === true : !task.run && task.accept.length === 0);

/** Does `change` to each ready parent that is `due`, unless someone else has dealt with it meanwhile. */
function forEachDue(
  { board }: RunStore,
  index: TaskIndex,
  due: (task: Task) => boolean,
  prepare: (task: Task) => Promise<(tx: Transaction, task: Task) => void>,
): Policy {
  return {
    async reconcile() {
      const tasks = index.readyParents().filter(due);
      for (const task of tasks) {
        const change = await prepare(task);
        await board.transact((tx) => {
          const current = tx.find(task.id);
          if (current && isReady(current) && due(current)) change(tx, current);
        });
        index.refresh(task.id);
      }
      return tasks.length > 0 ? "changed" : undefined;
    },
  };
}

/** Completes a parent whose children have done all its work. */
export const finishedParents = (run: RunStore, index: TaskIndex, newOwner: () => string): Policy =>
  forEachDue(run, index, onlyGathers, async () => (tx, { id }) => {
    const output = gatheredOutput(index, tx.get(id));
    advance(tx, run.runId, id, { kind: "claimed" });
    const accepted = { output, changed: [], checks: [], warnings: [] };
    const { attempt } = advance(tx, run.runId, id, { kind: "accepted", accepted });
    const hold = { kind: "process", process: ownIdentity() } as const;
    tx.claim(id, { owner: newOwner(), hold, event: { attempt } });
    tx.emit({ event: "task.output", taskId: id, attempt, status: output.status, message: output.summary });
    recordLanding(tx, run.runId, id, {});
  });

/** Expands a fan-out against the tip that its children will start from. */
export const fanOuts = (run: RunStore, index: TaskIndex, landings: Landings, signal: AbortSignal): Policy =>
  forEachDue(run, index, needsExpansion, async (task) => {
    try {
      const { tip, conflict } = await landings.startingPoint(index, task);
      if (conflict) throw invalid(conflict);
      const batches = await batchesOf(
        landings.repo,
        tip,
        task.forEach ?? { files: [] },
        excludedPaths(run.board, landings.repo),
        signal,
      );
      run.board.preview((tx) => tx.requireRoom(batches.length));
      return (tx, current) => {
        expand(tx, current, batches);
        const nothing = `#${task.id}: its forEach matched no file, so it did nothing.`;
        if (batches.length === 0) warnRun(tx, run.runId, warning("fan-out", nothing, task.id));
      };
    } catch (error) {
      signal.throwIfAborted();
      const { reason } = blame(error);
      return (tx) => void tx.setStatus(task.id, "failed", { force: true, reason });
    }
  });
