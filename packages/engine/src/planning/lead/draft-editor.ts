import type { Board, Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { type Draft, type Edit, readDraft, updateDraft } from "../../store/drafts.ts";
import { applyEdit } from "../apply-edit.ts";
import { viewDraft } from "../replay-draft.ts";
import type { TaskEditor } from "./task-tools.ts";

/** A repair may replace unfinished work, but not drop it. */
function guardRepair(draft: Draft, edit: Edit): void {
  if (draft.kind !== "repair" || edit.kind !== "update" || edit.status !== "cancelled") return;
  const edits = [...draft.edits, edit];
  const created = edits.flatMap((other) => (other.kind === "create" ? other.id : []));
  const cancelled = edits.flatMap((other) =>
    other.kind === "update" && other.status === "cancelled" ? other.id : [],
  );
  if (cancelled.every((id) => created.includes(id)) || created.some((id) => !cancelled.includes(id))) return;
  throw refused(
    `Cancelling #${edit.id} alone would pass unfinished work off as done. Create the tasks that replace it first, or leave it as it is.`,
  );
}

/** The run would never start a task outside it, so it could wait for one for ever. */
function guardEdges(tx: Transaction, runId: string, edit: Edit): void {
  if (edit.kind !== "create" && edit.kind !== "update") return;
  const blockers = (edit.kind === "create" ? edit.blockedBy : edit.addBlockedBy) ?? [];
  const foreign = [...blockers.filter((id) => tx.get(id).status !== "completed"), edit.parent].find(
    (id) => id !== undefined && tx.get(id).runId !== runId,
  );
  if (foreign !== undefined) {
    throw refused(
      `Task #${foreign} is not part of this run, so nothing here can wait for it. Create a task for that work.`,
    );
  }
}

/** Makes the lead's next edit on a preview that holds the draft so far, or refuses it. */
export function tryEdit(trial: Transaction, runId: string, draft: Draft, edit: Edit): void {
  guardRepair(draft, edit);
  guardEdges(trial, runId, edit);
  applyEdit(trial, edit, { runId, kind: draft.kind }, draft.asked.length > 0);
}

/** Collects the lead's edits in a durable draft. Each is tried on a preview of the board first. */
export function draftEditor(board: Board, runId: string, draftId: string): TaskEditor {
  const view = <T>(look: (tx: Transaction, draft: Draft) => T) => {
    const draft = readDraft(board, runId, draftId);
    return viewDraft(board, runId, draft, (tx) => look(tx, draft));
  };
  return {
    view,
    edit: (callId, make) =>
      board.transact((tx) => {
        const known = readDraft(tx, runId, draftId).calls[callId];
        if (known !== undefined) return known;
        const edit = make(() => tx.reserveId());
        view((trial, draft) => tryEdit(trial, runId, draft, edit));
        const id = "id" in edit ? edit.id : 0;
        updateDraft(tx, runId, draftId, (draft) => {
          draft.edits.push(edit);
          draft.calls[callId] = id;
        });
        return id;
      }),
    complete: (id) =>
      Promise.reject(
        refused(`You cannot complete task #${id}: a task of a run completes when its work lands.`),
      ),
  };
}
