// A codemod is reviewed once. Its batches wait until all have run, and then one of them takes the rest to the reviewer.

import { isReady } from "@muster/board";
import { isStale } from "../../model/task-state.ts";
import { isBatch, type Reviewer, readsCommand } from "../../review/terms.ts";
import type { RunStore } from "../../store/run-store.ts";
import type { TaskIndex } from "../../store/task-index.ts";
import type { Policy } from "./policy.ts";

interface Batches {
  /** Accepted, and not yet reviewed. */
  waiting: Set<number>;
  /** Still to run, with the reviewer, or before the user. */
  busy: Set<number>;
  /** The one that may go to the reviewer now. */
  first?: number;
}

export function codemods(run: RunStore, index: TaskIndex, reviewer: Reviewer | undefined): Policy {
  const byFanOut = new Map<number, Batches>();

  function sort(id: number, { waiting, busy }: Batches): void {
    waiting.delete(id);
    const task = index.tasks.get(id);
    if (!task || !reviewer || !readsCommand(reviewer, task)) return;
    const state = run.state(id);
    const { name } = state.phase;
    if (!isBatch(index.parentOf(task), task, state) || name === "landing") return;
    if (name === "reviewing" && isReady(task) && !isStale(task, state)) waiting.add(id);
    else if (isReady(task) || run.board.claimOf(id)?.hold.kind === "process") busy.add(id);
    else if (name === "disputed" && task.status === "waiting_confirmation") busy.add(id);
  }

  return {
    notice(id) {
      if (!reviewer) return;
      const task = index.tasks.get(id);
      for (const { waiting, busy } of byFanOut.values()) for (const ids of [waiting, busy]) ids.delete(id);
      if (task?.runId !== run.runId || !task.parent || !index.parentOf(task)?.forEach) return;
      const batches = byFanOut.get(task.parent) ?? { waiting: new Set(), busy: new Set() };
      byFanOut.set(task.parent, batches);
      sort(id, batches);
    },
    // A verdict or a waiver moves the other batches on without an event of theirs.
    async reconcile() {
      for (const batches of byFanOut.values()) {
        const settled = batches.busy.size === 0 ? [...batches.waiting].sort((a, b) => a - b) : [];
        for (const id of settled) sort(id, batches);
        batches.first = settled.find((id) => batches.waiting.has(id));
      }
    },
    holds({ id, parent = 0 }) {
      const batches = byFanOut.get(parent);
      return batches?.waiting.has(id) === true && id !== batches.first;
    },
  };
}
