import { type Board, isOpen, type Transaction } from "@muster/board";
import { refused } from "@muster/host";
import { bullets, paragraphs, section } from "../model/prose.ts";
import { type RunRecord, standing } from "../model/run.ts";
import { isUnderWay } from "../model/task-state.ts";
import { agentMayWork, tasksOf } from "../model/tasks.ts";
import { warning } from "../model/warnings.ts";
import type { Draft } from "../store/drafts.ts";
import { readState } from "../store/read-state.ts";
import { readRun, reopenRun, updateRun, warnRun } from "../store/runs.ts";
import { advance } from "../store/task-states.ts";
import { describeEdits } from "./describe-edits.ts";
import { applyEdits, siftDraft } from "./replay-draft.ts";

const UNAFFECTED = "The lead found your task unaffected, but keep to this from now on.";

/** A conversation keeps the brief that it began with, so agents that have begun get a note of a new goal or rules. */
function announceChange(tx: Transaction, before: RunRecord, { edits }: Draft): void {
  const { runId, goal, constraints } = readRun(tx, before.runId);
  const news = paragraphs(
    goal !== before.goal && section("The goal is now", goal),
    bullets(constraints) !== bullets(before.constraints) &&
      section("The constraints are now", bullets(constraints) || "None."),
  );
  if (!news) return;
  for (const { id } of tasksOf(tx.all(), runId).filter((task) => isOpen(task) && agentMayWork(task))) {
    const state = readState(tx, runId, id);
    if (!isUnderWay(state) && state.round === 1) continue;
    const binding = !edits.some((edit) => edit.kind === "keep" && edit.id === id);
    const text = paragraphs(binding ? "The run's requirements changed." : UNAFFECTED, news);
    advance(tx, runId, id, { kind: "told", note: { text, binding } });
  }
}

/** Puts the run's draft on the board, whole or not at all. */
export function applyDraft(tx: Transaction, runId: string, draft: Draft, lint: readonly string[] = []): void {
  if (draft.stage !== "ready")
    throw refused("The lead has not finished this plan. Run `muster resume` to let it.");
  const { asked, summary, kind } = draft;
  const before = readRun(tx, runId);
  const changes = asked.length > 0 ? describeEdits(tx, runId, draft.edits) : undefined;
  applyEdits(tx, runId, draft);
  announceChange(tx, before, draft);
  const amendment = changes && {
    time: new Date().toISOString(),
    request: asked.join("\n"),
    summary,
    changes,
  };
  updateRun(tx, runId, { draft: undefined, amendments: before.amendments.concat(amendment ?? []) });
  for (const message of lint) warnRun(tx, runId, warning("plan-lint", message));
  reopenRun(tx, runId, `The ${kind} was approved.`);
  tx.emit({ event: kind === "amendment" ? "run.amended" : "run.approved", runId, message: kind });
}

/** Applies a draft that a person has approved, if it is worth running and still fits the board. */
export function approveDraft(board: Board, tx: Transaction, runId: string, draft: Draft): void {
  const { kind, requests, stage, edits } = draft;
  if (
    kind === "plan" &&
    requests.length > 0 &&
    stage === "ready" &&
    !edits.some((edit) => edit.kind === "create")
  )
    throw refused(
      'The plan has no tasks. Say more with `muster amend "<change>"`, or end the run with `muster cancel`.',
    );
  const [stale] = siftDraft(board, runId, draft).stale;
  if (stale)
    throw refused(
      `The run has moved past this ${kind}: ${stale.cause}\nRun \`muster resume\` to have it brought up to date.`,
    );
  applyDraft(tx, runId, draft);
}

/** Closes an amendment or a repair without applying it. A run that it reopened ends as it had ended. */
export function dropDraft(tx: Transaction, runId: string, { id, kind, before }: Draft): void {
  const { draft, amending } = readRun(tx, runId);
  if (draft !== id) return;
  // Otherwise a retry, an answer or a resume has moved the run on since.
  updateRun(tx, runId, { draft: undefined, ...(amending && before && { ...standing(before), ...before }) });
  tx.emit({ event: "run.discarded", runId, message: kind });
}
