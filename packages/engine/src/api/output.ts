import { type Board, LostClaim, type Task, type TaskOutput } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid, refused } from "@muster/host";
import { acceptedOf, submissionOf } from "../model/task-state.ts";
import { surplusRef, workRef } from "../store/layout.ts";
import { readState } from "../store/read-state.ts";
import { ignoreBusy, isBusy } from "../store/run-lock.ts";
import { findRun, latestRun, readRun, reopenRun } from "../store/runs.ts";
import { advance, keepRemarks } from "../store/task-states.ts";
import { keepForAttempt } from "../workers/self-report.ts";
import { openRepository } from "../workspace/project.ts";
import { transact } from "./change-board.ts";
import { completeByHand } from "./complete-by-hand.ts";
import type { ExecuteOptions } from "./execute.ts";
import { resumeRun } from "./resume.ts";
import { startRun } from "./start.ts";
import { receivingRun } from "./taken-session.ts";

export interface OutsideReport {
  id: number;
  token: string;
  output: TaskOutput;
  /** A revision with the work, to go through the merge queue. */
  commit?: string;
  /** What to do if the commit is refused. */
  again?: string;
}

/** Resolves once `look` finds something. It looks again at each event, and once a second. */
function when<T>(board: Board, look: () => T | undefined, signal?: AbortSignal): Promise<T> {
  let stop = () => {};
  return new Promise<T>((resolve, reject) => {
    const check = () => {
      try {
        signal?.throwIfAborted();
        const found = look();
        if (found !== undefined) resolve(found);
      } catch (error) {
        reject(error);
      }
    };
    const feed = board.follow(board.eventsEnd(), check);
    const timer = setInterval(check, 1000);
    stop = () => {
      feed.stop();
      clearInterval(timer);
    };
    check();
  }).finally(() => stop());
}

/** The task once it has stopped being worked on. */
export const waitForTask = (board: Board, id: number, signal?: AbortSignal): Promise<Task> =>
  when(
    board,
    () => {
      const task = board.get(id);
      return task.status === "pending" || task.status === "in_progress" ? undefined : task;
    },
    signal,
  );

/** Where a detached HEAD that holds the work left the branches. A run that began at HEAD would take the work for its base. */
async function baseBelow(repo: Repository, commit: string): Promise<string | undefined> {
  if ((await repo.currentBranch()) || !(await repo.isAncestor(commit, "HEAD"))) return undefined;
  const named = ["--not", "--branches", "--remotes", "--tags"];
  const oldest = (await repo.git(["rev-list", "--first-parent", commit, ...named])).split("\n").at(-1);
  return oldest ? repo.resolve(`${oldest}^`) : undefined;
}

/** A commit lands on a run's branch, so a task outside any run gets one: a run of the board. */
async function runOf(options: ExecuteOptions, id: number, base: string | undefined): Promise<string> {
  const { board } = options;
  for (;;) {
    const run = latestRun(board);
    if (run && receivingRun(board, id)?.runId === run.runId) return run.runId;
    await startRun({ ...options, base, flags: {}, mode: "land" }).catch(ignoreBusy);
    await when(
      board,
      () => latestRun(board)?.runId !== run?.runId || !isBusy(board) || undefined,
      options.signal,
    );
  }
}

async function landCommit(options: ExecuteOptions, report: OutsideReport, revision: string) {
  const { id, token, output, again = "fix it and report again" } = report;
  const { board } = options;
  const repo = await openRepository(options);
  const commit = await repo.resolve(revision);
  if (!commit)
    throw invalid(
      `"${revision}" is not a commit of this repository. Commit the work, or fetch it here first.`,
    );
  const runId = await runOf(options, id, await baseBelow(repo, commit));
  await repo.setRef(workRef(runId, id, readState(board, runId, id).round), commit);
  await board.transact((tx) => {
    const { hold } = tx.checkClaim(id, token);
    // The lease must not run out while the commit waits in the queue.
    tx.rebind(id, token, { kind: "open" });
    tx.update(id, { runId });
    reopenRun(tx, runId, `A commit was submitted for task #${id}.`);
    const leaseSeconds =
      hold.kind === "lease" ? hold.seconds : submissionOf(readState(tx, runId, id))?.leaseSeconds;
    advance(tx, runId, id, { kind: "submitted", submission: { token, commit, output, leaseSeconds } });
    tx.emit({ event: "task.submitted", taskId: id, commit, message: commit.slice(0, 10) });
  });
  const queued = () =>
    board.claimOf(id)?.token === token && submissionOf(readState(board, runId, id)) !== undefined;
  while (queued()) {
    // A live scheduler lands it. Without one, this process does.
    const stopped = await resumeRun({ ...options, flags: {}, mode: "land" }, runId).catch(ignoreBusy);
    options.signal?.throwIfAborted();
    if (stopped && queued()) {
      throw refused(
        `Task #${id} has not landed, since the run is ${stopped.status}. Its commit is kept. See \`muster status\`.`,
      );
    }
    await when(board, () => !queued() || !isBusy(board) || undefined, options.signal);
  }
  const task = board.get(id);
  if (task.status === "completed") {
    if (task.completedOutside || acceptedOf(readState(board, runId, id))?.submitted !== commit) {
      const ref = surplusRef(runId, id, commit);
      await repo.setRef(ref, commit);
      const how = task.commit
        ? `had already landed as ${task.commit.slice(0, 10)}`
        : "was completed meanwhile";
      throw refused(
        `Task #${id} ${how}, so your commit did not land. It is kept at ${ref}. Add a new task for what the branch still lacks.`,
      );
    }
    // Work committed where the run then began adds nothing to the branch, but is on it all the same.
    const inBase = !task.commit && (await repo.isAncestor(commit, readRun(board, runId).base));
    return inBase ? board.transact((tx) => tx.update(id, { commit })) : task;
  }
  const failure = readState(board, runId, id).failures.at(-1);
  if (board.claimOf(id)?.token !== token || !failure) {
    throw new LostClaim(id, `the task became ${task.status} before its commit landed`);
  }
  throw refused(
    `Task #${id} did not land: ${failure.reason}. You still hold the claim: ${again}.\n${failure.detail}`.trim(),
  );
}

/** Takes the report of a claimer outside the run, under its token. */
export async function reportOutput(options: ExecuteOptions, report: OutsideReport): Promise<Task> {
  const { board, signal } = options;
  const { id, token, output, commit } = report;
  board.preview((tx) => tx.checkClaim(id, token));
  const runId = findRun(board, board.get(id).runId ?? "")?.runId;
  if (runId) await keepRemarks(board, runId, id, output);
  const kept = await keepForAttempt(board, report);
  if (kept) return kept;
  if (output.status === "completed" && commit !== undefined) return landCommit(options, report, commit);
  if (output.status === "completed") return completeByHand(options, id, { token, output, signal });
  if (commit !== undefined)
    throw invalid("Only completed work can land. Leave out the commit, or report it as completed.");
  return transact(options, (tx) => {
    tx.checkClaim(id, token);
    tx.update(id, { output });
    tx.emit({ event: "task.output", taskId: id, status: output.status, message: output.summary });
    return tx.setStatus(id, output.status === "failed" ? "failed" : "waiting_confirmation", {
      token,
      reason: output.summary,
    });
  });
}
