import { MusterError, plural } from "@muster/host";
import type { RunContext } from "../../api/session.ts";
import { tipRef } from "../../store/layout.ts";
import { readRun, reopenRun, updateRun } from "../../store/runs.ts";
import { answerRequest, type Move, readSync, type SyncRequest, updateSync } from "../../store/sync-state.ts";
import { planMove } from "./rebuild.ts";
import { replan } from "./replan.ts";

/** Moves the refs, skipping what an earlier process did. False if someone moved the branch first. */
async function moveRefs({ repo, runId, branchRef }: RunContext, { refs }: Move): Promise<boolean> {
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
export async function finishSync(context: RunContext): Promise<void> {
  const { board, runId } = context;
  const { move } = readSync(board, runId);
  if (!move) return;
  const moved = await moveRefs(context, move);
  await board.transact((tx) => {
    updateSync(tx, runId, (state) => {
      state.move = undefined;
      if (moved) Object.assign(state, { count: state.count + 1, sharedBase: move.sharedBase });
    });
    // The request stands, and is worked out again from the branch as it is now.
    if (!moved) return;
    const { id, ref, onto } = move.request;
    updateRun(tx, runId, (record) => Object.assign(record, { base: onto, gate: undefined }));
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

async function attempt(context: RunContext, request: SyncRequest): Promise<void> {
  const { board, runId, signal } = context;
  await context.emit({
    event: "sync.started",
    message: `onto ${request.ref} (${request.onto.slice(0, 10)})`,
  });
  try {
    const move = await planMove(context, request);
    await board.transact((tx) => {
      signal.throwIfAborted();
      if (readSync(tx, runId).request?.id !== request.id) return;
      if (readRun(tx, runId).status === "cancelled")
        throw new MusterError("refused", "The run was cancelled.");
      updateSync(tx, runId, (state) => {
        state.move = move;
      });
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
  await finishSync(context);
}

/** Carries out the waiting request, if any, between landings. Workers go on meanwhile. */
export async function carryOutSync(context: RunContext): Promise<boolean> {
  const waiting = () => readSync(context.board, context.runId).request;
  if (!waiting()) return false;
  await context.landings.alone(async () => {
    for (let request = waiting(); request; request = waiting()) await attempt(context, request);
  });
  return true;
}
