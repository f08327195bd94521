import { sumUsage } from "@muster/agent";
import type { Built, SplitBranch } from "../landing/split/split-run.ts";
import { usageOfTask } from "../model/spending.ts";
import { messagesOf } from "../model/warnings.ts";
import type { Evidence, Summary } from "./summary-schema.ts";

/** The run's summary, cut down to one branch's tasks and that branch's own check. */
export function partSummary(
  whole: Summary,
  name: string,
  { branch, onto, tasks }: SplitBranch,
  built: Built,
): Summary {
  const mine = ({ taskId }: { taskId?: number }) => taskId !== undefined && tasks.includes(taskId);
  const evidence = whole.evidence
    .filter(mine)
    .map(
      (item): Evidence =>
        item.type === "commit" ? { ...item, commit: built.copies.get(item.commit) ?? item.commit } : item,
    );
  if (built.check) evidence.push({ id: "run.1", type: "check", ...built.check });
  const total = sumUsage(tasks.flatMap((id) => usageOfTask(whole.spending, id) ?? []));
  const warnings = whole.warningDetails.filter(
    (one) => one.taskId === undefined || one.code === "undecided" || mine(one),
  );
  return {
    ...whole,
    goal: `${whole.goal} (${name})`,
    reason: `This is one part of ${whole.branch}${onto ? `, to be merged after ${onto}` : ""}. ${whole.status === "completed" ? "" : "The status is the whole run's, which left work undone. "}The whole run's accept checks were not run on it.`,
    branch,
    base: built.start,
    evidence,
    keyPoints: whole.keyPoints.filter(mine),
    completedSteps: whole.completedSteps.filter(mine),
    pendingSteps: [],
    cancelledSteps: [],
    followUps: whole.followUps.filter(mine),
    warnings: messagesOf(warnings),
    warningDetails: warnings,
    spending: { ...whole.spending, total },
  };
}
