import { MusterError, plural, refused } from "@muster/host";
import { tipRef } from "../../store/layout.ts";
import type { RunStore } from "../../store/run-store.ts";
import { readRun, reopenRun, updateRun } from "../../store/runs.ts";
import { answerRequest, type Move, readSync, type SyncRequest, updateSync } from "../../store/sync-state.ts";
import type { Landings } from "../landings.ts";
import { planMove, type SyncParts } from "./rebuild.ts";
import { replan } from "./replan.ts";

/** Moves the refs, skipping what an earlier process did. False if someone moved the branch first. */
async function moveRefs({ repo, branchRef }: Landings, runId: string, { refs }: Move): Promise<boolean> {
  for (const { ref, from, to, keep } of refs) {
    await repo.setRef(keep, from);
    if (ref !== branchRef) {
      await repo.setRef(ref, to);
      continue;
    }
    const now = await repo.resolve(ref);
    const moved =
      now === from
        ? !(await repo.checkedOutAt(ref)) && (await repo.refs.swap({ ref, from, to }))
        : now !== undefined && (await repo.isAncestor(to, now)) && !(await isStillOn(from, to, now));
    if (!moved) return false;
    await repo.setRef(tipRef(runId), to);
  }
  return true;

  async function isStillOn(from: string, to: string, now: string): Promise<boolean> {
    return (await repo.isAncestor(from, now)) && !(await repo.isAncestor(from, to));
  }
}

/** Finishes a sync that is verified and recorded. After a crash, this comes before any other look at the branch. */
export async function finishSync({ board, runId }: RunStore, landings: Landings): Promise<void> {
  const { move } = readSync(board, runId);
  if (!move) return;
  const moved = await moveRefs(landings, runId, move);
  await board.transact((tx) => {
    // The request stands, and is worked out again from the branch as it is now.
    if (!moved) return updateSync(tx, runId, { move: undefined });
    updateSync(tx, runId, { count: readSync(tx, runId).count + 1, sharedBase: move.sharedBase });
    const { id, ref, onto } = move.request;
    updateRun(tx, runId, { base: onto, finalChecks: undefined });
    const newTasks = replan(tx, runId, move);
    const kept = Object.values(move.rewritten).filter(Boolean).length;
    const [branch] = move.refs;
    answerRequest(tx, runId, {
      id,
      result: { base: onto, tip: branch?.to, oldTipRef: branch?.keep, kept, newTasks },
    });
    const message = `onto ${ref} (${onto.slice(0, 10)}): ${plural(kept, "commit")} kept, ${plural(newTasks.length, "new task")}`;
    tx.emit({ event: "run.synced", runId, base: onto, message });
  });
}

async function attempt(parts: SyncParts, request: SyncRequest): Promise<void> {
  const { run, landings, signal } = parts;
  const { board, runId } = run;
  await run.emit({
    event: "sync.started",
    message: `onto ${request.ref} (${request.onto.slice(0, 10)})`,
  });
  try {
    const move = await planMove(parts, request);
    await board.transact((tx) => {
      signal.throwIfAborted();
      if (readSync(tx, runId).request?.id !== request.id) return;
      if (readRun(tx, runId).status === "cancelled") throw refused("The run was cancelled.");
      updateSync(tx, runId, { move });
      reopenRun(tx, runId, `It moved to ${request.ref}. Run \`muster resume\` to finish it there.`);
    });
  } catch (error) {
    if (signal.aborted || !(error instanceof MusterError)) throw error;
    // Nothing has moved, so a live run goes on where it was.
    await board.transact((tx) => {
      answerRequest(tx, runId, { id: request.id, refusal: error.message });
      tx.emit({ event: "sync.refused", runId, message: error.message });
    });
  }
  await finishSync(run, landings);
}

/** Carries out the waiting request, if any, between landings. Workers go on meanwhile. */
export async function carryOutSync(parts: SyncParts): Promise<boolean> {
  const waiting = () => readSync(parts.run.board, parts.run.runId).request;
  if (!waiting()) return false;
  await parts.landings.lock.exclusive(async () => {
    for (let request = waiting(); request; request = waiting()) await attempt(parts, request);
  });
  return true;
}
