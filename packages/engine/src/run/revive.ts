import { isDeepStrictEqual } from "node:util";
import { type Board, isOpen, isReady } from "@muster/board";
import type { GivenSettings } from "../model/settings.ts";
import { isNewcomer } from "../scheduler/policies/leases.ts";
import { withCurrentSettings } from "../store/config.ts";
import { branchRef } from "../store/layout.ts";
import { knownTasks } from "../store/roster.ts";
import { currentRun, type RunRecord, reopenRun, settingsOf } from "../store/runs.ts";
import { openRepository, type Place } from "../workspace/project.ts";

const hasNewcomers = (board: Board, run: RunRecord) =>
  [...board.read().tasks.values()].some((task) => isNewcomer(run, task));

/** Whether the tasks that failed have since been cancelled, deleted, reopened or done by hand. */
function failuresAreGone(board: Board, run: RunRecord): boolean {
  const open = knownTasks(board, run.runId).filter(isOpen);
  return open.length === 0 || (open.some(isReady) && open.every((task) => task.status !== "failed"));
}

async function gateMayPass(place: Place & { flags: GivenSettings }, run: RunRecord): Promise<boolean> {
  const { board, flags } = place;
  if (flags.accept !== undefined || flags.verify !== undefined || hasNewcomers(board, run)) return true;
  const repo = await openRepository(place);
  const terms = (record: RunRecord) => ({ ...settingsOf(record), yes: undefined, checkpoint: undefined });
  if (!isDeepStrictEqual(terms(run), terms(await withCurrentSettings(run, repo.root, flags)))) return true;
  const tip = await repo.resolve(branchRef(run.branch));
  return tip !== undefined && tip !== run.gate?.commit;
}

/** Reopens a failed run once it could end otherwise: its failures are dealt with, or its gate has reason to pass. */
export async function reviveRun(place: Place & { flags: GivenSettings }): Promise<void> {
  const { board } = place;
  const run = currentRun(board);
  if (run?.status !== "failed" || !run.branchCreated) return;
  const failedGate = run.gate?.checks.some((check) => !check.ok);
  if (!(failedGate ? await gateMayPass(place, run) : failuresAreGone(board, run))) return;
  await board.transact((tx) => {
    if (currentRun(tx)?.runId === run.runId) reopenRun(tx, run.runId, "It is to be tried again.");
  });
}
