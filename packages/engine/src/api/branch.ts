import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { clip, invalid, oneLine, refused, shellQuote } from "@muster/host";
import { cutRun, type SplitBranch } from "../landing/split/split-run.ts";
import { isFinished } from "../model/run.ts";
import { deliver } from "../reports/deliver.ts";
import { partSummary, partTitle } from "../reports/part-summary.ts";
import { renderReport } from "../reports/render-report.ts";
import { summarize } from "../reports/summarize.ts";
import { branchRef } from "../store/layout.ts";
import { BoardBusy, isBusy } from "../store/run-lock.ts";
import { isEarlier, readRun, requireLatest } from "../store/runs.ts";
import { readSync, type SyncResult, updateSync } from "../store/sync-state.ts";
import { reconcileBoard } from "../upkeep/recovery.ts";
import { openRepository } from "../workspace/project.ts";
import { type Publishing, publisher } from "./publish.ts";
import { holdRun, type SessionOptions } from "./session.ts";

export interface Synced extends SyncResult {
  runId: string;
  branch: string;
  /** False if the run was on that base already. */
  moved: boolean;
  /** A scheduler is working on the run, so it needs no `resume`. */
  live: boolean;
}

/** A scheduler that dies leaves no event, so its lock has to be looked at. */
const LOOK_MS = 100;

/** Brings the run onto the commit that `ref` names now. A live scheduler does the work, or else this process. */
export async function syncRun(
  options: SessionOptions & { ref: string; onWait?(): void },
  runId: string,
): Promise<Synced> {
  const { board, ref, signal } = options;
  const { branch, base, status } = readRun(board, runId);
  // A conflict would need new tasks, and only the latest run can be given any.
  if (isEarlier(board, runId))
    throw refused(
      `Run ${runId} is not this board's latest run, so it cannot be synced. Rebase its branch with git: ` +
        `git rebase --onto ${shellQuote(oneLine(ref))} ${base.slice(0, 10)} ${shellQuote(branch)}`,
    );
  if (status === "cancelled")
    throw refused(`Run ${runId} was cancelled, so it cannot move. Rebase ${branch} with git.`);
  const repo = await openRepository(options);
  const onto = await repo.resolve(ref);
  if (!onto)
    throw invalid(
      `"${oneLine(ref)}" names no commit here. Fetch it first, or name a ref such as origin/main.`,
    );
  const waiting = readSync(board, runId).request;
  if (!waiting && onto === base)
    return { runId, branch, base, kept: 0, newTasks: [], moved: false, live: isBusy(board) };
  if (onto !== base && (await repo.isAncestor(onto, base))) {
    throw invalid(
      `${oneLine(ref)} is older than the run's base, ${base.slice(0, 10)}. Fetch or pull it first.`,
    );
  }
  const folder = await repo.checkedOutAt(branchRef(branch));
  if (folder !== undefined) {
    throw refused(
      `The branch ${branch} is checked out at ${folder}, so it cannot move. Leave it with \`git -C ${shellQuote(folder)} switch --detach\`, then sync again.`,
    );
  }
  const id = waiting?.onto === onto ? waiting.id : randomUUID();
  await board.transact((tx) => {
    requireLatest(tx, runId);
    if (id === waiting?.id) return;
    updateSync(tx, runId, { request: { id, ref: oneLine(ref), onto } });
    tx.emit({ event: "sync.requested", runId, message: `onto ${oneLine(ref)}` });
  });
  if (isBusy(board)) options.onWait?.();
  while (readSync(board, runId).request?.id === id) {
    signal?.throwIfAborted();
    if (isBusy(board)) {
      await sleep(LOOK_MS);
      continue;
    }
    try {
      await holdRun(options, runId, async (session) => {
        await reconcileBoard(session.run, session.landings);
        await session.sync();
      });
      deliver(board, readRun(board, runId));
    } catch (error) {
      if (error instanceof BoardBusy) continue;
      // A sync that was refused must not happen later, unasked. One that began to move is carried through.
      await board.transact((tx) => {
        const { request, move } = readSync(tx, runId);
        if (request?.id === id && !move) updateSync(tx, runId, { request: undefined });
      });
      throw error;
    }
  }
  const { last } = readSync(board, runId);
  if (last?.id !== id) throw refused("A later `muster sync` took this one's place. See `muster logs`.");
  if (!last.result) throw refused(`The run stays on its old base. ${last.refusal}`);
  return { runId, branch, ...last.result, moved: true, live: isBusy(board) };
}

export interface Split {
  runId: string;
  base: string;
  /** In an order in which they can be merged. */
  branches: (SplitBranch & { publish: Publishing })[];
  warnings: string[];
}

/** Cuts a finished run into smaller verified branches. The run's own branch stays, and nothing is pushed. */
export async function splitRun(
  options: SessionOptions & { globs?: readonly string[]; owners?: boolean },
  runId: string,
): Promise<Split> {
  const { board, globs, owners = false } = options;
  if (owners === (globs !== undefined))
    throw invalid("Say how to cut the run: either --by <glob...>, or --owners to follow CODEOWNERS.");
  if (globs && (globs.length === 0 || globs.some((glob) => !glob.trim())))
    throw invalid("--by needs a glob, such as 'packages/api/**'.");
  const record = readRun(board, runId);
  if (!isFinished(record))
    throw refused(`Run ${runId} is not finished. Finish it with \`muster resume\`, then split it.`);
  const { summary, tasks } = summarize(board, record);
  return holdRun(options, runId, async (session) => {
    const cut = await cutRun(session, globs ? [...new Set(globs)] : "owners", (made, built) => {
      const own = new Set(made.tasks);
      return renderReport(
        partSummary(summary, made, built),
        tasks.filter(({ id }) => own.has(id)),
      );
    });
    const publish = await publisher(options, session.landings.repo, record);
    const branches: Split["branches"] = [];
    for (const made of cut.branches) {
      const title = partTitle(clip(oneLine(record.goal), 120), made);
      branches.push({ ...made, publish: await publish({ ...made, title }) });
    }
    return { runId, base: record.base, branches, warnings: cut.warnings };
  });
}
