import { amendRun, discardDraft, latestRunId, readRun } from "@muster/engine";
import { invalid } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { whatFollows } from "./control.ts";
import { onTerminal } from "./terminal.ts";

export async function amend(command: Command, change: string | undefined): Promise<void> {
  const context = contextOf(command);
  const { yes = false, discard = false } = command.opts<{ yes?: boolean; discard?: boolean }>();
  if (discard === (change !== undefined))
    throw invalid('Give either a change (muster amend "<change>") or --discard.');
  const runId = latestRunId(context.board);
  if (change === undefined) {
    await discardDraft(context, runId);
    const over = readRun(context.board, runId).finishedAt !== undefined;
    return context.print(
      { status: "discarded" },
      `The plan stays as it was.${over ? "" : ` ${whatFollows(context)}`}`,
    );
  }
  const result = await amendRun({ ...onTerminal(context), change, yes }, runId);
  const text = {
    applied: `The amendment is applied. ${whatFollows(context)}`,
    paused: `The amendment is paused (${result.pauseReason}). ${result.summary}`,
    discarded: `The amendment was not applied. ${result.summary}`,
  };
  context.print(result, text[result.status]);
  process.exitCode = { applied: 0, discarded: 1, paused: 3 }[result.status];
}
