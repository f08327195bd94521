import { setTimeout as sleep } from "node:timers/promises";
import type { TaskOutput } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { paragraphs } from "../model/prose.ts";
import instructions from "../prompts/cli-worker.md";
import { type Job, taskCommand, type Worker } from "../workspace/job.ts";
import { wholeBrief } from "./brief.ts";
import { type CliResult, runCli } from "./run-cli.ts";

/**
 * Most of these tools exit 0 whatever became of the task, so a line of the reply may say more. It need not be
 * the last: models add a closing remark, and tools their usage figures.
 */
const VERDICT = /^[ \t*`#>]*MUSTER_STATUS[*`]*:[ *`]*(needs[ _-]input|no[ _-]changes|\w+)[ *`.:,–—-]*/gim;

function marked(reply: string, mark: string): string[] | undefined {
  const lines = [...reply.matchAll(new RegExp(`^[ \\t*\`#>]*${mark}[*\`]*:[ *\`]*(\\S.*)`, "gim"))];
  return lines.length > 0 ? lines.slice(0, 50).map(([, text = ""]) => clip(text.trim(), 1000)) : undefined;
}

const remarksInReply = ({ reply }: CliResult) => ({
  warnings: marked(reply, "MUSTER_WARNING"),
  followUps: marked(reply, "MUSTER_FOLLOW_UP"),
  codemod: [...reply.matchAll(/^[ \t]*MUSTER_CODEMOD:[ \t]*(\S.*)/gm)]
    .at(-1)?.[1]
    ?.replace(/^`(.*)`\s*$/, "$1"),
});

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

const SAVE_EVERY_MS = 10_000;

/** An agent CLI does not say when it has edited, so where its worktree may be lost, edits are saved by the clock. */
async function savingMeanwhile<T>({ workspace, worktree, port }: Job, work: () => Promise<T>): Promise<T> {
  if (!workspace.settings.redis && !workspace.settings.checkpoint) return work();
  const over = new AbortController();
  const save = async () => {
    const snapshot = await worktree.snapshot({ busy: true });
    await port.keepEdits(snapshot?.commit ?? worktree.base);
  };
  const saving = (async () => {
    // A file may change as it is read. The save at the end reports any fault that lasts.
    while (await sleep(SAVE_EVERY_MS, true, { signal: over.signal }).catch(() => false))
      await save().catch(() => {});
  })();
  try {
    return await work();
  } finally {
    over.abort();
    // An older save must not overtake the last.
    await saving;
  }
}

/** Does a task with an agent CLI, which starts afresh in each round, from the edits so far. */
export const cliWorker = (agent: string): Worker => ({
  title: "agent",
  program: agent,
  can: { beMetered: false, beConfined: false, resume: true, beTold: true },
  async work(job) {
    const { workspace, port } = job;
    const { text, notesHeard } = await wholeBrief(job);
    const call = taskCommand(job, agent);
    const variables = { ...call.variables, ...(await port.selfReport?.open()) };
    await port.emit({ event: "agent.tool", message: clip(agent, 200) });
    const input = `${paragraphs(instructions.trim(), text)}\n`;
    const result = await savingMeanwhile(job, () =>
      runCli(workspace, { ...call, agent, role: "worker", variables, input }),
    );
    const said = { ...outputOf(result), ...remarksInReply(result) };
    await port.remark(said);
    const output = (await port.selfReport?.read()) ?? said;
    // An exit code that its own report overrules is no evidence against finished work.
    const checks = result.record.ok || output.status !== "completed" ? [result.record] : [];
    // The detail goes into the next brief, and a tool that echoes its brief would repeat the verdict.
    return { output, detail: result.output.replace(VERDICT, ""), checks, notesHeard };
  },
});
