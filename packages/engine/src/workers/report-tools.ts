import { defineTool, type Tool } from "@muster/agent";
import { type TaskOutput, taskOutputSchema } from "@muster/board";
import { plural } from "@muster/host";
import { z } from "zod";
import { examine } from "../checks/objections.ts";
import type { Checklist, Job } from "../workspace/job.ts";

const MOST_SENT_BACK = 3;

export const taskOutputTool = {
  name: "TaskOutput",
  description:
    "Report the result of your task. This is the only way to finish. `completed` asks for your changes to be " +
    "checked and landed; `failed` says that the task cannot be done, and why; `needs_input` puts the question in " +
    "`summary` to the user. Quotes in `evidence` are compared with the files.",
  schema: taskOutputSchema,
};

/** `todo_write` and `TaskOutput`. They share the checklist, since an open step holds the report back. */
export function reportTools(job: Job, state: { checklist: Checklist }): Tool[] {
  let sentBack = 0;
  const objectionsTo = async (output: TaskOutput) => {
    if (output.status !== "completed") return [];
    const open = state.checklist.filter((step) => !step.done).map((step) => step.text);
    const { objections } = await examine(job, output, await job.save());
    if (open.length === 0) return objections;
    return [
      `Your checklist has open steps: ${open.join("; ")}. Do them, or update it with todo_write.`,
      ...objections,
    ];
  };
  return [
    defineTool({
      name: "todo_write",
      description:
        "Replace your checklist for this task. It is kept on disk, survives a restart and is shown to the user. " +
        "TaskOutput cannot complete the task while a step is open.",
      schema: z.object({
        steps: z.array(z.object({ text: z.string().min(1).max(1000), done: z.boolean() })).max(100),
      }),
      repeatable: true,
      async run({ steps }) {
        await job.port.saveChecklist(steps);
        state.checklist = steps;
        return `Saved. ${plural(steps.filter((step) => !step.done).length, "step")} open.`;
      },
    }),
    defineTool({
      ...taskOutputTool,
      repeatable: true,
      async run(output) {
        await job.port.remark(output);
        const objections = await objectionsTo(output);
        if (objections.length === 0) return { text: "Report received.", end: output };
        const message = objections.join(" ");
        await job.port.emit({ event: "task.sent_back", message });
        if (++sentBack <= MOST_SENT_BACK) {
          return {
            text: `Not accepted:\n${objections.map((line) => `- ${line}`).join("\n")}`,
            isError: true,
          };
        }
        const summary = `Its report was sent back ${MOST_SENT_BACK} times and still did not hold: ${message}`;
        return { text: summary, isError: true, end: { status: "failed", summary } };
      },
    }),
  ];
}
