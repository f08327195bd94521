import { addTask, deleteTask } from "@muster/engine/tasks";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { formatTaskLine } from "../../views/task-line.ts";
import { type FieldOptions, fieldsFrom, idsFrom } from "./fields.ts";

export async function add(command: Command, subject: string): Promise<void> {
  const context = contextOf(command);
  const options = command.opts<FieldOptions & { blockedBy?: string[] }>();
  const fields = { subject, ...fieldsFrom(options), blockedBy: idsFrom(options.blockedBy) };
  const task = await addTask(context, fields);
  context.print(task, `Added ${formatTaskLine(task)}`);
}

export async function remove(command: Command, idText: string): Promise<void> {
  const context = contextOf(command);
  const id = parseId(idText);
  const task = await deleteTask(context, id);
  context.print(task, `Deleted ${formatTaskLine(task)}`);
}
