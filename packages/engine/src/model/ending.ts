import { isOpen, listIds, type Task } from "@muster/board";
import { clip, plural } from "@muster/host";
import type { RunRecord, RunStatus, Standing } from "./run.ts";
import { idsOf, strandedTasks } from "./tasks.ts";

export interface Ending extends Standing {
  status: Exclude<RunStatus, "running">;
}

const named = (tasks: readonly Task[]) => listIds(idsOf(tasks));

/** A run that passed its checks with less than was once planned says so next to its status. */
export function completedEnding(record: RunRecord, tasks: readonly Task[]): Ending {
  const cancelled = tasks.filter((task) => task.status === "cancelled");
  const withdrawn = record.warnings.filter(({ code }) => code === "check-withdrawn");
  const without = [
    ...(cancelled.length > 0 ? [`${plural(cancelled.length, "cancelled task")} (${named(cancelled)})`] : []),
    ...(withdrawn.length > 0 ? [`${plural(withdrawn.length, "check")} that the lead withdrew`] : []),
  ];
  if (without.length === 0) return { status: "completed" };
  return { status: "completed", reason: `It completed without ${without.join(" and ")}. See the warnings.` };
}

/** How a run ends when nothing more can start and some of its tasks are still open. */
export function endingWithOpenTasks(
  tasks: readonly Task[],
  isTaken: (id: number) => boolean,
): Ending | undefined {
  const open = tasks.filter(isOpen);
  if (open.length === 0) return undefined;
  const having = (status: Task["status"]) => open.filter((task) => task.status === status);
  const [asking, held, failed] = [having("waiting_confirmation"), having("in_progress"), having("failed")];
  if (asking.length + held.length > 0) {
    const lines = [
      ...asking.map(
        ({ id, subject, output }) =>
          `#${id} asks: ${clip(output?.summary ?? subject, 2000)}\nAnswer with: muster answer ${id} "<answer>"`,
      ),
      ...held.map(({ id, owner }) =>
        isTaken(id)
          ? `#${id} was taken by ${owner}. Land it with: muster submit ${id}\nOr give it back with: muster release ${id}`
          : `#${id} is held by ${owner || "someone"}, with no expiry. Finish it, or free it with: muster update ${id} --status pending`,
      ),
    ];
    return { status: "paused", pauseReason: "question", reason: lines.join("\n") };
  }
  const skipped = having("pending");
  const parts = [
    ...(failed.length > 0 ? [`${plural(failed.length, "task")} failed (${named(failed)})`] : []),
    ...(skipped.length > 0 ? [`${plural(skipped.length, "task")} skipped (${named(skipped)})`] : []),
  ];
  const steps = strandedTasks(tasks)
    .slice(0, 5)
    .map(
      ({ id, blocker }) =>
        `#${id} waits for #${blocker}, which is cancelled. Run \`muster retry ${blocker}\` or ` +
        `\`muster update ${id} --remove-blocked-by ${blocker}\`, then \`muster resume\`.`,
    );
  return { status: "failed", reason: [`${parts.join(", and ")}.`, ...steps].join("\n") };
}
