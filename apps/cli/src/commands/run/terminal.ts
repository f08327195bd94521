import { setFlagsFromString } from "node:v8";
import { type ExecuteOptions, publishRun, type RunResult, readRun, summarize } from "@muster/engine";
import { printable } from "@muster/host";
import { connectCluster } from "../../invocation/cluster.ts";
import type { Context } from "../../invocation/context.ts";
import { openDisplay } from "../../live/open-display.ts";
import { canAsk, confirm } from "../../terminal/prompt.ts";
import { stopOnSignals } from "../../terminal/signals.ts";
import { formatPlan } from "../../views/plan-view.ts";
import { plainDisplay } from "../../views/run-display.ts";
import { formatResult } from "../../views/run-view.ts";

/** Connects the engine to this terminal: its signals, its output and its person. */
export function onTerminal(context: Context, display = plainDisplay(context)): ExecuteOptions {
  // By default V8 lets the heap grow to several times what is live, which many agents make large.
  setFlagsFromString("--heap-growing-percent=30");
  const { board, cwd } = context;
  return {
    board,
    cwd,
    env: process.env,
    connectCluster,
    ...stopOnSignals(),
    onEvent: (event) => display.show(event),
    onPlan: (preview) => display.print(printable(formatPlan(preview))),
    approve: canAsk()
      ? (preview, signal) => display.aside(() => confirm(`Approve this ${preview.kind}?`, signal))
      : undefined,
  };
}

/** Runs `work` under the live view, which is gone before its result or its error is printed. */
export async function inView<T>(context: Context, work: (options: ExecuteOptions) => Promise<T>): Promise<T> {
  const display = await openDisplay(context);
  const options = onTerminal(context, display);
  options.signal?.addEventListener("abort", () => display.close());
  try {
    return await work(options);
  } finally {
    display.close();
  }
}

const exitCodes = { completed: 0, failed: 1, cancelled: 1, running: 1, paused: 3, interrupted: 130 };

export async function describeResult(
  context: Context,
  result: Pick<RunResult, "runId" | "pauseReason" | "reportPath">,
): Promise<string> {
  const { board } = context;
  const record = readRun(board, result.runId);
  // Nothing has run, so totals, a report and a branch would only bury the next step.
  if (result.pauseReason === "approval" && !record.branchCreated)
    return `Run ${result.runId}: paused (approval). ${record.reason}`;
  return formatResult(result, summarize(board, record).summary, record, await publishRun(context, record));
}

export async function finishWith(context: Context, result: RunResult): Promise<void> {
  context.print(result, context.json ? "" : await describeResult(context, result));
  process.exitCode = exitCodes[result.status];
}
