import type { Board } from "@muster/board";
import { isNewcomer } from "../schedule/reconcile.ts";
import { branchRef } from "../state/layout.ts";
import { currentRun, type RunRecord, reopenRun } from "../state/run-record.ts";
import type { GivenSettings } from "../state/settings.ts";
import { openRepository, type Place } from "./project.ts";

const hasNewcomers = (board: Board, run: RunRecord) =>
  [...board.read().tasks.values()].some((task) => isNewcomer(run, task));

/** Reopens a run that failed its gate once that could pass: with a new task, a mended branch or other checks. */
export async function reviveRun(place: Place & { flags: GivenSettings }): Promise<void> {
  const { board, flags } = place;
  const run = currentRun(board);
  if (run?.status !== "failed" || !run.gate?.checks.some((check) => !check.ok)) return;
  if (flags.accept === undefined && flags.verify === undefined && !hasNewcomers(board, run)) {
    const tip = await (await openRepository(place)).resolve(branchRef(run.branch));
    if (tip === undefined || tip === run.gate.commit) return;
  }
  await board.transact((tx) => {
    if (currentRun(tx)?.runId === run.runId) reopenRun(tx, run.runId, "Its gate is to be tried again.");
  });
}
