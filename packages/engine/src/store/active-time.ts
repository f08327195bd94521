// A killed process cannot record when it ended, so a live one notes the time every second.

import { join } from "node:path";
import type { Board } from "@muster/board";
import { readIfPresent, writeDurably } from "@muster/host";
import type { RunRecord } from "../model/run.ts";

const BEAT_MS = 1000;
const beatPath = (board: Board) => join(board.dir, "state", "alive");

/** Returns what stops it. */
export function startHeartbeat(board: Board, runId: string): () => void {
  const timer = setInterval(() => {
    try {
      writeDurably(beatPath(board), `${runId} ${Date.now()}`, { sync: false });
    } catch {
      // The run's next write reports a full disk.
    }
  }, BEAT_MS);
  return () => clearInterval(timer);
}

/** The time that a run has worked, over all its processes. */
export function activeTime(board: Board, record: RunRecord, live: boolean): number {
  const { activeMs, activeSince: since, runId } = record;
  if (since === undefined) return activeMs;
  if (live) return activeMs + Date.now() - since;
  const [beatOf, beat] = (readIfPresent(beatPath(board)) ?? "").split(" ");
  // A run that came from another machine has only its events.
  const last = board
    .events(record.eventsOffset)
    .events.findLast(({ attempt, owner }) => attempt || owner === "lead");
  return (
    activeMs +
    Math.max(0, beatOf === runId ? Number(beat) - since : 0, last ? Date.parse(last.time) - since : 0)
  );
}
