import { defineTool, type Tool } from "@muster/agent";
import {
  commandsOf,
  DEFAULT_LEASE_SECONDS,
  isLive,
  looseId,
  looseOptional,
  numeric,
  type Transaction,
} from "@muster/board";
import { refused } from "@muster/host";
import { z } from "zod";
import { settingsOf } from "../model/run.ts";
import { applyEdit } from "../planning/apply-edit.ts";
import { type TaskEditor, taskTools } from "../planning/lead/task-tools.ts";
import type { Edit } from "../store/drafts.ts";
import { unfinishedRun } from "../store/runs.ts";
import { taskOutputTool } from "../workers/report-tools.ts";
import { boardEditor } from "./board-editor.ts";
import { transact } from "./change-board.ts";
import type { ExecuteOptions } from "./execute.ts";
import { reportOutput } from "./output.ts";
import { claimTask, releaseTask, renewClaim } from "./tasks.ts";

export interface ClientOptions extends ExecuteOptions {
  /** The owner of a claim that names none. */
  clientName(): string;
  /** The client may give commands to an unfinished run. */
  yes?: boolean;
}

/** A run under way would execute a new command before anyone had seen it. */
function refuseUnseenCommands(tx: Transaction, edit: Edit): void {
  const run = unfinishedRun(tx);
  if (!run || settingsOf(run).yes || !("fields" in edit)) return;
  const known = edit.kind === "update" ? commandsOf(tx.get(edit.id)) : [];
  if (commandsOf(edit.fields).every((command) => known.includes(command))) return;
  throw refused(
    `Run ${run.runId} is unfinished and would execute these commands without the user's approval. ` +
      "Leave out `run` and `accept`, or ask the user to add them or to start this server as `muster mcp --yes`.",
  );
}

/** Edits go straight to the board, but never end a claim other than one of `tokens`. */
function clientEditor(options: ClientOptions, tokens: ReadonlySet<string>): TaskEditor {
  const { board } = options;
  const direct = boardEditor(options, async () => false);
  return {
    view: direct.view,
    edit: (_callId, make) =>
      transact(options, (tx) => {
        const edit = make(() => tx.reserveId());
        if (!options.yes) refuseUnseenCommands(tx, edit);
        const others = tx.claims().filter((claim) => isLive(claim) && !tokens.has(claim.token));
        applyEdit(tx, edit, { kind: "board" });
        const ended = others.find((claim) => tx.claimOf(claim.taskId)?.token !== claim.token);
        if (ended) {
          throw refused(
            `Nothing was changed: it would take task #${ended.taskId} from ${ended.owner}, who is working on it. ` +
              `Wait until that ends, or ask the user to run \`muster cancel ${ended.taskId}\`.`,
          );
        }
        return "id" in edit ? edit.id : 0;
      }),
    async complete(id, signal) {
      const claim = board.claimOf(id);
      if (claim && isLive(claim))
        throw refused(`Task #${id} is claimed by ${claim.owner}, who completes it with TaskOutput.`);
      await direct.complete(id, signal);
    },
  };
}

const held = { task_id: looseId, token: z.string().describe("The token that task_claim returned.") };

/** The lead's task tools and a subagent's `TaskOutput`, with claims, for a model that works outside Muster. */
export function clientTools(options: ClientOptions): Tool[] {
  const { board } = options;
  const tokens = new Set<string>();
  return [
    ...taskTools(clientEditor(options, tokens)),
    defineTool({
      name: "task_claim",
      description:
        "Take a task, so that nobody else works on it. Returns JSON: the task, the token for later calls, when the " +
        "lease ends and, during a run, the branch from whose tip the work should start.",
      schema: z.strictObject({
        task_id: looseOptional(looseId).describe("Leave it out to get the best ready task."),
        owner: looseOptional(z.string()).describe("Your name. The default is the client's."),
        lease: looseOptional(numeric(z.number().positive())).describe(
          `Seconds that the claim lasts without a heartbeat. The default is ${DEFAULT_LEASE_SECONDS}.`,
        ),
      }),
      async run({ task_id: id, owner = options.clientName(), lease = DEFAULT_LEASE_SECONDS }) {
        const won = await claimTask(options, { id, owner, lease });
        if (!won) throw refused("No task is ready to claim. task_list shows what the others wait for.");
        const { task, token, claim } = won;
        tokens.add(token);
        const run = unfinishedRun(board);
        const branch = run?.branchCreated ? run.branch : undefined;
        return JSON.stringify({ task, token, expiresAt: claim.expiresAt, branch });
      },
    }),
    defineTool({
      name: "task_heartbeat",
      description:
        "Renew your lease on a task. Once it has run out, others can take the task and your report is refused.",
      schema: z.strictObject(held),
      async run({ task_id: id, token }) {
        const { task, expiresAt } = await renewClaim(options, id, token);
        return JSON.stringify({ ...task, expiresAt });
      },
    }),
    defineTool({
      name: "task_release",
      description: "Give a claimed task back, unfinished, for someone else to take.",
      schema: z.strictObject({ ...held, reason: looseOptional(z.string()).describe("Why, for the log.") }),
      run: async ({ task_id: id, token, reason }) =>
        JSON.stringify(await releaseTask(options, id, token, reason)),
    }),
    defineTool({
      ...taskOutputTool,
      schema: z.strictObject({
        ...held,
        ...taskOutputTool.schema.shape,
        commit: looseOptional(z.string()).describe(
          "The id of the git commit that holds your work. It lands if it passes the checks. Without one, " +
            "the task's checks run in the project's own files and nothing lands.",
        ),
      }),
      // A client that tires of waiting does not stop the landing, so the call's own signal is not used.
      run: async ({ task_id: id, token, commit, ...output }) =>
        JSON.stringify(await reportOutput(options, { id, token, output, commit })),
    }),
  ];
}
