import type { TaskOutput } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { savingMeanwhile } from "../agent-cli/save-meanwhile.ts";
import { taskCommand } from "../attempt/task-command.ts";
import { wholeBrief } from "../attempt/whole-brief.ts";
import instructions from "../prompts/cli-worker.md";
import type { Worker } from "../workspace/job.ts";
import { paragraphs } from "./brief.ts";
import { type CliResult, runCli } from "./run-cli.ts";

/**
 * Most of these tools exit 0 whatever became of the task, so a line of the reply may say more. It need not be
 * the last: models add a closing remark, and tools their usage figures.
 */
const VERDICT = /^[ \t*`#>]*MUSTER_STATUS[*`]*:[ *`]*(needs[ _-]input|no[ _-]changes|\w+)[ *`.:,–—-]*/gim;

export function outputOf({ record, ending, reply, output }: CliResult): TaskOutput {
  if (!record.ok) {
    const lastLine = output.split("\n").at(-1);
    return { status: "failed", summary: lastLine ? `${ending}: ${clip(lastLine, 300)}` : ending };
  }
  const verdict = [...reply.matchAll(VERDICT)].at(-1)?.[1]?.toLowerCase().replace(/[ -]/, "_") ?? "completed";
  const summary = clipStart(reply.replace(VERDICT, "").trim(), 1500) || "The agent gave no summary.";
  if (verdict === "no_changes") return { status: "completed", summary, noChanges: true };
  if (/^(completed?|done|success|ok)$/.test(verdict)) return { status: "completed", summary };
  // A word of its own, such as "blocked", is no claim of success.
  return { status: verdict === "needs_input" ? verdict : "failed", summary };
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
    const result = await savingMeanwhile(job, () =>
      runCli(site, { ...call, agent, role: "worker", variables, input }),
    );
    const output = (await port.selfReport?.read()) ?? outputOf(result);
    // An exit code that its own report overrules is no evidence against finished work.
    const checks = result.record.ok || output.status !== "completed" ? [result.record] : [];
    // The detail goes into the next brief, and a tool that echoes its brief would repeat the verdict.
    return { output, detail: result.output.replace(VERDICT, ""), checks, notesHeard };
  };
