import { latestRunId, reviewRun } from "@muster/engine";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { reviewView } from "../../views/review-view.ts";

export async function review(command: Command): Promise<void> {
  const context = contextOf(command);
  const { run, full = false } = command.opts<{ run?: string; full?: boolean }>();
  const result = await reviewRun(context, run ?? latestRunId(context.board));
  context.print(result, () => reviewView(result, full));
}
