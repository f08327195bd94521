import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task, TaskOutput } from "@muster/board";
import { clipStart, ProcessScope, refused } from "@muster/host";
import { faultsOfEvidence } from "../attempt/evidence.ts";
import { Shell } from "../attempt/shell.ts";
import { commandArguments } from "../attempt/task-command.ts";
import { processFolder, runFolder } from "../state/layout.ts";
import { loadConfig, withDefaults } from "../state/settings.ts";
import { type Place, projectRoot } from "./project.ts";

export interface Completion {
  token?: string;
  output?: TaskOutput;
  signal?: AbortSignal;
}

/** Runs a task's `accept` in the caller's own files, since that is where work done by hand is. */
export async function requireAcceptance(
  place: Place,
  task: Task,
  signal = new AbortController().signal,
): Promise<void> {
  if (task.accept.length === 0 || task.forEach) return;
  const { board, env } = place;
  const cwd = await projectRoot(place);
  const scope = new ProcessScope(processFolder(board));
  const shell = new Shell({
    env,
    settings: withDefaults(await loadConfig(cwd)),
    checkout: cwd,
    folder: runFolder(board, task.runId ?? "outside"),
    boardDir: board.dir,
    scope,
    warn: (message) => board.emit({ event: "task.warning", taskId: task.id, message }),
  });
  const parent = task.parent === undefined ? undefined : board.find(task.parent);
  try {
    for (const command of task.accept) {
      const check = await shell.check("accept", {
        command,
        cwd,
        args: commandArguments(parent?.forEach ? task.files : []),
        variables: { MUSTER_TASK_ID: String(task.id), MUSTER_OWNER: task.owner, MUSTER_ATTEMPT: "1" },
        confined: task.modelCommands?.includes(command) ?? false,
        name: `task-${task.id}`,
        signal,
      });
      if (check.record.ok) continue;
      const output = clipStart(check.output.trimEnd(), 2000);
      throw refused(
        `Task #${task.id} is not completed: ${check.reason}. Make it pass, then try again.\n${output}`.trim(),
      );
    }
  } finally {
    await shell.close();
    await scope.close();
  }
}

/** Completes a task without a commit, once its checks pass. It is marked as completed outside the run. */
export async function completeByHand(
  place: Place,
  id: number,
  { token, output, signal }: Completion = {},
): Promise<Task> {
  const { board } = place;
  // A refusal by the board comes first, so that no check runs for nothing.
  board.preview((tx) => tx.setStatus(id, "completed", { token }));
  if (output?.evidence?.length) {
    const root = await projectRoot(place);
    const faults = await faultsOfEvidence(output, (path) =>
      readFile(join(root, path), "utf8").catch(() => undefined),
    );
    if (faults.length > 0) throw refused(`Task #${id} is not completed. ${faults.join(" ")}`);
  }
  const checked = board.get(id);
  await requireAcceptance(place, checked, signal);
  return board.transact((tx) => {
    if (tx.get(id).accept.some((command) => !checked.accept.includes(command))) {
      throw refused(`Task #${id} got new checks while its old ones ran. Complete it again.`);
    }
    if (output) {
      tx.update(id, { output });
      tx.emit({ event: "task.output", taskId: id, status: output.status, message: output.summary });
    }
    return tx.setStatus(id, "completed", { token });
  });
}
