import {
  answerTask,
  approveDraft,
  cancelOne,
  cancelRun,
  cancelStartingRun,
  checkpointed,
  currentRun,
  retryTask,
  setAsideLatest,
  settleDeadRun,
  statusOf,
} from "@muster/engine";
import type { Command } from "commander";
import { type Context, contextOf } from "../context.ts";
import { parseId } from "../ids.ts";
import { formatTaskLine } from "../views/task-line.ts";

const placeOf = ({ board, cwd }: Context) => ({ board, cwd, env: process.env });

export function whatFollows({ board }: Context): string {
  const run = currentRun(board);
  const status = run && statusOf(board, run);
  if (status === "running") return "The live run follows it.";
  return status === "interrupted" || status === "paused"
    ? "Continue with `muster resume`."
    : "Start it with `muster run`.";
}

export async function approve(command: Command): Promise<void> {
  const context = contextOf(command);
  const runId = await checkpointed(placeOf(context), approveDraft(context.board));
  context.print({ runId, approved: true }, `Approved. ${whatFollows(context)}`);
}

export async function answer(command: Command, id: string, words: string[]): Promise<void> {
  const context = contextOf(command);
  const task = await checkpointed(placeOf(context), answerTask(context.board, parseId(id), words.join(" ")));
  context.print(task, `Answered ${formatTaskLine(task)}\n${whatFollows(context)}`);
}

export async function retry(command: Command, id: string): Promise<void> {
  const context = contextOf(command);
  await settleDeadRun(placeOf(context));
  const task = await checkpointed(placeOf(context), retryTask(context.board, parseId(id)));
  context.print(task, `Reopened ${formatTaskLine(task)}\n${whatFollows(context)}`);
}

export async function cancel(command: Command, id: string | undefined): Promise<void> {
  const { board, cwd, print } = contextOf(command);
  const place = { board, cwd, env: process.env };
  const damaged = id === undefined && (await setAsideLatest(place));
  if (damaged) {
    return print(
      { runId: damaged, status: "cancelled" },
      `Set run ${damaged} aside, since its run.json is damaged. Its branch and edits stay, and its open tasks are back on the board.`,
    );
  }
  await settleDeadRun(place);
  if (id !== undefined) {
    const task = await checkpointed(place, cancelOne(board, parseId(id)));
    return print(task, `Cancelled ${formatTaskLine(task)}`);
  }
  const starting = await cancelStartingRun(board);
  if (starting) {
    return print({ runId: starting, status: "cancelled" }, `Cancelled run ${starting} before it began.`);
  }
  const { runId, status, branch, branchCreated } = await checkpointed(place, cancelRun(board));
  print(
    { runId, status, branch },
    `Cancelled run ${runId}.${branchCreated ? ` What landed stays on ${branch}.` : ""}`,
  );
}
