import { Ledger } from "@muster/agent";
import { type Board, isOpen, listIds, type Task } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import { exemptionsOf } from "../checks/junit/known-results.ts";
import { type Progress, readProgress } from "../model/task-state.ts";
import { isHalted } from "../planning/fan-out.ts";
import { activeTime } from "../store/active-time.ts";
import { ledgerPath } from "../store/layout.ts";
import { knownTasks } from "../store/roster.ts";
import { type RunRecord, settingsOf, statusOf } from "../store/runs.ts";
import { withoutLocalPaths } from "./local-paths.ts";
import type { Evidence, Step, Summary } from "./summary-schema.ts";

function evidenceOf(task: Task, progress: Progress): Evidence[] {
  const done = task.status === "completed";
  const checks = (done ? progress.accepted?.checks : progress.failures.at(-1)?.checks) ?? [];
  const from = { id: "", taskId: task.id };
  const items: Evidence[] = checks.map((check) => ({ ...from, type: "check", ...check }));
  if (task.commit)
    items.unshift({ ...from, type: "commit", commit: task.commit, files: progress.accepted?.changed ?? [] });
  for (const quote of (done && task.output?.evidence) || []) {
    items.push({ ...from, type: "quote", ...quote, checked: !task.completedOutside });
  }
  return items.map((item, i) => ({ ...item, id: `${task.id}.${i + 1}` }));
}

function haltedFanOuts(tasks: readonly Task[]): Set<number> {
  const halted = new Set<number>();
  for (const parent of tasks.filter((task) => task.expanded && (!task.run || task.fallback))) {
    // As in the breaker, a codemod's own successes do not count.
    const byAgents = tasks.filter((t) => t.parent === parent.id && (!t.run || t.owner.startsWith("agent-")));
    const count = (status: Task["status"]) => byAgents.filter((t) => t.status === status).length;
    if (isHalted(count("failed"), count("completed"))) halted.add(parent.id);
  }
  return halted;
}

function reasonOf(task: Task, halted: ReadonlySet<number>): string | undefined {
  if (task.status === "waiting_confirmation") return task.output?.summary;
  if (task.status !== "pending") return task.failure;
  if (task.blockedBy.length > 0) return `it waits for ${listIds(task.blockedBy)}`;
  return halted.has(task.parent ?? 0)
    ? "its fan-out was stopped, because too many of the first children failed"
    : undefined;
}

function warningsOf(task: Task, progress: Progress): string[] {
  const done = task.status === "completed";
  const texts = [
    ...(done ? [...(progress.accepted?.warnings ?? []), ...(task.output?.warnings ?? [])] : []),
    ...(task.completedOutside
      ? ["It was completed outside the run, so none of its work is on the branch."]
      : []),
    ...(task.status === "cancelled" && task.failure !== "The run was cancelled."
      ? [`It was cancelled. ${task.failure ?? ""}`.trim()]
      : []),
  ];
  return texts.map((text) => `#${task.id}: ${clip(text, 1000)}`);
}

/** The state of a run, read from disk. It works at any moment, also beside a live scheduler. */
export function summarize(board: Board, record: RunRecord): { summary: Summary; tasks: Task[] } {
  const { runId, pauseReason, reason, goal, constraints, base, branch, amendments, startedAt, finishedAt } =
    record;
  const settings = settingsOf(record);
  const tasks = knownTasks(board, runId);
  const halted = haltedFanOuts(tasks);
  const local = (text: string) => withoutLocalPaths(text, board.dir);
  const rows = tasks.map((task) => {
    const progress = readProgress(board, runId, task.id);
    const evidence = evidenceOf(task, progress);
    const failures = task.status === "completed" ? [] : progress.failures;
    const step: Step = {
      taskId: task.id,
      subject: task.subject,
      status: task.status,
      owner: task.owner,
      attempts: task.status === "pending" ? progress.attempt - 1 : progress.attempt,
      dependsOn: [...task.unblockedBy, ...task.blockedBy],
      parent: task.parent,
      commit: task.commit,
      reason: local(reasonOf(task, halted) ?? "") || undefined,
      detail: clipStart(local(failures.at(-1)?.detail.trimEnd() ?? ""), 1500) || undefined,
      ref: failures.findLast((failure) => failure.ref)?.ref,
      evidence: evidence.map(({ id }) => id),
    };
    return { task, step, evidence, warnings: warningsOf(task, progress) };
  });
  const done = rows.filter(({ task }) => task.status === "completed");
  const gate = (record.gate?.checks ?? []).map(
    (check, i): Evidence => ({ id: `run.${i + 1}`, type: "check", ...check }),
  );
  const status = statusOf(board, record);
  const summary: Summary = {
    version: 1,
    runId,
    status,
    pauseReason,
    reason: status === record.status ? reason && local(reason) : "Its process died.",
    goal,
    constraints,
    base,
    branch,
    gatedCommit: record.gate?.commit,
    verify: settings.verify || null,
    accept: [...new Set([...(settings.accept ?? []), ...record.leadChecks])],
    tests: exemptionsOf(board, record),
    keyPoints: done.map(({ task, step }) => ({
      taskId: task.id,
      text: local(task.output?.summary ?? task.subject),
      evidence: step.evidence,
    })),
    evidence: [...rows.flatMap((row) => row.evidence), ...gate],
    completedSteps: done.map(({ step }) => step),
    pendingSteps: rows.filter(({ task }) => isOpen(task)).map(({ step }) => step),
    cancelledSteps: rows.filter(({ task }) => task.status === "cancelled").map(({ step }) => step),
    followUps: done.flatMap(({ task }) =>
      (task.output?.followUps ?? []).map((text) => ({ taskId: task.id, text })),
    ),
    amendments,
    answers: (record.answers ?? []).map(({ draft: _draft, ...answer }) => answer),
    warnings: [
      ...record.warnings,
      ...[...halted].map(
        (id) => `#${id}: Its fan-out was stopped, because too many of the first children failed.`,
      ),
      ...rows.flatMap((row) => row.warnings),
    ].map(local),
    startedAt,
    finishedAt,
    durationMs: activeTime(board, record, status === "running"),
    usesAgentCli: Boolean(settings.agent || settings.leadAgent) || undefined,
    budgetUsd: settings.budget,
    spending: new Ledger(ledgerPath(board, runId)).totals(),
  };
  return { summary, tasks };
}
