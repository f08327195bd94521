import { renderTranscript } from "@muster/agent";
import { conversationsOf, latestRunId } from "@muster/engine";
import { refused } from "@muster/host";
import type { Context } from "../../invocation/context.ts";

export async function showConversation({ board, print }: Context, who: number | "lead"): Promise<void> {
  const runId = who === "lead" ? latestRunId(board) : board.get(who).runId;
  const conversations = await conversationsOf(board, runId, who);
  if (conversations.length === 0) {
    throw refused(
      who === "lead"
        ? "The latest run has had no conversation with the lead."
        : `Task #${who} has no conversation with the built-in agent. For its events: muster logs --task ${who}. Commands and agent CLIs write to the run's logs/ folder.`,
    );
  }
  const title = (at: number) =>
    conversations.length > 1 ? `=== Conversation ${at + 1} of ${conversations.length} ===\n\n` : "";
  print(conversations, () =>
    conversations
      .map((entries, at) => title(at) + renderTranscript(entries))
      .join("\n")
      .trimEnd(),
  );
}
