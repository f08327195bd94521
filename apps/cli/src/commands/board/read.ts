import { type GraphFormat, isBlocked, isReady, rankTasks, renderGraph, type Task } from "@muster/board";
import type { Command } from "commander";
import { type Context, contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { formatBlocked } from "../../views/blocked-list.ts";
import { formatTaskDetail } from "../../views/task-detail.ts";
import { formatTaskLine } from "../../views/task-line.ts";
import { parseStatus } from "./fields.ts";

const NO_TASKS = "No tasks yet. Add one with `muster add <subject>`.";

function readAndWarn({ board, warn }: Context) {
  const read = board.read();
  for (const { message } of read.problems) warn(message);
  return read;
}

function printList({ print }: Context, tasks: Task[], ifNone: string): void {
  print(tasks, () => tasks.map(formatTaskLine).join("\n") || ifNone);
}

export function get(command: Command, idText: string): void {
  const { board, print } = contextOf(command);
  const id = parseId(idText);
  // The whole board is read because a hand-written file may hold only one end of an edge.
  const task = board.read().tasks.get(id) ?? board.get(id);
  print(task, () => formatTaskDetail(task, board.claimOf(id)));
}

export function list(command: Command): void {
  const context = contextOf(command);
  const wanted = command.opts<{ status?: string }>().status;
  const status = wanted === undefined ? undefined : parseStatus(wanted);
  const tasks = [...readAndWarn(context).tasks.values()].filter((task) => !status || task.status === status);
  printList(context, tasks, status ? `No task is ${status}.` : NO_TASKS);
}

export function ready(command: Command): void {
  const context = contextOf(command);
  const { tasks } = readAndWarn(context);
  printList(context, [...tasks.values()].filter(isReady).sort(rankTasks(tasks).compare), "No task is ready.");
}

export function blocked(command: Command): void {
  const context = contextOf(command);
  const { tasks, problems } = readAndWarn(context);
  context.print(
    [...tasks.values()].filter(isBlocked),
    () => formatBlocked(tasks, problems) || "No task is blocked.",
  );
}

export function graph(command: Command): void {
  const context = contextOf(command);
  const { format } = command.opts<{ format: GraphFormat }>();
  const text = renderGraph([...readAndWarn(context).tasks.values()], format);
  context.print({ format, graph: text }, text || NO_TASKS);
}
