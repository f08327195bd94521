import { isReady, type Task, type TaskOutput } from "@muster/board";
import { ownIdentity, plural } from "@muster/host";
import type { RunContext } from "../../api/session.ts";
import { recordLanding } from "../../landing/landings.ts";
import { updateProgress } from "../../model/task-state.ts";
import type { TaskIndex } from "../../store/task-index.ts";

export const gatheredOutput = (index: TaskIndex, task: Task): TaskOutput => ({
  status: "completed",
  summary: `Completed in ${plural(index.childrenOf(task.id).length, "child task")}.`,
  noChanges: true,
});

/** Whether a parent has nothing of its own to run, check or land. A fan-out's commands are its children's. */
export const onlyGroups = (task: Task): boolean =>
  !task.atomic && (task.forEach ? task.expanded === true : !task.run && task.accept.length === 0);

/** Completes such a parent in one step, with no slot and no worktree. */
export function closeGroup(context: RunContext, index: TaskIndex, id: number): Promise<void> {
  const { board, runId } = context;
  return board.transact((tx) => {
    const ready = tx.find(id);
    if (!ready || !isReady(ready) || !onlyGroups(ready)) return;
    const output = gatheredOutput(index, ready);
    const { attempt } = updateProgress(tx, runId, id, (progress) => {
      progress.accepted = { output, changed: [], checks: [], warnings: [] };
    });
    const hold = { kind: "process", process: ownIdentity() } as const;
    const { task } = tx.claim(id, { owner: context.newOwner("gather"), hold, event: { attempt } });
    tx.emit({ event: "task.output", taskId: id, attempt, status: output.status, message: output.summary });
    recordLanding(tx, runId, task, undefined, []);
  });
}
