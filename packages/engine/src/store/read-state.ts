import { type TaskState, taskStateSchema } from "../model/task-state.ts";
import { upgradeTaskState } from "./migrations.ts";
import { type Reader, readStored } from "./stored.ts";

export const statePath = (runId: string, taskId: number) => `runs/${runId}/progress/${taskId}.json`;

export const readState = (from: Reader, runId: string, taskId: number): TaskState =>
  readStored(from, statePath(runId, taskId), taskStateSchema, upgradeTaskState) ?? taskStateSchema.parse({});
