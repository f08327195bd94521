import { taskOutputSchema } from "@muster/board";
import { readRun, reportOutput, waitForTask } from "@muster/engine";
import { invalid, refused } from "@muster/host";
import type { Command } from "commander";
import { type Context, contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { formatOutput } from "../../views/task-detail.ts";
import { formatTaskLine } from "../../views/task-line.ts";
import { onTerminal } from "./terminal.ts";

interface OutputOptions {
  token?: string;
  status?: string;
  summary?: string;
  warning?: string[];
  followUp?: string[];
  codemod?: string;
  commit?: string;
  wait?: boolean;
}

async function read({ board, print }: Context, id: number, wait = false): Promise<void> {
  const task = wait ? await waitForTask(board, id) : board.get(id);
  const { output } = task;
  if (!output) {
    const remedy =
      task.status === "pending" || task.status === "in_progress"
        ? "Add --wait to wait for one."
        : `See \`muster get ${id}\`.`;
    throw refused(`Task #${id} is ${task.status} and has no output. ${remedy}`);
  }
  print(output, () => [formatOutput(output)].flat().join("\n"));
}

export async function output(command: Command, idText: string): Promise<void> {
  const context = contextOf(command);
  const id = parseId(idText);
  const { token, status, summary, warning, followUp, codemod, commit, wait } = command.opts<OutputOptions>();
  if ([token, status, summary, warning, followUp, codemod, commit].every((value) => value === undefined))
    return read(context, id, wait);
  if (token === undefined || status === undefined || summary === undefined) {
    throw invalid(
      "A report needs --token, --status and --summary. To read a task's output, give none of them.",
    );
  }
  if (summary.trim() === "") throw invalid("--summary is empty. Say what was done, or why it was not.");
  const report = taskOutputSchema.safeParse({
    status,
    summary,
    warnings: warning,
    followUps: followUp,
    codemod,
  }).data;
  if (!report) throw invalid(`--status cannot be "${status}". Use completed, failed or needs_input.`);
  const task = await reportOutput(
    { ...onTerminal(context), approve: undefined },
    { id, token, output: report, commit },
  );
  const landed =
    task.commit && task.runId
      ? `\nIt landed as ${task.commit.slice(0, 10)} on ${readRun(context.board, task.runId).branch}.`
      : "";
  context.print(report, `Reported ${formatTaskLine(task)}${landed}`);
}
