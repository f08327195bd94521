// Tasks outlive their run: a later one may adopt them, and a person may retry or delete them. So a run that ends
// keeps a copy.

import { checkedTask, type Task, type Transaction } from "@muster/board";
import { z } from "zod";
import { taskStateSchema } from "../model/task-state.ts";
import { tasksOf } from "../model/tasks.ts";
import { readState } from "./read-state.ts";
import { type Reader, readStored, writeStored } from "./stored.ts";

const endingSchema = z.object({
  tasks: z.array(z.record(z.string(), z.unknown()).transform((fields): Task => checkedTask(fields))),
  /** Of the tasks that did not complete, since a retry starts theirs afresh. */
  states: z.record(z.string(), taskStateSchema),
});

const pathOf = (runId: string) => `runs/${runId}/ending.json`;

export function keepEnding(tx: Transaction, runId: string): void {
  const tasks = tasksOf(tx.all(), runId);
  const undone = tasks.filter(({ status }) => status !== "completed");
  const states = Object.fromEntries(undone.map(({ id }) => [id, readState(tx, runId, id)]));
  writeStored(tx, pathOf(runId), { tasks, states });
}

export const readEnding = (from: Reader, runId: string) => readStored(from, pathOf(runId), endingSchema);
