import { tasksOf } from "../../model/tasks.ts";
import type { Draft } from "../../store/drafts.ts";
import { type Rehearsed, readRehearsal, updateRehearsal } from "../../store/rehearsals.ts";
import { readRun } from "../../store/runs.ts";
import { rehearse } from "../rehearsal/rehearse.ts";
import type { Scratch } from "../rehearsal/scratch.ts";
import { runChecksOf, subjectsOf } from "../rehearsal/subjects.ts";
import { viewDraft } from "../replay-draft.ts";
import type { LeadParts } from "./situation.ts";

/** Rehearses what is new in a draft, and stores the results with it. */
export async function rehearseDraft(lead: LeadParts, scratch: Scratch, draft: Draft): Promise<Rehearsed[]> {
  const { run, workspace, signal } = lead;
  const { board, runId } = run;
  const { settings } = workspace;
  const record = run.record();
  const { trials, results: earlier } = readRehearsal(board, runId, draft.id);
  const { all, leadChecks } = viewDraft(board, runId, draft, (tx) => ({
    all: tx.all(),
    leadChecks: readRun(tx, runId).leadChecks.filter((check) => !record.leadChecks.includes(check)),
  }));
  const isFirst = draft.kind === "plan";
  const programme = {
    tasks: new Map(all.map((task) => [task.id, task])),
    subjects: subjectsOf(tasksOf(all, runId), draft.edits, isFirst, settings),
    checks: runChecksOf(leadChecks, isFirst && record.source !== "goal", settings),
    approved: draft.approved,
  };
  const announced = new Set<number | undefined>();
  const onStart = async (taskId: number | undefined) => {
    if (announced.has(taskId)) return;
    announced.add(taskId);
    const what =
      taskId === undefined ? "the checks of the run" : `#${taskId} ${programme.tasks.get(taskId)?.subject}`;
    await run.emit({ event: "run.rehearsing", message: what });
  };
  const onTried = () => board.transact((tx) => updateRehearsal(tx, runId, draft.id, { trials }));
  const commit = record.branchCreated ? await lead.tip() : record.base;
  const parts = { workspace, scratch, commit, signal, trials, onStart, onTried };
  const results = settings.rehearse === false ? [] : await rehearse(parts, programme);
  if (results.length + earlier.length > 0)
    await board.transact((tx) => updateRehearsal(tx, runId, draft.id, { results }));
  return results;
}
