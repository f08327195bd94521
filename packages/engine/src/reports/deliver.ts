import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "@muster/board";
import { type PauseReason, refused, writeDurably } from "@muster/host";
import { z } from "zod";
import type { RunRecord, RunStatus } from "../model/run.ts";
import { runFolder } from "../store/layout.ts";
import { renderReport } from "./render-report.ts";
import { summarize } from "./summarize.ts";
import { summarySchema } from "./summary-schema.ts";
import { totalsOf } from "./totals.ts";

export interface RunResult {
  runId: string;
  status: RunStatus;
  pauseReason?: PauseReason;
  branch: string;
  reportPath: string;
  /** The totals, and why the run is not complete if it is not. */
  summary: string;
  warnings: string[];
}

export const reportPathOf = (board: Board, runId: string): string =>
  join(runFolder(board, runId), "report.md");

/** Writes `report.md`, `summary.json` and `run.log`. Success is claimed only if the summary bears it out. */
export function deliver(board: Board, record: RunRecord, claimsSuccess = false): RunResult {
  const { runId, branch, pauseReason } = record;
  const { summary, tasks } = summarize(board, record);
  const folder = runFolder(board, runId);
  const events = board.events(record.eventsOffset).events.filter((event) => event.runId === runId);
  const files = {
    "summary.json": `${JSON.stringify(summary, null, 2)}\n`,
    "report.md": renderReport(summary, tasks),
    "run.log": events.map((event) => `${JSON.stringify(event)}\n`).join(""),
  };
  const checked = summarySchema.safeParse(JSON.parse(files["summary.json"]));
  if (!checked.success && claimsSuccess) {
    throw refused(
      `The run's summary does not hold: ${z.prettifyError(checked.error)}\nRun \`muster resume\` to check it again.`,
    );
  }
  for (const [name, text] of Object.entries(files)) {
    writeDurably(join(folder, name), text);
    if (claimsSuccess && !readFileSync(join(folder, name)).equals(Buffer.from(text))) {
      throw refused(
        `${join(folder, name)} was not written whole. Check the disk, then run \`muster resume\`.`,
      );
    }
  }
  return {
    runId,
    status: summary.status,
    pauseReason,
    branch,
    reportPath: reportPathOf(board, runId),
    summary: [totalsOf(summary), summary.reason].filter(Boolean).join("\n"),
    warnings: summary.warnings,
  };
}
