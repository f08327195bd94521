import { Conversation, readTools, writeTools } from "@muster/agent";
import { taskOutputSchema } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { hiddenInProject } from "../attempt/hidden-paths.ts";
import { setUpAgain } from "../attempt/set-up-again.ts";
import { taskCommand } from "../attempt/task-command.ts";
import system from "../prompts/worker.md";
import type { Job, Worker } from "../workspace/job.ts";
import { checklistText } from "./brief.ts";
import { reportTools } from "./report-tools.ts";

function codingTools(job: Job) {
  const root = job.worktree.path;
  const bash: Parameters<typeof writeTools>[1] = async (command, { timeoutMs, signal }) => {
    const name = `task-${job.spec.task.id}.bash`;
    // An agent cannot install from inside the sandbox, so it gets what it has just declared.
    const unmet = await setUpAgain(job);
    const result = await job.site.shell.run({
      ...taskCommand(job, command),
      confined: true,
      name,
      timeoutMs,
      signal,
    });
    const warning = unmet
      ? `[The dependencies may be stale: ${unmet.reason}.\n${clipStart(unmet.output, 1500)}]\n`
      : "";
    return { ...result, output: warning + result.output, logName: `$MUSTER_LOGS/${result.logName}` };
  };
  const hidden = hiddenInProject(job.site.settings, job.site.repo.root);
  return [...readTools(root, hidden), ...writeTools(root, bash, hidden)];
}

function roundOpening({ spec, conflicts }: Job, isNew: boolean): string {
  const markers =
    conflicts.length > 0 &&
    `These files now hold conflict markers: ${clip(conflicts.join(", "), 2000)}. Resolve them so that both changes survive.`;
  const moved =
    !isNew &&
    "Your edits are in the working files, on top of the latest tip. Continue, then call TaskOutput again.";
  return [isNew ? spec.agent?.brief : spec.agent?.feedback, markers, moved].filter(Boolean).join("\n\n");
}

/** Does a task with the built-in agent, in a conversation that outlives crashes, checks and questions. */
export const agentWorker: Worker = async (job) => {
  const { spec, site, port, worktree, signal } = job;
  if (!spec.agent) throw new Error(`Task #${spec.task.id} was given to an agent without a brief.`);
  const { model, context, brief } = spec.agent;
  const client = site.client(port.gate);
  const state = { checklist: spec.task.checklist ?? [] };
  const tools = [...codingTools(job), ...reportTools(job, state)];
  const conversation = await Conversation.open(
    port.transcript,
    () => ({ model, effort: site.settings.effort, system, context, tools }),
    { secrets: site.secrets },
  );

  const round = `round-${spec.round}`;
  if (conversation.has(round)) {
    const where = worktree.reused
      ? "in the same worktree"
      : `in a worktree rebuilt from ${spec.checkpoint ? "its last saved edits" : "its starting point"}`;
    await port.emit({ event: "task.resumed", message: `continues its conversation ${where}` });
  }
  // Each key is said once, so a round that is resumed hears nothing new and keeps its count of steps.
  await conversation.say(round, roundOpening(job, conversation.isBlank));

  let notes: string[] = [];
  const inbox = async () => {
    notes = await port.notes();
    return notes.map((text, i) => ({ key: `note-${i}`, text }));
  };
  for (const { key, text } of await inbox()) await conversation.say(key, text);

  const outcome = await conversation.run({
    client,
    tools,
    signal,
    inbox,
    maxSteps: site.settings.maxSteps,
    mustEndWith: "TaskOutput",
    account: String(spec.task.id),
    carryOver: () =>
      [brief, ...notes, spec.agent?.feedback, checklistText(state.checklist)].filter(Boolean).join("\n\n"),
    afterTool: async (tool) => {
      if (tool.mutates) await job.save();
    },
    onEvent: (event) => {
      if (event.kind === "text") return;
      const message = event.kind === "tool" ? `${event.name} ${event.summary}` : event.message;
      void port.emit({ event: `agent.${event.kind}`, message: clip(message, 200) }).catch(() => {});
    },
  });
  if (outcome.kind === "ended")
    return { output: taskOutputSchema.parse(outcome.value), notesHeard: notes.length };
  const summary =
    outcome.kind === "failed" ? outcome.message : "The agent stopped without calling TaskOutput.";
  return { output: { status: "failed", summary } };
};
