import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { invalid, lockHolder, oneLine, refused, shellQuote } from "@muster/host";
import { carryOutSync } from "../landing/sync/carry-out.ts";
import { deliver } from "../reports/deliver.ts";
import { holdRun } from "../run/hold-run.ts";
import { branchRef, runLockPath } from "../store/layout.ts";
import { BoardBusy } from "../store/run-lock.ts";
import { readRun, requireRun } from "../store/runs.ts";
import { readSync, type SyncResult, updateSync } from "../store/sync-state.ts";
import { reconcileBoard } from "../upkeep/recovery.ts";
import { openRepository } from "../workspace/project.ts";
import type { ExecuteOptions } from "./execute.ts";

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
export async function syncRun(options: ExecuteOptions & { ref: string; onWait?(): void }): Promise<Synced> {
  const { board, ref, signal } = options;
  const { runId, branch, base, status } = requireRun(board);
  if (status === "cancelled")
    throw refused(`Run ${runId} was cancelled, so it cannot move. Rebase ${branch} with git.`);
  const repo = await openRepository(options);
  const onto = await repo.resolve(ref);
  if (!onto)
    throw invalid(
      `"${oneLine(ref)}" names no commit here. Fetch it first, or name a ref such as origin/main.`,
    );
  const isLive = () => lockHolder(runLockPath(board)) !== undefined;
  const waiting = readSync(board, runId).request;
  if (!waiting && onto === base)
    return { runId, branch, base, kept: 0, newTasks: [], moved: false, live: isLive() };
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
    if (id === waiting?.id) return;
    updateSync(tx, runId, (state) => {
      state.request = { id, ref: oneLine(ref), onto };
    });
    tx.emit({ event: "sync.requested", runId, message: `onto ${oneLine(ref)}` });
  });
  if (isLive()) options.onWait?.();
  while (readSync(board, runId).request?.id === id) {
    signal?.throwIfAborted();
    if (isLive()) {
      await sleep(LOOK_MS);
      continue;
    }
    try {
      await holdRun(options, repo, readRun(board, runId), async (context) => {
        await reconcileBoard(context);
        await carryOutSync(context);
      });
      deliver(board, readRun(board, runId));
    } catch (error) {
      if (error instanceof BoardBusy) continue;
      // A sync that was refused must not happen later, unasked. One that began to move is carried through.
      await board.transact((tx) =>
        updateSync(tx, runId, (state) => {
          if (state.request?.id === id && !state.move) state.request = undefined;
        }),
      );
      throw error;
    }
  }
  const { last } = readSync(board, runId);
  if (last?.id !== id) throw refused("A later `muster sync` took this one's place. See `muster logs`.");
  if (!last.result) throw refused(`The run stays on its old base. ${last.refusal}`);
  return { runId, branch, ...last.result, moved: true, live: isLive() };
}
