import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileTranscript, type TranscriptEntry } from "@muster/agent";
import type { Board } from "@muster/board";
import { ifPresent } from "@muster/host";
import { transcriptPath } from "../store/layout.ts";
import { findRun } from "../store/runs.ts";

/** The conversations of a task, oldest first, or that of the lead. A task has several when an attempt started afresh. */
export async function conversationsOf(
  board: Board,
  runId: string | undefined,
  who: number | "lead",
): Promise<TranscriptEntry[][]> {
  // A task file is edited by hand, so its `runId` becomes part of a path only if it names a run.
  if (runId === undefined || !findRun(board, runId)) return [];
  const prefix = who === "lead" ? "lead." : `task-${who}.`;
  const names = (ifPresent(() => readdirSync(dirname(transcriptPath(board, runId, "lead")))) ?? [])
    .filter((file) => file.startsWith(prefix) && file.endsWith(".jsonl"))
    .map((file) => file.slice(0, -".jsonl".length))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return Promise.all(names.map((name) => fileTranscript(transcriptPath(board, runId, name)).load()));
}
