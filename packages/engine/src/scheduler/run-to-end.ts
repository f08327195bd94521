import { isReady } from "@muster/board";
import type { Verifier } from "../checks/verifier.ts";
import { completedEnding, type Ending, endingWithOpenTasks } from "../model/ending.ts";
import { bringsWork } from "../model/events.ts";
import { isNewcomer } from "../model/run.ts";
import { tasksOf } from "../model/tasks.ts";
import { warning } from "../model/warnings.ts";
import { type Approver, advanceDraft, withLead } from "../planning/lead/advance-draft.ts";
import { openRepair } from "../planning/lead/open-repair.ts";
import type { LeadParts } from "../planning/lead/situation.ts";
import { requireRoster } from "../store/roster.ts";
import { isHeld } from "../store/taken.ts";
import { endingWithHeldPilots } from "./policies/pilots.ts";
import { Scheduler, type SchedulerParts } from "./scheduler.ts";

/** `plan` stops at the approval; `land` starts nothing, and only lands what outside claimers submitted. */
export type Mode = "run" | "plan" | "land";

const AFTER_CHECKS =
  "Add a task, commit a fix to the branch or give other --accept checks, then run `muster resume`.";

/** Alternates between the lead and the scheduler until the run can go no further. */
export async function runToEnd(
  parts: SchedulerParts & LeadParts & { verifier: Verifier },
  mode: Mode,
  approver: Approver,
): Promise<{ ending: Ending; seen: number }> {
  const { run, landings, verifier, workspace } = parts;
  const { board, runId } = run;
  for (;;) {
    parts.signal.throwIfAborted();
    if (mode !== "land" && run.record().draft !== undefined) {
      const ending = await withLead(parts, () => advanceDraft(parts, approver, mode === "plan"));
      // Read before the record, so that an approval from elsewhere shows in one or the other.
      const seen = board.eventsEnd();
      if (ending && run.record().draft !== undefined) return { ending, seen };
      continue;
    }
    await landings.createBranch();
    const seen = await new Scheduler(parts).drain(mode === "land");
    const record = run.record();
    await requireRoster(run);
    const { tasks: all, problems } = board.read();
    const tasks = tasksOf(all.values(), runId);
    const unfinished =
      endingWithHeldPilots(board, runId, tasks) ?? endingWithOpenTasks(tasks, (id) => isHeld(board, id));
    if (mode === "land" && (unfinished || record.draft !== undefined)) {
      const reason = tasks.some(isReady) ? "It has tasks that are ready to start." : "It has open tasks.";
      return { ending: { status: "interrupted", reason }, seen };
    }
    if (record.draft !== undefined || board.events(seen).events.some(bringsWork)) continue;
    if ([...all.values()].some((task) => isNewcomer(record, task))) continue;
    if (mode === "run" && (await openRepair(run, workspace.settings, tasks))) continue;

    // A file that cannot be read may be one of the run's tasks, so the run can be called neither complete nor failed.
    const unreadable = problems.flatMap(({ id, message }) =>
      id === undefined || all.has(id) ? [] : message,
    );
    for (const message of unreadable) await run.warn(warning("unreadable-task", message));
    if (unreadable.length > 0 && unfinished?.status !== "paused") {
      const reason = `${unreadable.join(" ")} Then run \`muster resume\`.`;
      return { ending: { status: "paused", pauseReason: "question", reason }, seen };
    }
    if (unfinished) return { ending: unfinished, seen };
    const commit = await landings.finalTip();
    const failed = await verifier.finalChecks(commit);
    if (commit !== (await landings.tip())) continue;
    if (failed.length === 0) return { ending: completedEnding(record, tasks), seen };
    if (mode === "run" && (await openRepair(run, workspace.settings, tasks, { commit, failed }))) continue;
    const reason = `Every task is done, but ${failed.map((check) => check.reason).join(", and ")}. ${AFTER_CHECKS}`;
    return { ending: { status: "failed", reason }, seen };
  }
}
