import { clip } from "@muster/host";
import { taskCommand } from "../attempt/task-command.ts";
import type { Worker } from "../workspace/job.ts";

/** Does a task with its `run` command. */
export const commandWorker: Worker = async (job) => {
  const command = job.spec.task.run ?? "";
  const { record, reason, output } = await job.site.shell.check("run", taskCommand(job, command));
  if (!record.ok) return { output: { status: "failed", summary: reason }, detail: output, checks: [record] };
  const lastLine = output.trim().split("\n").at(-1);
  const summary = `Ran \`${clip(command.trim(), 200)}\`.${lastLine ? ` It ended with: ${clip(lastLine, 200)}` : ""}`;
  return { output: { status: "completed", summary }, checks: [record] };
};
