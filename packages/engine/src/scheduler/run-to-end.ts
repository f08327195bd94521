import { isReady } from "@muster/board";
import type { RunContext } from "../api/session.ts";
import { completedEnding, type Ending, endingWithOpenTasks } from "../model/ending.ts";
import { advanceHeldDraft, type Reviewer, withLead } from "../planning/lead/advance-draft.ts";
import { openRepair } from "../planning/lead/open-repair.ts";
import { runGate } from "../run/gate.ts";
import { endingWithHeldPilots } from "../run/pilot-control.ts";
import { requireRoster } from "../store/roster.ts";
import { readRun, tasksOf } from "../store/runs.ts";
import { ensureBranch } from "../upkeep/recovery.ts";
import { isNewcomer } from "./policies/leases.ts";
import { Driver } from "./scheduler.ts";

/** `plan` stops at the approval; `land` starts nothing, and only lands what outside claimers submitted. */
export type Mode = "run" | "plan" | "land";

const AFTER_GATE =
  "Add a task, commit a fix to the branch or give other --accept checks, then run `muster resume`.";

/** Whether anything changed the run's work since `offset`, in which case it is too early to end. */
export function hasNewWork(context: RunContext, offset: number): boolean {
  const adds =
    /^(sync\.requested|task\.(created|reopened|released|unblocked|answered|submitted|completed|cancelled|deleted)|run\.(drafting|amended|approved|discarded))$/;
  return context.board.events(offset).events.some(({ event }) => adds.test(event));
}

/** Alternates between the lead and the scheduler until the run can go no further. */
export async function conduct(
  context: RunContext,
  mode: Mode,
  reviewer: Reviewer,
): Promise<{ ending: Ending; seen: number }> {
  const { board, runId } = context;
  for (;;) {
    context.signal.throwIfAborted();
    if (mode !== "land" && readRun(board, runId).draft !== undefined) {
      const ending = await withLead(context, () => advanceHeldDraft(context, reviewer, mode === "plan"));
      // Read before the record, so that an approval from elsewhere shows in one or the other.
      const seen = board.eventsEnd();
      if (ending && readRun(board, runId).draft !== undefined) return { ending, seen };
      continue;
    }
    await ensureBranch(context);
    const seen = await new Driver(context).drain(mode === "land");
    const record = readRun(board, runId);
    await requireRoster(board, record);
    const { tasks: all, problems } = board.read();
    const tasks = tasksOf(all.values(), runId);
    const unfinished = endingWithHeldPilots(board, runId, tasks) ?? endingWithOpenTasks(tasks);
    if (mode === "land" && (unfinished || record.draft !== undefined)) {
      const reason = tasks.some(isReady) ? "It has tasks that are ready to start." : "It has open tasks.";
      return { ending: { status: "interrupted", reason }, seen };
    }
    if (record.draft !== undefined || hasNewWork(context, seen)) continue;
    if ([...all.values()].some((task) => isNewcomer(record, task))) continue;
    if (mode === "run" && (await openRepair(context, tasks))) continue;

    // A file that cannot be read may be one of the run's tasks, so the run can be called neither complete nor failed.
    const unreadable = problems.filter(({ id }) => id !== undefined && !all.has(id));
    for (const { message } of unreadable) await context.warn(message);
    if (unreadable.length > 0 && unfinished?.status !== "paused") {
      const reason = `${unreadable.map(({ message }) => message).join(" ")} Then run \`muster resume\`.`;
      return { ending: { status: "paused", pauseReason: "question", reason }, seen };
    }
    if (unfinished) return { ending: unfinished, seen };
    const gate = await runGate(context);
    if (gate.commit !== (await context.tip())) continue;
    if (gate.failed.length === 0) return { ending: completedEnding(record, tasks), seen };
    if (mode === "run" && (await openRepair(context, tasks, gate))) continue;
    const reason = `Every task is done, but ${gate.failed.map((check) => check.reason).join(", and ")}. ${AFTER_GATE}`;
    return { ending: { status: "failed", reason }, seen };
  }
}
