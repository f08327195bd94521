import type { Board, Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { replayDraft } from "../plan/apply-draft.ts";
import { applyEdit } from "../plan/apply-edit.ts";
import { type Draft, type Edit, readDraft, updateDraft } from "../plan/draft.ts";
import type { TaskEditor } from "./task-tools.ts";

function guardRepair(tx: Transaction, draft: Draft, edit: Edit): void {
  if (
    draft.kind !== "repair" ||
    draft.asked.length > 0 ||
    edit.kind !== "update" ||
    edit.status !== "cancelled"
  )
    return;
  if (draft.edits.some(({ kind }) => kind === "create")) return;
  throw refused(
    `Cancelling #${tx.get(edit.id).id} alone would pass unfinished work off as done. Create the tasks that replace it first, or leave it as it is.`,
  );
}

/** Collects the lead's edits in a durable draft. Each is tried on a preview of the board first. */
export function draftEditor(board: Board, runId: string, draftId: string): TaskEditor {
  const view = <T>(look: (tx: Transaction, draft: Draft) => T) =>
    board.preview((tx) => {
      const draft = readDraft(tx, runId, draftId);
      replayDraft(tx, runId, draft);
      return look(tx, draft);
    });
  return {
    view,
    edit: (callId, make) =>
      board.transact((tx) => {
        const known = readDraft(tx, runId, draftId).calls[callId];
        if (known !== undefined) return known;
        const edit = make(() => tx.reserveId());
        view((trial, draft) => {
          guardRepair(trial, draft, edit);
          applyEdit(trial, edit, { runId, kind: draft.kind }, draft.asked.length > 0);
          const waitsFor = "id" in edit ? trial.get(edit.id).blockedBy : [];
          const foreign = waitsFor.find((id) => trial.find(id)?.runId !== runId);
          if (foreign && edit.kind === "create") {
            throw refused(
              `Task #${foreign} is not part of this run, so nothing here can wait for it. Create a task for that work.`,
            );
          }
        });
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
