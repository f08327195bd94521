import type { TaskOutput } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { paragraphs } from "../attempt/brief.ts";
import type { Worker } from "../attempt/spec.ts";
import { taskCommand } from "../attempt/task-command.ts";
import { wholeBrief } from "../attempt/whole-brief.ts";
import instructions from "../prompts/cli-worker.md";
import { type CliResult, runCli } from "./run-cli.ts";

/** Most of these tools exit 0 whatever became of the task, so a reply's last line may say more. */
const VERDICT = /(?:^|\n)[ *`]*MUSTER_STATUS:[ *`]*(completed|failed|needs_input|no_changes)[ *`.]*$/;

function outputOf({ record, ending, reply, output }: CliResult): TaskOutput {
  if (!record.ok) {
    const lastLine = output.split("\n").at(-1);
    return { status: "failed", summary: lastLine ? `${ending}: ${clip(lastLine, 300)}` : ending };
  }
  const verdict = VERDICT.exec(reply)?.[1];
  const summary = clipStart(reply.replace(VERDICT, "").trim(), 1500) || "The agent gave no summary.";
  if (verdict === "failed" || verdict === "needs_input") return { status: verdict, summary };
  return { status: "completed", summary, ...(verdict === "no_changes" && { noChanges: true }) };
}

/** Does a task with an agent CLI, which starts afresh in each round. */
export const cliWorker =
  (agent: string): Worker =>
  async (job) => {
    const { site, port } = job;
    const { text, notesHeard } = await wholeBrief(job);
    const call = taskCommand(job, agent);
    const variables = { ...call.variables, ...(await port.selfReport?.open()) };
    await port.emit({ event: "agent.tool", message: clip(agent, 200) });
    const input = `${paragraphs(instructions.trim(), text)}\n`;
    const result = await runCli(site, { ...call, agent, role: "worker", variables, input });
    const output = (await port.selfReport?.read()) ?? outputOf(result);
    // An exit code that its own report overrules is no evidence against finished work.
    const checks = result.record.ok || output.status !== "completed" ? [result.record] : [];
    return { output, detail: result.output, checks, notesHeard };
  };
