import { fileTranscript } from "@muster/agent";
import { selfReport } from "../agent-cli/self-report.ts";
import type { AttemptPort, AttemptSpec } from "../attempt/spec.ts";
import type { RunContext } from "../run/context.ts";
import { conversationName, transcriptPath, workRef } from "../state/layout.ts";
import { readProgress } from "../state/progress.ts";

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
