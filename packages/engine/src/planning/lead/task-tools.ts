import { defineTool, type Tool } from "@muster/agent";
import {
  looseId,
  looseIds,
  looseOptional,
  looseStatus,
  type Task,
  type Transaction,
  taskFieldsSchema,
} from "@muster/board";
import { clip, refused } from "@muster/host";
import { z } from "zod";
import type { Edit } from "../../store/drafts.ts";

/** Where the task tools' changes go: a run's draft, or straight to the board. */
export interface TaskEditor {
  /** Looks at the board as it is with the changes so far. */
  view<T>(look: (tx: Transaction) => T): T;
  /** Makes one edit, once for each call id, and returns the id of the task that it concerns. */
  edit(callId: string, make: (newId: () => number) => Edit): Promise<number>;
  complete(id: number, signal: AbortSignal): Promise<void>;
}

const LIST_LIMIT = 300;

function shown(task: Task): string {
  const { createdAt: _c, updatedAt: _u, modelCommands: _m, output, ...rest } = task;
  if (!output) return JSON.stringify(rest);
  const few = (texts: string[] | undefined) => texts?.slice(0, 10).map((text) => clip(text, 600));
  const evidence = output.evidence?.slice(0, 10).map((quote) => ({ ...quote, text: clip(quote.text, 200) }));
  const lists = {
    warnings: few(output.warnings),
    followUps: few(output.followUps),
    lessons: few(output.lessons),
  };
  return JSON.stringify({
    ...rest,
    output: { ...output, ...lists, evidence, summary: clip(output.summary, 3000) },
  });
}

const parent = looseOptional(looseId).describe(
  "The id of the task that groups this one, such as an atomic parent.",
);
/** A field that a model sent as null was not meant to be cleared. */
const given = (fields: object) =>
  taskFieldsSchema
    .partial()
    .parse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)));

/** `task_create`, `task_update`, `task_list` and `task_get`. */
export function taskTools(editor: TaskEditor): Tool[] {
  const show = (id: number) => shown(editor.view((tx) => tx.get(id)));
  return [
    defineTool({
      name: "task_create",
      description:
        "Add a task to the graph. Returns it as JSON, with the id by which other tasks can wait for it.",
      schema: z.strictObject({
        ...taskFieldsSchema.shape,
        blockedBy: looseOptional(looseIds).describe(
          "Ids of the tasks that must land before this one starts.",
        ),
        parent,
      }),
      repeatable: true,
      async run({ blockedBy = [], parent, ...fields }, { callId }) {
        const edit = { kind: "create", author: "model", fields, blockedBy, parent } as const;
        return show(await editor.edit(callId, (newId) => ({ ...edit, id: newId() })));
      },
    }),
    defineTool({
      name: "task_update",
      description:
        "Change a task's fields, dependencies or status. Fields that you leave out stay as they are; an empty `run` " +
        "hands the task to an agent. Rewriting a running task restarts it. Returns the task as JSON.",
      schema: z.strictObject({
        task_id: looseId,
        ...taskFieldsSchema.partial().shape,
        status: looseOptional(looseStatus).describe(
          "`cancelled` drops the task; `pending` starts a failed or running one again.",
        ),
        reason: looseOptional(z.string()).describe("Why the status changes. The user sees it."),
        addBlockedBy: looseOptional(looseIds),
        removeBlockedBy: looseOptional(looseIds),
        parent,
      }),
      repeatable: true,
      async run({ task_id: id, status, reason, ...rest }, { callId, signal }) {
        const { addBlockedBy, removeBlockedBy, parent, ...others } = rest;
        const change = { id, fields: given(others), reason, addBlockedBy, removeBlockedBy, parent };
        const rewires = addBlockedBy?.length || removeBlockedBy?.length || parent;
        if (status === undefined || status === "pending" || status === "cancelled")
          await editor.edit(callId, () => ({ kind: "update", author: "model", ...change, status }));
        else if (status !== "completed")
          throw refused(
            `A task becomes ${status} only through its worker. You can set pending or cancelled.`,
          );
        else if (Object.keys(change.fields).length > 0 || rewires) {
          throw refused(
            "Nothing was changed. `completed` cannot be combined with other changes: make those in a call of their own.",
          );
        } else await editor.complete(id, signal);
        return show(id);
      },
    }),
    defineTool({
      name: "task_list",
      description: "List the tasks as JSON: id, subject, status, owner, files and what each waits for.",
      schema: z.strictObject({ status: looseOptional(looseStatus) }),
      repeatable: true,
      run({ status }) {
        const tasks = editor
          .view((tx) => tx.all())
          .filter((task) => status === undefined || task.status === status);
        // On a large board, fan-out children would crowd out the plan itself.
        const rank = (task: Task) => Number(task.parent !== undefined && task.status !== "failed");
        const kept =
          tasks.length > LIST_LIMIT
            ? tasks.toSorted((a, b) => rank(a) - rank(b)).slice(0, LIST_LIMIT)
            : tasks;
        const rows = JSON.stringify(kept, [
          "id",
          "subject",
          "status",
          "owner",
          "blockedBy",
          "files",
          "parent",
        ]);
        return kept === tasks
          ? rows
          : `${rows}\n${tasks.length - LIST_LIMIT} more are left out. Filter by status.`;
      },
    }),
    defineTool({
      name: "task_get",
      description: "Get one task in full as JSON, with its worker's report if it has one.",
      schema: z.strictObject({ task_id: looseId }),
      repeatable: true,
      run: ({ task_id }) => show(task_id),
    }),
  ];
}
