import type { Board, Transaction } from "@muster/board";
import { MusterError, refused } from "@muster/host";
import { readRun, reopenRun, requireRun, updateRun, warnRun } from "../state/run-record.ts";
import { applyEdit } from "./apply-edit.ts";
import { describeEdits } from "./describe-edits.ts";
import { type Draft, readDraft } from "./draft.ts";

/** An edit that the board has moved past, such as a rewrite of a task that has landed since. */
export interface StaleEdit {
  index: number;
  cause: string;
}

/** Replays a draft's edits, and returns those that no longer fit. Meant for a preview. */
export function replayDraft(tx: Transaction, runId: string, draft: Draft): StaleEdit[] {
  return draft.edits.flatMap((edit, index) => {
    try {
      applyEdit(tx, edit, { runId, kind: draft.kind }, draft.asked.length > 0);
      return [];
    } catch (error) {
      if (error instanceof MusterError) return { index, cause: error.message };
      throw error;
    }
  });
}

/** Puts the run's draft on the board, whole or not at all. */
export function applyDraft(tx: Transaction, runId: string, warnings: readonly string[] = []): void {
  const { draft: draftId } = readRun(tx, runId);
  if (draftId === undefined) return;
  const draft = readDraft(tx, runId, draftId);
  if (draft.stage !== "ready")
    throw refused("The lead has not finished this plan. Run `muster resume` to let it.");
  const changes = draft.asked.length > 0 ? describeEdits(tx, runId, draft.edits) : [];
  for (const edit of draft.edits) applyEdit(tx, edit, { runId, kind: draft.kind }, draft.asked.length > 0);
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

/** Approves the waiting draft from any terminal. A live scheduler follows at once. */
export function approveDraft(board: Board): Promise<string> {
  return board.transact((tx) => {
    const { runId, draft } = requireRun(tx);
    if (draft === undefined) throw refused("Nothing is waiting for approval. See `muster status`.");
    applyDraft(tx, runId);
    return runId;
  });
}

/** Drops the waiting amendment or repair. The run goes on as it was. */
export function discardDraft(board: Board): Promise<void> {
  return board.transact((tx) => {
    const { runId, draft: draftId } = requireRun(tx);
    if (draftId === undefined) throw refused("No change of plan is waiting. See `muster status`.");
    const { kind } = readDraft(tx, runId, draftId);
    if (kind === "plan") throw refused("That is the run's whole plan. Drop it with `muster cancel`.");
    updateRun(tx, runId, (record) => {
      record.draft = undefined;
    });
    tx.emit({ event: "run.discarded", runId, message: kind });
  });
}
