import { isOpen, type Transaction } from "@muster/board";
import { readProgress, updateProgress } from "../model/task-state.ts";
import { agentMayWork } from "../scheduler/record-result.ts";
import { type RunRecord, readRun, tasksOf } from "../store/runs.ts";
import { bullets, paragraphs, section } from "../workers/brief.ts";

const UNAFFECTED = "The lead found your task unaffected, but keep to this from now on.";

/** Whether finished work must go back to its agent if the agent has not read this note. */
export const isBinding = (note: string): boolean => !note.startsWith(UNAFFECTED);

/** A conversation keeps the brief that it began with, so agents that have begun get a note of a new goal or rules. */
export function announceChange(tx: Transaction, before: RunRecord, kept: ReadonlySet<number>): void {
  const { runId, goal, constraints } = readRun(tx, before.runId);
  const news = paragraphs(
    goal !== before.goal && section("The goal is now", goal),
    bullets(constraints) !== bullets(before.constraints) &&
      section("The constraints are now", bullets(constraints) || "None."),
  );
  if (!news) return;
  for (const task of tasksOf(tx.all(), runId).filter((task) => isOpen(task) && agentMayWork(task))) {
    const { base, round } = readProgress(tx, runId, task.id);
    if (base === undefined && round === 1) continue;
    const note = paragraphs(kept.has(task.id) ? UNAFFECTED : "The run's requirements changed.", news);
    updateProgress(tx, runId, task.id, (progress) => progress.notes.push(note));
  }
}
