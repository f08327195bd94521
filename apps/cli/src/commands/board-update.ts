import { userInfo } from "node:os";
import {
  childChanges,
  describeChildChanges,
  type Status,
  type Task,
  type TaskPatch,
  type Transaction,
} from "@muster/board";
import { invalid } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../context.ts";
import { parseId } from "../ids.ts";
import { formatTaskLine } from "../views/task-line.ts";
import { type FieldOptions, fieldsFrom, idsFrom, parseStatus } from "./board-fields.ts";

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

function userName(): string {
  try {
    return process.env.USER || userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return "user";
  }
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

function changeStatus(tx: Transaction, id: number, status: Status, options: UpdateOptions): Task {
  const { token, force, reason, owner = userName() } = options;
  if (status !== "in_progress") return tx.setStatus(id, status, { token, force, reason, owner });
  const task = tx.get(id);
  if (task.status === "in_progress") {
    const claim = tx.claimOf(id);
    if (token !== undefined || (claim?.hold.kind === "open" && claim.owner === owner)) return task;
    if (force) tx.setStatus(id, "pending", { force, reason: reason ?? `taken over by ${owner}` });
  }
  return tx.claim(id, { owner, hold: { kind: "open" } }).task;
}

export async function update(command: Command, idText: string): Promise<void> {
  const { board, cwd, json, print, warn } = contextOf(command);
  const options = command.opts<UpdateOptions>();
  const id = parseId(idText);
  const status = options.status === undefined ? undefined : parseStatus(options.status);
  const patch = patchFrom(options);
  if (!status && Object.keys(patch).length === 0) {
    throw invalid(
      "Nothing to change. Give --status, --subject or another option from `muster update --help`.",
    );
  }
  const change = (tx: Transaction) => {
    if (options.token !== undefined) tx.checkClaim(id, options.token);
    // A command that the user gives is theirs, even if a model wrote it first.
    const modelCommands = tx.get(id).modelCommands?.filter((text) => !patch.accept?.includes(text));
    const patched = tx.update(
      id,
      patch.accept && modelCommands
        ? { ...patch, modelCommands: modelCommands.length > 0 ? modelCommands : undefined }
        : patch,
    );
    return status ? changeStatus(tx, id, status, options) : patched;
  };
  const completed = status === "completed" && board.get(id).status !== status && board.preview(change);
  if (completed && completed.accept.length > 0) {
    const { requireAcceptance } = await import("@muster/engine");
    const { stopOnSignals } = await import("../signals.ts");
    await requireAcceptance({ board, cwd, env: process.env }, completed, stopOnSignals().signal);
  }
  const { task, notes } = await board.transact((tx) => {
    const [before, children] = [tx.get(id), tx.childrenOf(id)];
    const task = change(tx);
    return { task, notes: describeChildChanges(childChanges(before, task, () => children)) };
  });
  print(task, [`Updated ${formatTaskLine(task)}`, ...notes].join("\n"));
  if (json) for (const note of notes) warn(note);
}
