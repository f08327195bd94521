import type { Task, TaskFields, Transaction } from "@muster/board";
import { clip, invalid, refused } from "@muster/host";
import { cancelTask, reopenTask } from "../run/task-control.ts";
import { nextRound, readProgress, updateProgress } from "../state/progress.ts";
import { isOpen, updateRun, warnRun } from "../state/run-record.ts";
import type { Draft, Edit } from "./draft.ts";
import { matchingPattern } from "./fan-out.ts";

type Of<K extends Edit["kind"]> = Extract<Edit, { kind: K }>;

/** Where an edit applies: a run's draft, or the bare board. */
export type EditScope = { runId: string; kind: Draft["kind"] } | { runId?: undefined; kind: "board" };

export const commandsOf = (task: Partial<TaskFields>): string[] => [
  ...(task.run ? [task.run] : []),
  ...(task.accept ?? []),
];

const checksByPerson = (task: Task) =>
  task.accept.filter((command) => !task.modelCommands?.includes(command));

function create(tx: Transaction, edit: Of<"create">, { runId }: EditScope): void {
  if (edit.fields.forEach) matchingPattern(edit.fields.forEach);
  const written = edit.author === "model" ? commandsOf(edit.fields) : [];
  const { id, blockedBy, parent } = edit;
  tx.create({
    ...edit.fields,
    id,
    blockedBy,
    parent,
    runId,
    modelCommands: written.length > 0 ? written : undefined,
  });
}

function guardChecks(task: Task, edit: Of<"update">, scope: EditScope): void {
  const guarded = checksByPerson(task);
  if (edit.author === "person" || guarded.length === 0) return;
  const dropped = edit.fields.accept && guarded.some((command) => !edit.fields.accept?.includes(command));
  const abandoned = edit.status === "cancelled" && scope.kind === "repair";
  if (dropped || abandoned || edit.fields.forEach) {
    throw refused(
      `The user wrote these checks of task #${task.id}, so they stay: ${guarded.join("; ")}. ` +
        "Keep them in `accept`, and rewrite the task or add tasks before it.",
    );
  }
}

function update(tx: Transaction, edit: Of<"update">, scope: EditScope): void {
  const task = tx.get(edit.id);
  if (scope.runId && task.runId !== scope.runId) {
    throw refused(
      `Task #${task.id} is not part of this run, so it cannot be changed. Create a new task instead.`,
    );
  }
  if (task.status === "completed") {
    throw refused(`Task #${task.id} is completed and cannot be changed. Create a corrective task instead.`);
  }
  guardChecks(task, edit, scope);
  if (edit.fields.forEach) matchingPattern(edit.fields.forEach);
  if (edit.status === "cancelled") {
    cancelTask(tx, task.id, edit.reason ?? "The lead cancelled it.");
    return;
  }
  const rewritten = ["description", "run", "accept", "files", "forEach"].some((key) => key in edit.fields);
  if (task.expanded && rewritten) {
    throw refused(
      `Task #${task.id} has already been expanded. Change its children, or create a new fan-out.`,
    );
  }
  const started = task.status === "in_progress" || (task.runId && readProgress(tx, task.runId, task.id).base);
  // A worker cannot be left on instructions that no longer hold.
  if ((edit.status === "pending" && task.status !== "pending") || (started && (rewritten || edit.status))) {
    reopenTask(tx, task.id, {
      keepWork: task.status === "failed",
      reason: edit.reason ?? "The lead restarted it.",
    });
  }
  const byPerson = commandsOf(task).filter((command) => !task.modelCommands?.includes(command));
  const next = { ...task, ...edit.fields };
  const written = commandsOf(next).filter((command) =>
    edit.author === "model" ? !byPerson.includes(command) : task.modelCommands?.includes(command),
  );
  tx.update(task.id, {
    ...edit.fields,
    run: next.run || undefined,
    ...(edit.parent === undefined ? {} : { parent: edit.parent }),
    modelCommands: written.length > 0 ? written : undefined,
    addBlockedBy: edit.addBlockedBy,
    removeBlockedBy: edit.removeBlockedBy,
  });
}

function changeRun(
  tx: Transaction,
  edit: Of<"run">,
  runId: string,
  kind: Draft["kind"],
  asked: boolean,
): void {
  let dropped: string[] = [];
  updateRun(tx, runId, (record) => {
    const loses = edit.constraints && record.constraints.some((rule) => !edit.constraints?.includes(rule));
    if (!asked && ((edit.goal && edit.goal !== record.goal) || loses)) {
      throw refused(
        "Only the user can change the goal or drop a constraint. Keep them, and add to them if needed.",
      );
    }
    record.goal = edit.goal ?? record.goal;
    record.constraints = edit.constraints ?? record.constraints;
    if (kind === "repair" && edit.accept)
      dropped = record.leadChecks.filter((c) => !edit.accept?.includes(c));
    record.leadChecks = edit.accept ?? record.leadChecks;
  });
  for (const command of dropped) warnRun(tx, runId, `The lead withdrew its own check of the run: ${command}`);
}

function tell(tx: Transaction, edit: Of<"tell">, runId: string): void {
  const task = tx.get(edit.id);
  if (task.runId !== runId || !isOpen(task)) {
    throw refused(
      `Task #${task.id} is ${task.status}, so its worker cannot be told. Create a corrective task.`,
    );
  }
  if (task.run && !task.fallback) {
    throw refused(
      `Task #${task.id} is done by a command, which cannot be told anything. Rewrite it instead.`,
    );
  }
  let waitingToLand = false;
  updateProgress(tx, runId, task.id, (progress) => {
    progress.notes.push(`The plan changed: ${edit.text}`);
    waitingToLand = progress.accepted !== undefined;
    if (progress.accepted) nextRound(progress, progress.accepted.commit);
  });
  if (waitingToLand && task.status === "in_progress") {
    tx.setStatus(task.id, "pending", { force: true, reason: "the plan changed before it landed" });
  }
  tx.emit({ event: "task.told", runId, taskId: task.id, owner: task.owner, message: edit.text });
}

/** The question becomes a task, so that it can hold others back and be answered by its id. */
function ask(tx: Transaction, edit: Of<"question">, runId: string): void {
  tx.create({ id: edit.id, runId, subject: `Decide: ${clip(edit.text, 100)}`, description: edit.text });
  const { token } = tx.claim(edit.id, { owner: "lead", hold: { kind: "open" } });
  tx.update(edit.id, { output: { status: "needs_input", summary: edit.text } });
  tx.setStatus(edit.id, "waiting_confirmation", { token, reason: edit.text });
  updateProgress(tx, runId, edit.id, (progress) => {
    progress.leadQuestion = true;
  });
  for (const id of edit.holds) {
    if (tx.get(id).status === "in_progress") {
      tx.setStatus(id, "pending", { force: true, reason: `it waits for the answer to #${edit.id}` });
    }
    tx.update(id, { addBlockedBy: [edit.id] });
  }
  warnRun(tx, runId, `The requirements need a decision (#${edit.id}): ${edit.text}`);
}

/** Makes one edit. `asked` says that the user requested a change, which alone may alter goal and constraints. */
export function applyEdit(tx: Transaction, edit: Edit, scope: EditScope, asked = false): void {
  if (edit.kind === "create") create(tx, edit, scope);
  else if (edit.kind === "update") update(tx, edit, scope);
  else if (edit.kind === "keep") tx.get(edit.id);
  else if (scope.runId === undefined) throw invalid("That needs a run. Start one with `muster run`.");
  else if (edit.kind === "run") changeRun(tx, edit, scope.runId, scope.kind, asked);
  else if (edit.kind === "tell") tell(tx, edit, scope.runId);
  else ask(tx, edit, scope.runId);
}
