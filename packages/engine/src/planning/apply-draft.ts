import type { Board, Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { announceChange } from "../plan/announce-change.ts";
import { approvePilots } from "../run/pilot-control.ts";
import { type Draft, fingerprintOf, readDraft } from "../store/drafts.ts";
import { isFinished, readRun, reopenRun, requireRun, updateRun, warnRun } from "../store/runs.ts";
import { describeEdits } from "./describe-edits.ts";
import { applyEdits, siftDraft } from "./replay-draft.ts";

export const BEING_AMENDED = "It is being amended.";

/** Puts the run's draft on the board, whole or not at all. */
export function applyDraft(tx: Transaction, runId: string, warnings: readonly string[] = []): void {
  const before = readRun(tx, runId);
  const { draft: draftId } = before;
  if (draftId === undefined) return;
  const draft = readDraft(tx, runId, draftId);
  if (draft.stage !== "ready")
    throw refused("The lead has not finished this plan. Run `muster resume` to let it.");
  const changes = draft.asked.length > 0 ? describeEdits(tx, runId, draft.edits) : [];
  applyEdits(tx, runId, draft);
  announceChange(tx, before, new Set(draft.edits.flatMap((edit) => (edit.kind === "keep" ? edit.id : []))));
  updateRun(tx, runId, (record) => {
    record.draft = undefined;
    if (draft.asked.length === 0) return;
    const request = draft.asked.join("\n");
    record.amendments.push({ time: new Date().toISOString(), request, summary: draft.summary, changes });
  });
  for (const warning of warnings) warnRun(tx, runId, warning);
  reopenRun(tx, runId, `The ${draft.kind} was approved.`);
  tx.emit({ event: draft.kind === "amendment" ? "run.amended" : "run.approved", runId, message: draft.kind });
}

/**
 * Approves the waiting draft from any terminal. A live scheduler follows at once.
 * `shown` limits the approval to what a person saw: a draft's fingerprint, or "pilots".
 */
export function approveDraft(board: Board, shown?: string): Promise<string> {
  return board.transact((tx) => {
    const run = requireRun(tx);
    const { runId } = run;
    // Whoever names the draft that they saw has not seen a pilot.
    const pilots = shown === undefined || shown === "pilots";
    if (pilots && run.draft === undefined && !isFinished(run) && approvePilots(tx, runId)) return runId;
    if (run.draft === undefined || isFinished(run))
      throw refused("Nothing is waiting for approval. See `muster status`.");
    const draft = readDraft(tx, runId, run.draft);
    if (shown !== undefined && shown !== fingerprintOf(draft))
      throw refused(`The ${draft.kind} has changed since it was shown. Review it again.`);
    if (
      draft.kind === "plan" &&
      draft.requests.length > 0 &&
      draft.stage === "ready" &&
      !draft.edits.some(({ kind }) => kind === "create")
    ) {
      throw refused(
        'The plan has no tasks. Say more with `muster amend "<change>"`, or end the run with `muster cancel`.',
      );
    }
    const [stale] = siftDraft(board, runId, draft).stale;
    if (stale) {
      throw refused(
        `The run has moved past this ${draft.kind}: ${stale.cause}\nRun \`muster resume\` to have it brought up to date.`,
      );
    }
    applyDraft(tx, runId);
    return runId;
  });
}

/** Closes an amendment or a repair without applying it. A run that it reopened ends as it had ended. */
export function dropDraft(tx: Transaction, runId: string, draft: Draft): void {
  if (readRun(tx, runId).draft !== draft.id) return;
  updateRun(tx, runId, (record) => {
    record.draft = undefined;
    // Any other reason means that a retry, an answer or a resume has moved the run on since.
    if (record.reason === BEING_AMENDED && draft.before)
      Object.assign(record, { reason: undefined }, draft.before);
  });
  tx.emit({ event: "run.discarded", runId, message: draft.kind });
}

/** Drops the waiting amendment or repair. The run goes on as it was. */
export function discardDraft(board: Board): Promise<void> {
  return board.transact((tx) => {
    const run = requireRun(tx);
    if (run.draft === undefined || isFinished(run))
      throw refused("No change of plan is waiting. See `muster status`.");
    const draft = readDraft(tx, run.runId, run.draft);
    if (draft.kind === "plan") throw refused("That is the run's whole plan. Drop it with `muster cancel`.");
    dropDraft(tx, run.runId, draft);
  });
}
