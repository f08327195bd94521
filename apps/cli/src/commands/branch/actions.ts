import { chosenRun, type Split, type Synced, splitRun, syncRun } from "@muster/engine";
import { oneLine, plural } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { publishLines } from "../../views/run-view.ts";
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
  const { runId } = chosenRun(context.board, command.opts<{ run?: string }>().run);
  const result = await syncRun({ ...onTerminal(context), ref, onWait }, runId);
  context.print(result, () => describeSync(result));
}

function describeSplit({ base, branches }: Split): string {
  const lines = branches.flatMap(({ branch, onto, owners, tasks, verified, reportPath, publish }) => [
    `${branch}: ${plural(tasks.length, "task")} on ${onto ?? base.slice(0, 10)}, ${verified ? "verified" : "unverified"}`,
    ...(owners ? [`  Owners: ${owners.join(" ") || "none"}`] : []),
    onto ? `  It needs ${onto} to be merged first.` : "  It stands alone.",
    `  Report: ${reportPath}`,
    ...publishLines(publish),
  ]);
  return [...lines, "Nothing was pushed. Merge the branches in this order."].join("\n");
}

export async function split(command: Command): Promise<void> {
  const context = contextOf(command);
  const { by: globs, owners, run } = command.opts<{ by?: string[]; owners?: boolean; run?: string }>();
  const result = await splitRun(
    { ...onTerminal(context), globs, owners },
    chosenRun(context.board, run).runId,
  );
  for (const warning of result.warnings) context.warn(warning);
  context.print(result, () => describeSplit(result));
}
