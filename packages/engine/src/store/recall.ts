import { type Board, checkedTask, type Task } from "@muster/board";
import { z } from "zod";
import type { TaskState } from "../model/task-state.ts";
import { tasksOf } from "../model/tasks.ts";
import { readEnding } from "./endings.ts";
import { readState } from "./read-state.ts";
import { knownTasks } from "./roster.ts";
import { isEarlier, readRun } from "./runs.ts";
import { readStored } from "./stored.ts";

export interface RecalledRun {
  tasks: Task[];
  stateOf(taskId: number): TaskState;
}

const steps = z.array(
  z.object({ taskId: z.number(), subject: z.string(), status: z.string(), reason: z.string().optional() }),
);
const outlineSchema = z.object({ pendingSteps: steps, cancelledSteps: steps });

/** A run of format 1 kept no copy of its tasks, but its summary says how it left the unfinished ones. */
function fromSummary(board: Board, runId: string): Task[] {
  const tasks = new Map(knownTasks(board, runId).map((task) => [task.id, task]));
  const outline = readStored(board, `runs/${runId}/summary.json`, outlineSchema);
  for (const { taskId: id, subject, status, reason } of Object.values(outline ?? {}).flat()) {
    if (tasks.get(id)?.status === status) continue;
    const failure = status === "pending" ? undefined : reason;
    tasks.set(id, checkedTask({ id, subject, status, failure, runId }));
  }
  return tasksOf(tasks.values(), runId);
}

/** The latest run's tasks as they are, or an earlier run's as it left them. */
export function recallRun(board: Board, runId: string): RecalledRun {
  const stateOf = (id: number) => readState(board, runId, id);
  if (!isEarlier(board, runId)) return { tasks: knownTasks(board, runId), stateOf };
  const ending = readEnding(board, runId);
  if (!ending) return { tasks: fromSummary(board, runId), stateOf };
  const states = new Map<number, TaskState>();
  // A task can land in the instant after its run was cancelled.
  const today = readRun(board, runId).status === "cancelled" ? board.read().tasks : undefined;
  const tasks = ending.tasks.map((kept) => {
    const state = ending.states[kept.id];
    const now = state && today?.get(kept.id);
    if (now?.runId === runId && now.commit !== undefined) return now;
    if (state) states.set(kept.id, state);
    return kept;
  });
  return { tasks, stateOf: (id) => states.get(id) ?? stateOf(id) };
}
