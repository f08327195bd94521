import type { Board, Transaction } from "@muster/board";
import { checksByPerson } from "../planning/guard-checks.ts";
import { viewDraft } from "../planning/replay-draft.ts";
import type { Draft } from "../store/drafts.ts";
import { readRun, tasksOf } from "../store/runs.ts";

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
