import { Conversation, fileTranscript, readTools } from "@muster/agent";
import type { Task } from "@muster/board";
import { WorktreePool } from "@muster/git";
import { clip } from "@muster/host";
import { leadCliOf } from "../../agent-cli/requirements.ts";
import type { RunContext } from "../../api/session.ts";
import { hiddenInProject } from "../../attempt/hidden-paths.ts";
import system from "../../prompts/lead.md";
import { type Draft, readDraft } from "../../store/drafts.ts";
import { transcriptPath } from "../../store/layout.ts";
import { readRun, tasksOf } from "../../store/runs.ts";
import { bullets, paragraphs, runBrief, section } from "../../workers/brief.ts";
import { excludedPaths } from "../../workspace/project.ts";
import { planWithCli } from "./cli-lead.ts";
import { draftEditor } from "./draft-editor.ts";
import { runTools } from "./run-tools.ts";
import { taskTools } from "./task-tools.ts";

/** Planning takes a step for each task, so the lead's limit is not the subagents'. */
export const LEAD_STEPS = 300;
const MOST_LISTED = 200;

/** The lead's worktree is apart from the scheduler's, so that `amend` can use it beside a live run. */
export const leadPoolFolder = (folder: string): string => `${folder}-lead`;

function situation({ board, runId, settings }: RunContext, tasks: readonly Task[]): string {
  const record = readRun(board, runId);
  const listed = tasks.length > MOST_LISTED ? tasks.filter((task) => task.parent === undefined) : tasks;
  return paragraphs(
    section("The goal now", record.goal),
    section("Constraints now", bullets(record.constraints)),
    section("The user's checks of the run", bullets(settings.accept ?? [])),
    section("Your checks of the run", bullets(record.leadChecks)),
    section(
      "Tasks",
      bullets(listed.slice(0, MOST_LISTED).map((task) => `#${task.id} [${task.status}] ${task.subject}`)),
    ),
    `Up to ${settings.jobs} tasks run at once.`,
  );
}

/** Lets the lead work on a draft until it ends its turn. One conversation serves the whole run. */
export async function converse(context: RunContext, draft: Draft) {
  const { board, repo, runId, settings, signal } = context;
  const record = readRun(board, runId);
  const pool = new WorktreePool(repo, {
    folder: leadPoolFolder(WorktreePool.folderFor(repo, board.dir, context.env)),
    exclude: excludedPaths(board, repo),
    copyIgnored: false,
  });
  await pool.recover(new Set());
  const worktree = await pool.acquire({
    base: record.branchCreated ? await context.tip() : record.base,
    signal,
  });
  try {
    const cli = leadCliOf(context.env, settings);
    if (cli) return await planWithCli(context, draft, cli, worktree.path);
    const client = context.client(context.gate);
    const editor = draftEditor(board, runId, draft.id);
    const tools = [
      ...readTools(worktree.path, hiddenInProject(settings, repo.root)),
      ...taskTools(editor),
      ...runTools(editor),
    ];
    const now = () =>
      situation(
        context,
        editor.view((tx) => tasksOf(tx.all(), runId)),
      );
    const brief = runBrief(record, settings, await context.guidance());
    const conversation = await Conversation.open(
      fileTranscript(transcriptPath(board, runId, "lead")),
      () => ({ model: settings.leadModel, effort: settings.leadEffort, system, context: brief, tools }),
      { secrets: context.secrets },
    );
    for (const [i, request] of draft.requests.entries()) {
      if (!conversation.has(`${draft.id}/${i}`))
        await conversation.say(`${draft.id}/${i}`, paragraphs(request, now()));
    }
    return await conversation.run({
      client,
      tools,
      signal,
      maxSteps: LEAD_STEPS,
      account: "lead",
      carryOver: () => paragraphs(...readDraft(board, runId, draft.id).requests, now()),
      onEvent: (event) => {
        if (event.kind === "text") return;
        const message = event.kind === "tool" ? `${event.name} ${event.summary}` : event.message;
        void context
          .emit({ event: `lead.${event.kind}`, owner: "lead", message: clip(message, 200) })
          .catch(() => {});
      },
    });
  } finally {
    worktree.release();
  }
}
