import { Conversation, fileTranscript, readTools } from "@muster/agent";
import type { Task } from "@muster/board";
import { WorktreePool } from "@muster/git";
import { agentEvents } from "../../model/events.ts";
import { bullets, paragraphs, section } from "../../model/prose.ts";
import { tasksOf } from "../../model/tasks.ts";
import system from "../../prompts/lead.md";
import { type Draft, readDraft } from "../../store/drafts.ts";
import { transcriptPath } from "../../store/layout.ts";
import { runBrief } from "../../workers/brief.ts";
import { leadCliOf, modelClient } from "../../workers/model-access.ts";
import { hiddenInProject } from "../../workspace/environment.ts";
import { readGuidance } from "../../workspace/guidance.ts";
import { planWithCli } from "./cli-lead.ts";
import { draftEditor } from "./draft-editor.ts";
import { runTools } from "./run-tools.ts";
import { type LeadParts, situation } from "./situation.ts";
import { taskTools } from "./task-tools.ts";

/** Planning takes a step for each task, so the lead's limit is not the subagents'. */
export const LEAD_STEPS = 300;

/** The lead's worktree is apart from the scheduler's, so that `amend` can use it beside a live run. */
export const leadPoolFolder = (folder: string): string => `${folder}-lead`;

/** Lets the lead work on a draft until it ends its turn. One conversation serves the whole run. */
export async function converse(lead: LeadParts, draft: Draft) {
  const { run, workspace, signal } = lead;
  const { board, runId } = run;
  const { repo, settings, env, exclude, secrets } = workspace;
  const record = run.record();
  const folder = leadPoolFolder(WorktreePool.folderFor(repo, board.dir, env));
  const pool = new WorktreePool(repo, { folder, exclude, copyIgnored: false });
  await pool.recover(new Set());
  const worktree = await pool.acquire({
    base: record.branchCreated ? await lead.tip() : record.base,
    signal,
  });
  try {
    const context = runBrief(record, settings, (await readGuidance(repo, record.base, settings)).forRun);
    const cli = leadCliOf(env, settings);
    if (cli) return await planWithCli(lead, draft, { agent: cli, cwd: worktree.path, context });
    const client = modelClient(env, settings, lead.meter);
    const editor = draftEditor(board, runId, draft.id);
    const tools = [
      ...readTools(worktree.path, hiddenInProject(settings, repo.root)),
      ...taskTools(editor),
      ...runTools(editor),
    ];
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
      () => ({ model: settings.leadModel, effort: settings.leadEffort, system, context, tools }),
      { secrets },
    );
    for (const [i, request] of draft.requests.entries())
      if (!conversation.has(`${draft.id}/${i}`))
        await conversation.say(`${draft.id}/${i}`, paragraphs(request, now()));
    return await conversation.run({
      ...{ client, tools, signal, maxSteps: LEAD_STEPS, account: "lead" },
      carryOver: () => paragraphs(...readDraft(board, runId, draft.id).requests, now()),
      onEvent: agentEvents("lead", (event) => run.emit({ ...event, owner: "lead" })),
    });
  } finally {
    worktree.release();
  }
}
