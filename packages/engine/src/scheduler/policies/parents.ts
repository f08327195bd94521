// A parent whose children have done all its work completes without a slot or a worktree.

import { isReady, type Task, type TaskOutput, type Transaction } from "@muster/board";
import { clip, ownIdentity, plural } from "@muster/host";
import { recordLanding } from "../../landing/landings.ts";
import { isGroup } from "../../model/tasks.ts";
import type { Wave } from "../../model/waves.ts";
import type { RunStore } from "../../store/run-store.ts";
import type { TaskIndex } from "../../store/task-index.ts";
import { advance } from "../../store/task-states.ts";
import { wavesOf } from "../../store/waves.ts";
import { awaitsSurvey } from "./fan-outs.ts";
import type { Policy } from "./policy.ts";

export function gatheredOutput(index: TaskIndex, { id, codemod }: Task, waves: readonly Wave[]): TaskOutput {
  const [last, worked] = [waves.at(-1), waves.filter(({ children }) => children > 0)];
  const summary = [
    `Completed in ${plural(index.childrenOf(id).length, "child task")}.`,
    last &&
      `\`${clip(last.check.command, 200)}\` is clean${worked.length > 0 ? ` after ${plural(worked.length, "wave")} (findings: ${worked.map(({ findings }) => findings).join(", then ")})` : ""}.`,
    codemod && `The pilot wrote the codemod that the others ran: \`${clip(codemod, 500)}\`.`,
  ];
  return { status: "completed", summary: summary.filter(Boolean).join(" "), noChanges: true };
}

export function finishedParents(run: RunStore, index: TaskIndex, newOwner: () => string): Policy {
  const { board, runId } = run;
  /** A fan-out's commands are its children's. */
  const onlyGathers = (task: Task) =>
    !isGroup(task) &&
    (task.forEach ? !awaitsSurvey(run, index, task) : !task.run && task.accept.length === 0);

  function complete(tx: Transaction, task: Task): void {
    const { id } = task;
    const waves = wavesOf(tx, runId, id);
    const output = gatheredOutput(index, task, waves);
    advance(tx, runId, id, { kind: "claimed" });
    // It may have exited with findings that the fan-out's own filters leave out.
    const checks = waves
      .slice(-1)
      .map(({ check }) => ({ ...check, ok: true, note: "it finds nothing in the fan-out's files" }));
    const accepted = { output, changed: [], checks, warnings: [] };
    const { attempt } = advance(tx, runId, id, { kind: "accepted", accepted });
    const hold = { kind: "process", process: ownIdentity() } as const;
    tx.claim(id, { owner: newOwner(), hold, event: { attempt } });
    tx.emit({ event: "task.output", taskId: id, attempt, status: output.status, message: output.summary });
    recordLanding(tx, runId, id, {});
  }

  return {
    async reconcile() {
      const tasks = index.readyParents().filter(onlyGathers);
      for (const { id } of tasks) {
        await board.transact((tx) => {
          const current = tx.find(id);
          if (current && isReady(current) && onlyGathers(current)) complete(tx, current);
        });
        index.refresh(id);
      }
      return tasks.length > 0 ? "changed" : undefined;
    },
  };
}
