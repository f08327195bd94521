import { latestRunId, type Split, type Synced, splitRun, syncRun } from "@muster/engine";
import { oneLine, plural } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { onTerminal } from "../run/terminal.ts";

function describeSync({ branch, base, moved, kept, newTasks, oldTipRef, live }: Synced): string {
  if (!moved) return `${branch} is on ${base.slice(0, 10)} already.`;
  return [
    `${branch} is now on ${base.slice(0, 10)}, with ${plural(kept, "commit")} kept.`,
    ...newTasks.map(({ id, subject, reason }) => `  #${id} ${oneLine(subject)} (${oneLine(reason)})`),
    ...(oldTipRef ? [`The old tip is on ${oldTipRef}.`] : []),
    live ? "The run goes on." : "Run `muster resume` to finish it.",
  ].join("\n");
}

export async function sync(command: Command, ref: string): Promise<void> {
  const context = contextOf(command);
  const onWait = () =>
    process.stderr.write("The live run will sync between two landings, also if you stop waiting.\n");
  const result = await syncRun({ ...onTerminal(context), ref, onWait }, latestRunId(context.board));
  context.print(result, () => describeSync(result));
}

function describeSplit({ base, branches }: Split): string {
  const lines = branches.flatMap(({ branch, onto, tasks, verified, reportPath }) => [
    `${branch}: ${plural(tasks.length, "task")} on ${onto ?? base.slice(0, 10)}, ${verified ? "verified" : "unverified"}`,
    `  Report: ${reportPath}`,
  ]);
  return [...lines, "Nothing was pushed. Merge the branches in this order."].join("\n");
}

export async function split(command: Command): Promise<void> {
  const context = contextOf(command);
  const result = await splitRun(
    { ...onTerminal(context), globs: command.opts<{ by: string[] }>().by },
    latestRunId(context.board),
  );
  for (const warning of result.warnings) context.warn(warning);
  context.print(result, () => describeSplit(result));
}
