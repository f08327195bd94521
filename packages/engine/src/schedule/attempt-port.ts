import { fileTranscript } from "@muster/agent";
import type { RunContext } from "../api/session.ts";
import { readProgress } from "../model/task-state.ts";
import { conversationName, transcriptPath, workRef } from "../store/layout.ts";
import { selfReport } from "../workers/self-report.ts";
import type { AttemptPort, AttemptSpec } from "../workspace/job.ts";

/** Connects an attempt to the board, under its claim. */
export function attemptPort(context: RunContext, spec: AttemptSpec, token: string): AttemptPort {
  const { board, repo, runId } = context;
  const { id, owner } = spec.task;
  let saved: string | undefined;
  return {
    transcript: fileTranscript(transcriptPath(board, runId, conversationName(id, spec.conversation))),
    gate: context.gate,
    async checkpoint(commit) {
      if (commit !== saved) await repo.setRef(workRef(runId, id, spec.round), commit);
      saved = commit;
    },
    saveChecklist: (checklist) =>
      board.transact((tx) => {
        tx.checkClaim(id, token);
        tx.update(id, { checklist });
      }),
    selfReport: selfReport(board, runId, id, token),
    notes: async () => readProgress(board, runId, id).notes,
    emit: (event) => context.emit({ ...event, taskId: id, owner, attempt: spec.attempt }),
  };
}
