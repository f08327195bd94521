import { defineTool, type Tool } from "@muster/agent";
import { looseId, looseIds, looseList, looseOptional } from "@muster/board";
import { z } from "zod";
import type { TaskEditor } from "./task-tools.ts";

const text = z.string().min(1);

/** The lead's tools for the run as a whole, and for sorting tasks after a change of requirements. */
export function runTools(editor: TaskEditor): Tool[] {
  return [
    defineTool({
      name: "run_update",
      description:
        "Set your checks for the whole run, or its constraints or goal. Each list that you give replaces the " +
        "current one. The goal changes, and a constraint goes, only when the user has asked for that.",
      schema: z.strictObject({
        accept: looseOptional(looseList(text)).describe(
          "Shell commands that must exit 0 on the final tree. The user's own checks stay.",
        ),
        constraints: looseOptional(looseList(text)).describe("Rules that every worker is given."),
        goal: looseOptional(text),
      }),
      repeatable: true,
      run: (fields, { callId }) =>
        editor.edit(callId, () => ({ kind: "run", ...fields })).then(() => "Recorded."),
    }),
    defineTool({
      name: "task_keep",
      description:
        "After a change of requirements, record that tasks are unaffected, and why they still hold.",
      schema: z.strictObject({ task_ids: looseIds, reason: text }),
      repeatable: true,
      async run({ task_ids, reason }, { callId }) {
        for (const id of task_ids) await editor.edit(`${callId}/${id}`, () => ({ kind: "keep", id, reason }));
        return "Recorded.";
      },
    }),
    defineTool({
      name: "task_tell",
      description: "Send a message to the agent of an unfinished task. It keeps its work and adjusts.",
      schema: z.strictObject({ task_id: looseId, message: text }),
      repeatable: true,
      run: ({ task_id: id, message }, { callId }) =>
        editor.edit(callId, () => ({ kind: "tell", id, text: message })).then(() => "It will be told."),
    }),
    defineTool({
      name: "ask_user",
      description:
        "Put a contradiction or an open decision to the user. It becomes a warning and a question; the tasks in " +
        "`holds` wait for the answer, and you are called again with it. Other tasks go on.",
      schema: z.strictObject({
        question: text.describe("The requirements that clash, and the options."),
        holds: looseOptional(looseIds).describe("Ids of the unfinished tasks that depend on the answer."),
      }),
      repeatable: true,
      async run({ question, holds = [] }, { callId }) {
        const id = await editor.edit(callId, (newId) => ({
          kind: "question",
          id: newId(),
          text: question,
          holds,
        }));
        return `It will be asked as task #${id}.`;
      },
    }),
  ];
}
