import type { Board, Transaction } from "@muster/board";
import { MusterError } from "@muster/host";
import type { Draft } from "../store/drafts.ts";
import { applyEdit } from "./apply-edit.ts";

/** An edit that the board has moved past, such as a rewrite of a task that has landed since. */
export interface StaleEdit {
  index: number;
  cause: string;
}

export function applyEdits(tx: Transaction, runId: string, draft: Draft): void {
  for (const edit of draft.edits) applyEdit(tx, edit, { runId, kind: draft.kind }, draft.asked.length > 0);
}

/** Splits a draft into the edits that still fit the board and those that do not. */
export function siftDraft(board: Board, runId: string, draft: Draft): { fit: Draft; stale: StaleEdit[] } {
  // Each trial has a preview to itself: a refused edit may have done half its work, and a cycle shows only at the end.
  const faultOf = (edits: Draft["edits"]) => {
    try {
      board.preview((tx) => applyEdits(tx, runId, { ...draft, edits }));
      return undefined;
    } catch (error) {
      if (error instanceof MusterError) return error.message;
      throw error;
    }
  };
  const edits: Draft["edits"] = [];
  const stale: StaleEdit[] = [];
  const sift = (from: number, to: number) => {
    const part = draft.edits.slice(from, to);
    const cause = part.length > 0 ? faultOf([...edits, ...part]) : undefined;
    if (cause === undefined) edits.push(...part);
    else if (part.length === 1) stale.push({ index: from, cause });
    else {
      const middle = (from + to) >> 1;
      sift(from, middle);
      sift(middle, to);
    }
  };
  sift(0, draft.edits.length);
  return { fit: { ...draft, edits }, stale };
}

/** Looks at the board as it would be with all of the draft that still fits. Nothing is written. */
export function viewDraft<T>(board: Board, runId: string, draft: Draft, look: (tx: Transaction) => T): T {
  for (let edits = draft; ; ) {
    try {
      return board.preview((tx) => {
        applyEdits(tx, runId, edits);
        return look(tx);
      });
    } catch (error) {
      const { fit, stale } = siftDraft(board, runId, edits);
      if (stale.length === 0) throw error;
      edits = fit;
    }
  }
}
