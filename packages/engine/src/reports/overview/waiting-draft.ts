import { refused } from "@muster/host";
import { type PlanPreview, previewDraft } from "../../planning/preview.ts";
import { fingerprintOf, waitingDraftOf } from "../../store/drafts.ts";
import { readRun } from "../../store/runs.ts";
import { openRepository, type Project } from "../../workspace/project.ts";

export interface WaitingDraft {
  preview: PlanPreview;
  /** For `approve`, so that only what was shown can be approved. */
  fingerprint: string;
}

export async function waitingDraft(project: Project, runId: string): Promise<WaitingDraft> {
  const { board } = project;
  const draft = waitingDraftOf(board, readRun(board, runId));
  if (!draft) throw refused("Nothing is waiting for approval.");
  return {
    preview: await previewDraft(board, await openRepository(project), runId, draft),
    fingerprint: fingerprintOf(draft),
  };
}
