import { statuses } from "@muster/board";
import {
  isBusy,
  latestRun,
  latestRunId,
  longChecks,
  readRun,
  renderReport,
  reportPathOf,
  summarize,
} from "@muster/engine";
import { plural } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { formatLongCheck } from "../../views/long-checks.ts";
import { formatStatus } from "../../views/run-view.ts";
import { watchRun } from "./watch.ts";

export async function status(command: Command): Promise<void> {
  const context = contextOf(command);
  if (command.opts<{ watch?: boolean }>().watch) await watchRun(context);
  const { board, print, warn } = context;
  const { tasks, problems } = board.read();
  for (const { message } of problems) warn(message);
  const all = [...tasks.values()];
  const counts = Object.fromEntries(
    statuses.map((name) => [name, all.filter((task) => task.status === name).length]),
  );
  const record = latestRun(board);
  const notes = longChecks(board);
  const runningChecks = notes.map(({ label, elapsedMs, lastLine }) => ({ label, elapsedMs, lastLine }));
  const withChecks = (text: string) => [text, ...notes.map(formatLongCheck)].join("\n");
  if (!record) {
    const starting = isBusy(board);
    const state = starting ? "A run is starting: its base is being checked" : "No run yet";
    const parts = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? `, ${count} ${name}` : []));
    print(
      { runId: null, counts, starting, runningChecks },
      withChecks(`${state}. The board has ${plural(all.length, "task")}${parts.join("")}.`),
    );
    return;
  }
  const { summary } = summarize(board, record);
  const { evidence: _evidence, keyPoints: _keyPoints, ...brief } = summary;
  print({ ...brief, counts, runningChecks, reportPath: reportPathOf(board, record.runId) }, () =>
    withChecks(formatStatus(summary, record)),
  );
}

export function report(command: Command, runId: string | undefined): void {
  const { board, print } = contextOf(command);
  const { summary, tasks } = summarize(board, readRun(board, runId ?? latestRunId(board)));
  print(summary, () => renderReport(summary, tasks).trimEnd());
}
