// Absence is not success: a run knows its tasks from their kept copies and from its events.

import { setTimeout as sleep } from "node:timers/promises";
import { type Board, listIds, type Task } from "@muster/board";
import { Paused } from "@muster/host";
import { tasksOf } from "../model/tasks.ts";
import { warning } from "../model/warnings.ts";
import type { RunStore } from "./run-store.ts";
import { warnRun } from "./runs.ts";

const SETTLE_MS = 250;

/** The run's tasks, also those whose files git has taken away. */
export function knownTasks(board: Board, runId: string): Task[] {
  const { tasks } = board.read();
  for (const copy of board.displaced()) tasks.set(copy.id, copy);
  return tasksOf(tasks.values(), runId);
}

/** Pauses the run rather than restore its files, which would be in the way of a `git stash pop`. */
export async function requireInPlace({ board, runId }: RunStore, ids?: readonly number[]): Promise<void> {
  const gone = (some?: readonly number[]) => board.displaced(some).filter((task) => task.runId === runId);
  if (gone(ids).length === 0) return;
  // Under the lock, no change to the board is half made.
  const look = () => board.transact(() => gone().map(({ id }) => id));
  if ((await look()).length === 0) return;
  // Git removes them one at a time, and the pause should name them all.
  await sleep(SETTLE_MS);
  const named = await look();
  if (named.length === 0) return;
  throw new Paused(
    "question",
    `The files of tasks ${listIds(named)} were removed from the board or put back to an older state, as by ` +
      "`git stash -u` or `git clean`. If you stashed them, pop the stash first. `muster resume` restores what is still missing.",
  );
}

export async function restoreTasks(board: Board, runId: string): Promise<void> {
  const ids = await board.restore(runId);
  if (ids.length === 0) return;
  const message = `The files of tasks ${listIds(ids)} were missing or out of date, and were restored. Any that this replaced are in the board's state/replaced/.`;
  await board.transact((tx) => warnRun(tx, runId, warning("tasks-restored", message)));
}

/** Takes back tasks that lost their `runId`, and pauses for those that are gone without a copy. */
export async function requireRoster(run: RunStore): Promise<void> {
  const { board, runId } = run;
  await requireInPlace(run);
  const roster = new Set<number>();
  const lost = await board.transact((tx) => {
    for (const event of board.events(run.record().eventsOffset).events) {
      if (event.taskId === undefined) continue;
      if (event.event === "task.deleted") roster.delete(event.taskId);
      else if (event.runId === runId) roster.add(event.taskId);
    }
    const { tasks, problems } = board.read();
    for (const id of roster)
      if (tasks.has(id) && tasks.get(id)?.runId === undefined) tx.update(id, { runId });
    return [...roster].filter((id) => !tasks.has(id) && !problems.some((problem) => problem.id === id));
  });
  if (lost.length === 0) return;
  throw new Paused(
    "question",
    `The run's tasks ${listIds(lost)} have vanished from the board. Put back task_${lost[0]}.json and any others ` +
      "(after `git stash -u`, with `git stash pop`), then run `muster resume`. Or end the run with `muster cancel`.",
  );
}
