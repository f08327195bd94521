import { setFlagsFromString } from "node:v8";
import type { BoardEvent } from "@muster/board";
import { type ExecuteOptions, type RunResult, readRun, summarize } from "@muster/engine";
import { printable } from "@muster/host";
import type { Context } from "../context.ts";
import { canAsk, confirm } from "../prompt.ts";
import { stopOnSignals } from "../signals.ts";
import { formatEvent } from "../views/event-line.ts";
import { formatPlan } from "../views/plan-view.ts";
import { formatResult } from "../views/run-view.ts";

/** These are in `muster logs`, but would drown the claims and landings here. */
const QUIET = /^(task\.(created|updated)|agent\.tool|run\.(drafting|finished))$/;

/** Connects the engine to this terminal: its signals, its output and its person. */
export function onTerminal({ board, cwd, json }: Context): ExecuteOptions {
  // By default V8 lets the heap grow to several times what is live, which many agents make large.
  setFlagsFromString("--heap-growing-percent=30");
  const out = json ? process.stderr : process.stdout;
  return {
    board,
    cwd,
    env: process.env,
    ...stopOnSignals(),
    onEvent(event: BoardEvent) {
      if (!QUIET.test(event.event)) out.write(`${formatEvent(event)}\n`);
    },
    onPlan: (preview) => out.write(`${printable(formatPlan(preview))}\n`),
    approve: canAsk() ? (preview, signal) => confirm(`Approve this ${preview.kind}?`, signal) : undefined,
  };
}

const exitCodes = { completed: 0, failed: 1, cancelled: 1, running: 1, paused: 3, interrupted: 130 };

export function describeResult({ board }: Context, result: RunResult): string {
  const record = readRun(board, result.runId);
  // Nothing has run, so totals, a report and a branch would only bury the next step.
  if (result.pauseReason === "approval" && !record.branchCreated)
    return `Run ${result.runId}: paused (approval). ${record.reason}`;
  return formatResult(result, summarize(board, record).summary, record);
}

export function finishWith(context: Context, result: RunResult): void {
  context.print(result, () => describeResult(context, result));
  process.exitCode = exitCodes[result.status];
}
