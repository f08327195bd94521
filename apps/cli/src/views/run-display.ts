import type { BoardEvent } from "@muster/board";
import { longChecks } from "@muster/engine";
import type { Context } from "../context.ts";
import { formatEvent } from "./event-line.ts";
import { formatLongCheck, sparingly } from "./long-checks.ts";

/** Where a run is shown while it goes on. */
export interface RunDisplay {
  show(event: BoardEvent): void;
  /** Takes in an event from before the display was opened. */
  recall(event: BoardEvent): void;
  /** Prints text that is already safe on a terminal. */
  print(text: string): void;
  /** Leaves the terminal to a question. */
  aside<T>(ask: () => Promise<T>): Promise<T>;
  /** Stops redrawing. Whatever is shown afterwards comes as lines. */
  close(): void;
}

/** These are in `muster logs`, but would drown the claims and landings here. */
const QUIET = /^(task\.(created|updated|checking)|agent\.tool|queue\.verifying|run\.(drafting|finished))$/;
/** Plain lines are a run's whole record in CI, so they keep these. The live view shows them in its frame. */
const STEPS = /^task\.(output|unblocked|completed)$/;
const followsFrom: Record<string, RegExp> = {
  "task.completed": /^task\.landed$/,
  "task.released": /^task\.(attempt_failed|conflict)$/,
};

/** Makes a filter that drops routine events, and those that only repeat their task's last line. */
export function newsFilter(): (event: BoardEvent) => boolean {
  const last = new Map<number | undefined, string>();
  return ({ event, taskId, message }) => {
    if (QUIET.test(event) || event === "task.output" || event === "task.unblocked") return false;
    // A stop releases every claim, and the result says why once.
    if (event === "task.released" && /^the run (stopped|paused)/.test(message ?? "")) return false;
    const repeats = followsFrom[event]?.test(last.get(taskId) ?? "");
    last.set(taskId, event);
    return !repeats;
  };
}

const LOOK_MS = 500;

const streamOf = ({ json }: Context) => (json ? process.stderr : process.stdout);

/** It shows this process's long checks or, with `wholeRun`, those of every process. */
export function plainDisplay(context: Context, { wholeRun = false } = {}): RunDisplay {
  const isNews = newsFilter();
  const print = (text: string) => void streamOf(context).write(`${text}\n`);
  const due = sparingly();
  const showChecks = () => {
    const time = new Date().toISOString();
    const checks = longChecks(context.board).filter(({ pid }) => wholeRun || pid === process.pid);
    for (const check of due(checks))
      print(formatEvent({ time, event: "check.running", message: formatLongCheck(check) }));
  };
  const timer = setInterval(showChecks, LOOK_MS).unref();
  return {
    show(event) {
      if (isNews(event) || STEPS.test(event.event)) print(formatEvent(event));
    },
    recall() {},
    print,
    aside: (ask) => ask(),
    close: () => clearInterval(timer),
  };
}

/** The live view where the output can be redrawn, and plain lines elsewhere. */
export async function openDisplay(context: Context): Promise<RunDisplay> {
  const stream = streamOf(context);
  const { CI = "", TERM } = process.env;
  const redraws = stream.isTTY && stream.columns > 0 && stream.rows > 0 && TERM !== "dumb";
  if (!redraws || !/^(|0|false)$/i.test(CI)) return plainDisplay(context, { wholeRun: true });
  const { LiveView } = await import("../live/live-view.ts");
  return new LiveView(context.board, stream);
}
