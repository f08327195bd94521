import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileTranscript, type TranscriptEntry } from "@muster/agent";
import type { Board } from "@muster/board";
import { ifPresent } from "@muster/host";
import { transcriptPath } from "../store/layout.ts";
import { requireRun } from "../store/runs.ts";

/** The conversations of a task, oldest first, or that of the latest run's lead. */
export async function conversationsOf(board: Board, who: number | "lead"): Promise<TranscriptEntry[][]> {
  const runId = who === "lead" ? requireRun(board).runId : board.get(who).runId;
  if (runId === undefined) return [];
  const prefix = who === "lead" ? "lead." : `task-${who}.`;
  const names = (ifPresent(() => readdirSync(dirname(transcriptPath(board, runId, "lead")))) ?? [])
    .filter((file) => file.startsWith(prefix) && file.endsWith(".jsonl"))
    .map((file) => file.slice(0, -".jsonl".length))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return Promise.all(names.map((name) => fileTranscript(transcriptPath(board, runId, name)).load()));
}
