import { refused } from "@muster/host";
import { type PlanPreview, previewDraft } from "../../planning/preview.ts";
import { fingerprintOf, readDraft } from "../../store/drafts.ts";
import { isFinished, requireRun } from "../../store/runs.ts";
import { openRepository, type Place } from "../../workspace/project.ts";

export interface WaitingDraft {
  preview: PlanPreview;
  /** For `approveDraft`, so that only what was shown can be approved. */
  fingerprint: string;
}

export async function waitingDraft(place: Place): Promise<WaitingDraft> {
  const { board } = place;
  const run = requireRun(board);
  if (run.draft === undefined || isFinished(run)) throw refused("Nothing is waiting for approval.");
  const draft = readDraft(board, run.runId, run.draft);
  const { preview } = await previewDraft(board, await openRepository(place), run.runId, draft);
  return { preview, fingerprint: fingerprintOf(draft) };
}
