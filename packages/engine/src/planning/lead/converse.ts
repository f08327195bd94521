import { Conversation, fileTranscript } from "@muster/agent";
import type { Task } from "@muster/board";
import { agentEvents } from "../../model/events.ts";
import { bullets, paragraphs, section } from "../../model/prose.ts";
import { tasksOf } from "../../model/tasks.ts";
import system from "../../prompts/lead.md";
import howToRun from "../../prompts/lead-bash.md";
import { type Draft, readDraft } from "../../store/drafts.ts";
import { transcriptPath } from "../../store/layout.ts";
import { runBrief } from "../../workers/brief.ts";
import { leadCliOf, modelClient } from "../../workers/model-access.ts";
import { readGuidance } from "../../workspace/guidance.ts";
import { mayRunUnapproved } from "../rehearsal/permission.ts";
import type { Scratch } from "../rehearsal/scratch.ts";
import { planWithCli } from "./cli-lead.ts";
import { draftEditor } from "./draft-editor.ts";
import { fileTools, NO_BASH } from "./file-tools.ts";
import { runTools } from "./run-tools.ts";
import { type LeadParts, situation } from "./situation.ts";
import { taskTools } from "./task-tools.ts";

/** Planning takes a step for each task, so the lead's limit is not the subagents'. */
export const LEAD_STEPS = 300;

/** Lets the lead work on a draft until it ends its turn. One conversation serves the whole run. */
export async function converse(lead: LeadParts, scratch: Scratch, draft: Draft) {
  const { run, workspace, signal } = lead;
  const { board, runId } = run;
  const { repo, settings, env, secrets } = workspace;
  const record = run.record();
  const commit = record.branchCreated ? await lead.tip() : record.base;
  const context = runBrief(record, settings, (await readGuidance(repo, record.base, settings)).forRun);
  const cli = leadCliOf(env, settings);
  if (cli) return planWithCli(lead, draft, { agent: cli, cwd: (await scratch.bare(commit)).path, context });
  const client = modelClient(env, settings, lead.meter);
  const editor = draftEditor(board, runId, draft.id);
  const mayRun = await mayRunUnapproved(workspace);
  const { reading, commands } = fileTools(workspace, scratch, commit, mayRun);
  const planning = [...reading, ...taskTools(editor), ...runTools(editor)];
  const tools = [...planning, ...commands];
  const opening = mayRun
    ? { context: paragraphs(howToRun.trim(), context), tools }
    : { context, tools: planning };
  const line = (task: Task) => `#${task.id} [${task.status}] ${task.subject}`;
  const now = () => {
    const current = run.record();
    const tasks = editor.view((tx) => tasksOf(tx.all(), runId));
    const goal = paragraphs(
      section("The goal now", current.goal),
      section("Constraints now", bullets(current.constraints)),
    );
    return paragraphs(goal, situation(current, settings, "Tasks", tasks, line));
  };
  const conversation = await Conversation.open(
    fileTranscript(transcriptPath(board, runId, "lead")),
    () => ({ model: settings.leadModel, effort: settings.leadEffort, system, ...opening }),
    { secrets },
  );
  if (conversation.isNew && !mayRun) await run.emit({ event: "lead.limited", message: NO_BASH });
  for (const [i, request] of draft.requests.entries())
    if (!conversation.has(`${draft.id}/${i}`))
      await conversation.say(`${draft.id}/${i}`, paragraphs(request, now()));
  return await conversation.run({
    ...{ client, tools, signal, maxSteps: LEAD_STEPS, account: "lead" },
    carryOver: () => paragraphs(...readDraft(board, runId, draft.id).requests, now()),
    onEvent: agentEvents("lead", (event) => run.emit({ ...event, owner: "lead" })),
  });
}
