import {
  activeRunId,
  answerTask,
  approveRun,
  approveTask,
  cancelRun,
  cancelTask,
  latestRun,
  latestRunId,
  redoTask,
  retryTask,
  statusOf,
} from "@muster/engine";
import type { Command } from "commander";
import { type Context, contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { formatTaskLine } from "../../views/task-line.ts";

export function whatFollows({ board }: Context): string {
  const run = latestRun(board);
  const status = run && statusOf(board, run);
  if (status === "running") return "The live run follows it.";
  return status === "interrupted" || status === "paused"
    ? "Continue with `muster resume`."
    : "Start it with `muster run`.";
}

export async function approve(command: Command, id: string | undefined): Promise<void> {
  const context = contextOf(command);
  if (id !== undefined) {
    const task = await approveTask(context, parseId(id));
    return context.print(task, `Approved ${formatTaskLine(task)}\n${whatFollows(context)}`);
  }
  const runId = latestRunId(context.board);
  await approveRun(context, runId);
  context.print({ runId, approved: true }, `Approved. ${whatFollows(context)}`);
}

export async function answer(command: Command, id: string, words: string[]): Promise<void> {
  const context = contextOf(command);
  const task = await answerTask(context, parseId(id), words.join(" "));
  context.print(task, `Answered ${formatTaskLine(task)}\n${whatFollows(context)}`);
}

export async function retry(command: Command, id: string): Promise<void> {
  const context = contextOf(command);
  const task = await retryTask(context, parseId(id));
  context.print(task, `Reopened ${formatTaskLine(task)}\n${whatFollows(context)}`);
}

export async function redo(command: Command, id: string, words: string[]): Promise<void> {
  const context = contextOf(command);
  const task = await redoTask(context, parseId(id), words.join(" "));
  context.print(task, `Added ${formatTaskLine(task)}\n${whatFollows(context)}`);
}

export async function cancel(command: Command, id: string | undefined): Promise<void> {
  const context = contextOf(command);
  const { board, print } = context;
  if (id !== undefined) {
    const task = await cancelTask(context, parseId(id));
    return print(task, `Cancelled ${formatTaskLine(task)}`);
  }
  const runId = activeRunId(board);
  const run = await cancelRun(context, runId);
  const result = { runId, status: "cancelled" };
  if (run === "starting") return print(result, `Cancelled run ${runId} before it began.`);
  if (run === "damaged") {
    return print(
      result,
      `Set run ${runId} aside, since its run.json is damaged. Its branch and edits stay, and its open tasks are back on the board.`,
    );
  }
  const { branch, branchCreated } = run;
  print(
    { ...result, branch },
    `Cancelled run ${runId}.${branchCreated ? ` What landed stays on ${branch}.` : ""}`,
  );
}
