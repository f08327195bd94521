import type { Transaction } from "@muster/board";
import { settingsOf } from "../../model/run.ts";
import instructions from "../../prompts/amend.md";
import { openDraft, updateDraft } from "../../store/drafts.ts";
import { readRun, reopenRun } from "../../store/runs.ts";

/** Asks the lead for a change. A draft that is still open takes it in, since a run has one at a time. */
export function requestAmendment(
  tx: Transaction,
  runId: string,
  change: string,
  yes: boolean | undefined,
): void {
  const record = readRun(tx, runId);
  const approved = yes ?? settingsOf(record).yes === true;
  const request = `${instructions}\n## The change\n${change}`;
  if (record.draft === undefined) {
    const { status, pauseReason, reason, finishedAt } = record;
    // An answer (`yes` is undefined) has changed the board already, so there is no ending to return to.
    const before =
      status === "running" || yes === undefined ? undefined : { status, pauseReason, reason, finishedAt };
    openDraft(tx, runId, { kind: "amendment", approved, requests: [request], asked: [change], before });
  } else {
    updateDraft(tx, runId, record.draft, (draft) => {
      // An answer must not carry through an earlier change that still awaits approval.
      draft.approved = yes ?? (approved && draft.approved);
      // The same words again only approve or continue.
      if (draft.asked.at(-1) === change) return;
      if (draft.kind !== "plan") draft.kind = "amendment";
      draft.asked.push(change);
      draft.requests.push(request);
      draft.stage = "writing";
    });
    tx.emit({ event: "run.drafting", runId, draft: record.draft, message: "change requested" });
  }
  reopenRun(tx, runId, "It is being amended.", true);
}
