import { withExactArguments } from "@muster/host";
import type { Job } from "../workspace/job.ts";
import type { ShellCommand } from "../workspace/shell.ts";

/** File names for `"$@"`. One with a leading dash would be taken for an option. */
export const commandArguments = (paths: readonly string[]): string[] =>
  paths.map((path) => (path.startsWith("-") ? `./${path}` : path));

/** A command of a task, with the task's variables and files. It is confined if a model wrote it. */
export function taskCommand({ spec, worktree, signal, excused }: Job, command: string): ShellCommand {
  const { task } = spec;
  return {
    ...withExactArguments(command, commandArguments(spec.args)),
    cwd: worktree.path,
    variables: {
      MUSTER_TASK_ID: String(task.id),
      MUSTER_OWNER: task.owner,
      MUSTER_ATTEMPT: String(spec.attempt),
      ...(spec.lastFailure ? { MUSTER_LAST_FAILURE: spec.lastFailure.replaceAll("\0", "") } : {}),
    },
    confined: task.modelCommands?.includes(command) ?? false,
    name: `task-${task.id}`,
    signal,
    excused,
  };
}
