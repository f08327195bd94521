import type { TaskPatch } from "@muster/board";
import { updateTask } from "@muster/engine/tasks";
import { invalid } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { userName } from "../../invocation/user-name.ts";
import { stopOnSignals } from "../../terminal/signals.ts";
import { formatTaskLine } from "../../views/task-line.ts";
import { type FieldOptions, fieldsFrom, idsFrom, parseStatus } from "./fields.ts";

interface UpdateOptions extends FieldOptions {
  status?: string;
  subject?: string;
  addBlockedBy?: string[];
  removeBlockedBy?: string[];
  reason?: string;
  owner?: string;
  token?: string;
  force?: boolean;
}

function patchFrom(options: UpdateOptions): TaskPatch {
  const { subject, addBlockedBy, removeBlockedBy } = options;
  return {
    ...fieldsFrom(options),
    ...(subject !== undefined && { subject }),
    ...(addBlockedBy && { addBlockedBy: idsFrom(addBlockedBy) }),
    ...(removeBlockedBy && { removeBlockedBy: idsFrom(removeBlockedBy) }),
  };
}

export async function update(command: Command, idText: string): Promise<void> {
  const context = contextOf(command);
  const { json, print, warn } = context;
  const options = command.opts<UpdateOptions>();
  const id = parseId(idText);
  const status = options.status === undefined ? undefined : parseStatus(options.status);
  const patch = patchFrom(options);
  if (!status && Object.keys(patch).length === 0) {
    throw invalid(
      "Nothing to change. Give --status, --subject or another option from `muster update --help`.",
    );
  }
  const { token, force, reason, owner = userName() } = options;
  const edit = { patch, adoptChecks: true, token, move: status && { status, force, reason, owner } };
  const { task, notes } = await updateTask(context, id, edit, () => stopOnSignals().signal);
  print(task, [`Updated ${formatTaskLine(task)}`, ...notes].join("\n"));
  if (json) for (const note of notes) warn(note);
}
