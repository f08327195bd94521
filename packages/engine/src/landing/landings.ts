import type { Task, Transaction } from "@muster/board";
import { commitMessage, GitError } from "@muster/git";
import { clip } from "@muster/host";
import type { RunContext } from "../api/session.ts";
import { type Accepted, updateProgress } from "../model/task-state.ts";
import { TASK_TRAILER } from "../store/layout.ts";
import { warnRun } from "../store/runs.ts";
import type { TaskIndex } from "../store/task-index.ts";
import { blame } from "../workspace/blame.ts";
import type { Setback } from "../workspace/job.ts";

/** The completed tasks whose work an atomic parent carries. */
export function membersOf(index: TaskIndex, task: Task): Task[] {
  const members = new Set(task.atomic ? index.childrenOf(task.id) : []);
  for (const member of members) for (const child of index.childrenOf(member.id)) members.add(child);
  return [...members].filter((member) => member.commit !== undefined && member.id !== task.id);
}

/** Marks a task as landed. The commit is on its ref, so this holds whatever became of the claim meanwhile. */
export function recordLanding(
  tx: Transaction,
  runId: string,
  task: Task,
  commit: string | undefined,
  members: readonly Task[],
  change: (accepted: Accepted) => void = () => {},
): void {
  const current = tx.find(task.id);
  if (!current) return;
  const { accepted, attempt } = updateProgress(tx, runId, task.id, (progress) => {
    if (progress.accepted) change(progress.accepted);
    progress.submission = undefined;
    progress.completedRound = progress.round;
    if (commit) progress.landed.push(commit);
  });
  const event = { runId, taskId: task.id, owner: current.owner, attempt, subject: task.subject };
  if (commit) tx.emit({ ...event, event: "task.landed", commit, message: commit.slice(0, 10) });
  if (commit && current.status === "cancelled") {
    warnRun(
      tx,
      runId,
      `#${task.id} was cancelled too late: it had landed as ${commit.slice(0, 10)}, so it is completed.`,
    );
  }
  if (accepted && JSON.stringify(accepted.output) !== JSON.stringify(current.output)) {
    tx.update(task.id, { output: accepted.output });
  }
  if (current.status === "completed") tx.update(task.id, { commit, completedOutside: undefined });
  else tx.setStatus(task.id, "completed", { force: true, landed: true, commit, event: { attempt } });
  if (!commit) return;
  for (const member of members) {
    tx.update(member.id, { commit });
    updateProgress(tx, runId, member.id, (progress) => progress.landed.push(commit));
  }
}

/** Takes accepted work through the merge queue. Returns the setback if it did not land. */
export async function land(
  context: RunContext,
  index: TaskIndex,
  job: { task: Task; token: string; ref: string; accepted: Accepted; lost: AbortSignal },
): Promise<Setback | undefined> {
  const { board, runId } = context;
  const { task, token, ref, accepted } = job;
  const { commit, checks } = accepted;
  const members = membersOf(index, task);
  const finish = async (landed?: string, change?: (accepted: Accepted) => void) => {
    await board.transact((tx) => {
      if (landed === undefined) tx.checkClaim(task.id, token);
      recordLanding(tx, runId, task, landed, members, change);
    });
    return undefined;
  };
  if (commit === undefined) return finish();

  const submitted = context.queue.submit({
    id: String(task.id),
    ref,
    commit,
    message: commitMessage({
      subject: task.subject,
      body: clip(accepted.output.summary, 2000),
      trailers: [task, ...members].map(({ id }) => [TASK_TRAILER, String(id)]),
    }),
    verify: ref === context.branchRef,
    wanted: () => board.claimOf(task.id)?.token === token,
    withdrawal: job.lost,
  });
  const result = await submitted.catch((error: unknown) => {
    // The queue's own refusals are about the branch, which no task can mend.
    if (!(error instanceof GitError)) throw error;
    return { kind: "unmergeable", setback: { ...blame(error, commit), checks } } as const;
  });
  switch (result.kind) {
    case "unmergeable":
      return result.setback;
    case "withdrawn":
      return undefined;
    case "empty":
      return finish();
    case "landed":
      return finish(result.commit, (landed) => {
        if (result.detail) landed.checks.push(result.detail.record);
        if (result.flaky)
          landed.warnings.push("`verify` is flaky: it failed and then passed on the same tree.");
      });
    case "conflict": {
      const reason = `it conflicts with work that landed meanwhile, in ${clip(result.files.join(", "), 500)}`;
      return { cause: "conflict", reason, detail: "", commit, checks };
    }
    case "rejected": {
      const { record, reason, output } = result.detail;
      return {
        cause: "check",
        reason: `on the merged tree, ${reason}${accepted.hints ? `. ${accepted.hints.join(" ")}` : ""}`,
        detail: output,
        commit,
        checks: [...checks, record],
      };
    }
  }
}
