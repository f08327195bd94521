import { isOpen, isReady, type Task, type Transaction } from "@muster/board";
import { clip } from "@muster/host";
import type { Ending } from "../model/ending.ts";
import { type Pilot, readPilots, savePilot } from "../state/pilots.ts";
import { currentRun, isFinished, reopenRun, tasksOf } from "../store/runs.ts";
import type { Reader } from "../store/stored.ts";

/** The pilots that keep ready tasks back. */
function heldPilots(from: Reader, runId: string, tasks: readonly Task[]): Pilot[] {
  return readPilots(from, runId).filter(
    ({ hold, parent }) => hold && tasks.some((task) => task.parent === parent && isReady(task)),
  );
}

/** How a run ends when a fan-out waits for money or for a person. */
export function endingWithHeldPilots(
  from: Reader,
  runId: string,
  tasks: readonly Task[],
): Ending | undefined {
  const holds = heldPilots(from, runId, tasks).flatMap(({ hold }) => hold ?? []);
  if (holds.length === 0) return undefined;
  const pauseReason = holds.some(({ reason }) => reason === "budget") ? "budget" : "approval";
  return { status: "paused", pauseReason, reason: holds.map(({ message }) => message).join("\n") };
}

/** Lets every waiting fan-out go on. False if none waits. */
export function approvePilots(tx: Transaction, runId: string): boolean {
  const held = heldPilots(tx, runId, tasksOf(tx.all(), runId));
  for (const pilot of held) {
    savePilot(tx, runId, { ...pilot, cleared: true, hold: undefined });
    tx.emit({ event: "run.approved", runId, taskId: pilot.parent, message: "its pilot is approved" });
  }
  if (held.length > 0) reopenRun(tx, runId, "The pilot was approved.");
  return held.length > 0;
}

/**
 * If `id` is a waiting pilot or its fan-out, adds a task that corrects the pilot and is reviewed in turn.
 * The other children get the correction with their instructions.
 */
export function correctPilot(tx: Transaction, id: number, correction: string): Task | undefined {
  const run = currentRun(tx);
  if (!run || isFinished(run)) return undefined;
  const { runId } = run;
  const tasks = tasksOf(tx.all(), runId);
  const pilot = heldPilots(tx, runId, tasks).find(({ parent, leaders }) => [parent, ...leaders].includes(id));
  const first = tasks.find((task) => task.id === pilot?.leaders[0]);
  if (!pilot || !first) return undefined;
  const corrected = ({ description }: Task) =>
    `${description}\n\nThe user's correction, after seeing the pilot: ${correction}`.trim();
  const parent = tx.get(pilot.parent);
  const { files, accept, priority, estimate, timeout, modelCommands } = first;
  const fix = tx.create({
    ...{ files, accept, priority, estimate, timeout, modelCommands, runId },
    subject: `Correct the pilot: ${clip(first.subject, 200)}`,
    description: `${corrected(parent)}\n\nThe pilot's change is already in your files. Bring it in line with the correction.`,
    parent: parent.id,
  });
  tx.update(parent.id, { description: corrected(parent) });
  for (const child of tasks.filter((task) => task.parent === parent.id && isOpen(task)))
    tx.update(child.id, { description: corrected(child) });
  savePilot(tx, runId, { ...pilot, leaders: [...pilot.leaders, fix.id], hold: undefined });
  tx.emit({ event: "task.answered", runId, taskId: first.id, message: correction });
  for (const child of tasks.filter((task) => task.parent === parent.id && isReady(task)))
    tx.update(child.id, { addBlockedBy: [fix.id] });
  reopenRun(tx, runId, `Task #${fix.id} will correct the pilot.`);
  return fix;
}
