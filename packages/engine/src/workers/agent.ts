import { Conversation, ignoredWrites, readTools, writeTools } from "@muster/agent";
import { taskOutputSchema } from "@muster/board";
import { clipStart } from "@muster/host";
import { agentEvents } from "../model/events.ts";
import { paragraphs } from "../model/prose.ts";
import system from "../prompts/worker.md";
import { hiddenInProject } from "../workspace/environment.ts";
import { type Job, setUpAgain, taskCommand, type Worker, type WorkerReport } from "../workspace/job.ts";
import { withWholePackages } from "../workspace/whole-packages.ts";
import { checklistText, markersText } from "./brief.ts";
import { modelClient } from "./model-access.ts";
import { reportTools } from "./report-tools.ts";

function codingTools(job: Job) {
  const root = job.worktree.path;
  const bash: Parameters<typeof writeTools>[1] = async (command, { timeoutMs, signal }) => {
    const name = `task-${job.spec.task.id}.bash`;
    // An agent cannot install from inside the sandbox, so it gets what it has just declared.
    const unmet = await setUpAgain(job);
    const result = await job.workspace.shell.run({
      ...taskCommand(job, command),
      confined: true,
      name,
      timeoutMs,
      signal,
    });
    const stale = unmet
      ? `[The dependencies may be stale: ${unmet.reason}.\n${clipStart(unmet.output, 1500)}]\n`
      : "";
    return { ...result, output: stale + result.output, logName: `$MUSTER_LOGS/${result.logName}` };
  };
  const hidden = hiddenInProject(job.workspace.settings, job.workspace.repo.root);
  const tools = [...readTools(root, hidden), ...writeTools(root, bash, hidden)];
  return withWholePackages(job.workspace.pool.packages, root, tools);
}

function roundOpening({ spec, conflicts }: Job, isNew: boolean): string {
  const moved =
    !isNew &&
    "Your edits are in the working files, on top of the latest tip. Continue, then call TaskOutput again.";
  return paragraphs(
    isNew ? spec.agent?.brief : spec.agent?.feedback,
    markersText("now hold", conflicts),
    moved,
  );
}

async function work(job: Job): Promise<WorkerReport> {
  const { spec, workspace, port, worktree, signal } = job;
  if (!spec.agent) throw new Error(`Task #${spec.task.id} was given to an agent without a brief.`);
  const { model, context, brief } = spec.agent;
  const client = modelClient(workspace.env, workspace.settings, port.meter);
  const state = { checklist: spec.task.checklist ?? [] };
  const tools = [...codingTools(job), ...reportTools(job, state)];
  const conversation = await Conversation.open(
    port.transcript,
    () => ({ model, effort: workspace.settings.effort, system, context, tools }),
    { secrets: workspace.secrets },
  );

  const round = `round-${spec.round}`;
  if (conversation.has(round)) {
    const where = worktree.reused
      ? "in the same worktree"
      : `in a worktree rebuilt from ${spec.savedEdits ? "its last saved edits" : "its starting point"}`;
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
    maxSteps: workspace.settings.maxSteps,
    mustEndWith: "TaskOutput",
    account: String(spec.task.id),
    carryOver: () => paragraphs(brief, ...notes, spec.agent?.feedback, checklistText(state.checklist)),
    afterTool: async (tool) => {
      if (tool.mutates) await job.save();
    },
    onEvent: agentEvents("agent", port.emit),
  });
  if (outcome.kind !== "ended") {
    const summary =
      outcome.kind === "failed" ? outcome.message : "The agent stopped without calling TaskOutput.";
    return { output: { status: "failed", summary } };
  }
  const written = ignoredWrites(await port.transcript.load());
  return { output: taskOutputSchema.parse(outcome.value), notesHeard: notes.length, ignoredWrites: written };
}

/** Does a task in a conversation that outlives crashes, checks and questions. */
export const builtInAgent: Worker = {
  title: "agent",
  needsKey: true,
  can: { beMetered: true, beConfined: true, resume: true, beTold: true },
  work,
};
