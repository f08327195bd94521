import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task, TaskOutput } from "@muster/board";
import { clipStart, oneLine, ProcessScope, refused, withExactArguments } from "@muster/host";
import { faultsOfEvidence } from "../checks/evidence.ts";
import { bullets } from "../model/prose.ts";
import { withDefaults } from "../model/settings.ts";
import { loadConfig } from "../store/config.ts";
import { processFolder, runFolder } from "../store/layout.ts";
import { commandArguments } from "../workspace/job.ts";
import { type Project, projectRoot } from "../workspace/project.ts";
import { Shell } from "../workspace/shell.ts";
import { transact } from "./change-board.ts";

export interface Completion {
  token?: string;
  output?: TaskOutput;
  signal?: AbortSignal;
  /** Asks the user. Absent when nobody can be asked. */
  confirm?(question: string): Promise<boolean>;
}

/**
 * Runs a task's `accept` in the caller's own files, since that is where work done by hand is.
 * A check that a model wrote may only read them. Where nothing can enforce that, it needs the user's consent.
 */
export async function requireAcceptance(
  project: Project,
  task: Task,
  signal = new AbortController().signal,
  confirm?: Completion["confirm"],
): Promise<void> {
  if (task.accept.length === 0 || task.forEach) return;
  const { board, env } = project;
  const cwd = await projectRoot(project);
  const scope = new ProcessScope(processFolder(board));
  const shell = new Shell({
    env,
    settings: withDefaults(await loadConfig(cwd)),
    checkout: cwd,
    folder: runFolder(board, task.runId ?? "outside"),
    boardDir: board.dir,
    scope,
    warn: ({ message }) => board.emit({ event: "task.warning", taskId: task.id, message }),
  });
  const parent = task.parent === undefined ? undefined : board.find(task.parent);
  const byModel = task.accept.filter((command) => task.modelCommands?.includes(command));
  const adopt = `To run a check with your own rights, give it yourself: muster update ${task.id} --accept "<command>"`;
  try {
    if (byModel.length > 0 && !(await shell.sandbox())) {
      const risk = `A model wrote these checks, and with no sandbox they could change your files:\n${bullets(byModel.map(oneLine))}`;
      if (!(await confirm?.(`${risk}\nRun them?`)))
        throw refused(`Task #${task.id} is not completed. ${risk}\n${adopt}`);
    }
    for (const command of task.accept) {
      const confined = byModel.includes(command);
      const check = await shell.check("accept", {
        ...withExactArguments(command, commandArguments(parent?.forEach ? task.files : [])),
        cwd,
        variables: { MUSTER_TASK_ID: String(task.id), MUSTER_OWNER: task.owner, MUSTER_ATTEMPT: "1" },
        confined,
        readOnly: confined,
        name: `task-${task.id}`,
        signal,
      });
      if (check.record.ok) continue;
      const output = clipStart(check.output.trimEnd(), 2000);
      const limit = confined ? ` A model wrote it, so it cannot write in your files. ${adopt}` : "";
      throw refused(
        `Task #${task.id} is not completed: ${check.reason}. Make it pass, then try again.${limit}\n${output}`.trim(),
      );
    }
  } finally {
    await shell.close();
    await scope.close();
  }
}

/** Completes a task without a commit, once its checks pass. It is marked as completed outside the run. */
export async function completeByHand(
  project: Project,
  id: number,
  { token, output, signal, confirm }: Completion = {},
): Promise<Task> {
  const { board } = project;
  // A refusal by the board comes first, so that no check runs for nothing.
  board.preview((tx) => tx.setStatus(id, "completed", { token }));
  if (output?.evidence?.length) {
    const root = await projectRoot(project);
    const faults = await faultsOfEvidence(output, (path) =>
      readFile(join(root, path), "utf8").catch(() => undefined),
    );
    if (faults.length > 0) throw refused(`Task #${id} is not completed. ${faults.join(" ")}`);
  }
  const checked = board.get(id);
  await requireAcceptance(project, checked, signal, confirm);
  return transact(project, (tx) => {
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
