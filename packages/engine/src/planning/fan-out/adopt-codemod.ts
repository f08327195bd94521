import type { Task, Transaction } from "@muster/board";
import { clip, refused } from "@muster/host";

/** Makes a pilot's codemod the command of its fan-out. The open children follow, as for any change to a fan-out. */
export function adoptCodemod(tx: Transaction, id: number, codemod: string): void {
  const { run, status, modelCommands = [] } = tx.get(id);
  if (run || status !== "pending")
    throw refused(`The fan-out #${id} has changed, so it no longer takes its pilot's codemod.`);
  tx.update(id, { run: codemod, codemod, fallback: "agent", modelCommands: [...modelCommands, codemod] });
  tx.emit({ event: "task.codemod", taskId: id, message: `adopted: ${clip(codemod, 300)}` });
}

/** Gives a fan-out back to agents, if it runs a pilot's codemod. */
export function withdrawCodemod(tx: Transaction, task: Task): Task {
  const { id, run, codemod, modelCommands = [] } = task;
  if (codemod === undefined || run !== codemod) return task;
  const others = modelCommands.filter((command) => command !== codemod);
  const rest = { fallback: undefined, modelCommands: others.length > 0 ? others : undefined };
  return tx.update(id, { run: undefined, codemod: undefined, ...rest });
}
