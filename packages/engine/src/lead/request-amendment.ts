import type { Transaction } from "@muster/board";
import { openDraft, updateDraft } from "../plan/draft.ts";
import instructions from "../prompts/amend.md";
import { readRun, reopenRun, settingsOf } from "../state/run-record.ts";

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
  reopenRun(tx, runId, "It is being amended.");
  if (record.draft === undefined) {
    openDraft(tx, runId, { kind: "amendment", approved, requests: [request], asked: [change] });
    return;
  }
  updateDraft(tx, runId, record.draft, (draft) => {
    draft.approved = approved;
    // The same words again only approve or continue.
    if (draft.asked.at(-1) === change) return;
    draft.asked.push(change);
    draft.requests.push(request);
    draft.stage = "writing";
  });
}
