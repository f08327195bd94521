import { sumUsage } from "@muster/agent";
import type { Built } from "../landing/split/build-parts.ts";
import type { SplitBranch } from "../landing/split/split-run.ts";
import { usageOfTask } from "../model/spending.ts";
import { messagesOf, type Warning } from "../model/warnings.ts";
import type { Evidence, Summary } from "./summary-schema.ts";

export const partTitle = (goal: string, { name }: SplitBranch): string => `${goal} (${name})`;

/** The run's summary, cut down to one branch's tasks and files and that branch's own check. */
export function partSummary(whole: Summary, made: SplitBranch, built: Built): Summary {
  const { branch, onto, owners } = made;
  const steps = new Map(whole.completedSteps.map((step) => [step.taskId, step]));
  const tasks = new Set(made.tasks);
  const mine = ({ taskId }: { taskId?: number }) => taskId !== undefined && tasks.has(taskId);
  const files = new Set([...built.copies.values()].flatMap((copy) => copy.files));
  const changed = new Set(whole.evidence.flatMap((item) => (item.type === "commit" ? item.files : [])));
  const evidence = whole.evidence.filter(mine).map((item): Evidence => {
    if (item.type !== "commit") return item;
    const commit = built.copies.get(item.commit)?.commit ?? item.commit;
    return { ...item, commit, files: item.files.filter((path) => files.has(path)) };
  });
  if (built.check) evidence.push({ id: "run.1", type: "check", ...built.check });
  const total = sumUsage(made.tasks.flatMap((id) => usageOfTask(whole.spending, id) ?? []));
  // What was said of a fan-out, such as its review, is about each of its children.
  const family = new Set(tasks);
  for (const id of family) family.add(steps.get(id)?.parent ?? id);
  const concerns = ({ taskId, code, file }: Warning) =>
    taskId === undefined ||
    code === "undecided" ||
    (family.has(taskId) && (file === undefined || files.has(file) || !changed.has(file)));
  const warnings = whole.warningDetails.filter(concerns);
  const reason = [
    `This is one part of ${whole.branch}${onto ? `, to be merged after ${onto}` : ", and needs no other part"}.`,
    owners && (owners.length > 0 ? `Its files belong to ${owners.join(", ")}.` : "Its files have no owner."),
    whole.status !== "completed" && "The status is the whole run's, which left work undone.",
    "The whole run's accept checks were not run on it.",
  ];
  return {
    ...whole,
    goal: partTitle(whole.goal, made),
    reason: reason.filter(Boolean).join(" "),
    branch,
    base: built.start,
    gatedCommit: undefined,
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
