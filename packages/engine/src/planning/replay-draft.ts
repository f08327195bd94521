import type { Board, Task, Transaction } from "@muster/board";
import { MusterError } from "@muster/host";
import type { RunRecord } from "../model/run.ts";
import { checksByPerson, tasksOf } from "../model/tasks.ts";
import { type Draft, waitingDraftOf } from "../store/drafts.ts";
import { readRun } from "../store/runs.ts";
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

function requirements(tx: Transaction, runId: string): string[] {
  const { goal, constraints } = readRun(tx, runId);
  const tasks = tasksOf(tx.all(), runId).filter((task) => task.status !== "cancelled");
  return [
    `the goal: ${goal}`,
    ...constraints.map((rule) => `the constraint: ${rule}`),
    ...tasks.flatMap((task) => checksByPerson(task).map((check) => `your check of #${task.id}: ${check}`)),
  ];
}

/**
 * What the user required and a draft that follows an answer would drop. The lead chose the question, so
 * neither the answer nor a standing --yes is consent to that.
 */
export function unaskedLosses(board: Board, runId: string, draft: Draft): string[] {
  if (!readRun(board, runId).answers?.some((answer) => answer.draft === draft.id)) return [];
  const kept = new Set(viewDraft(board, runId, draft, (tx) => requirements(tx, runId)));
  return board.preview((tx) => requirements(tx, runId)).filter((item) => !kept.has(item));
}

/** The run's tasks as they will be once its draft, if it has one, is applied. */
export function plannedTasks(board: Board, run: RunRecord): Task[] {
  const draft = waitingDraftOf(board, run);
  if (!draft) return tasksOf(board.read().tasks.values(), run.runId);
  return viewDraft(board, run.runId, draft, (tx) => tasksOf(tx.all(), run.runId));
}
