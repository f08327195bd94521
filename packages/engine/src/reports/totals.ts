import { plural } from "@muster/host";
import { formatCost, formatDuration } from "../model/prose.ts";
import type { Summary } from "./summary-schema.ts";

/** One line: how many tasks ended how, in what time and at what cost. */
export function totalsOf(summary: Summary): string {
  const { completedSteps, pendingSteps, cancelledSteps, spending, budgetUsd } = summary;
  const count = (status: string) => pendingSteps.filter((step) => step.status === status).length;
  const others = Object.entries({
    failed: count("failed"),
    "in progress": count("in_progress"),
    "waiting for an answer": count("waiting_confirmation"),
    [summary.status === "failed" ? "skipped" : "pending"]: count("pending"),
    cancelled: cancelledSteps.length,
  }).flatMap(([what, n]) => (n > 0 ? `, ${n} ${what}` : []));
  const all = completedSteps.length + pendingSteps.length + cancelledSteps.length;
  const budget = budgetUsd === undefined ? "" : ` of ${formatCost(budgetUsd)}`;
  const unpriced =
    spending.unpriced.length > 0 ? `, not counting ${spending.unpriced.join(", ")}, which has no price` : "";
  const forfeited = spending.forfeited
    ? `, of which ${formatCost(spending.forfeited.costUsd)} is forfeited: the worst case of ${plural(spending.forfeited.requests, "request")} that a crash cut off`
    : "";
  const cost =
    spending.total.requests === 0
      ? summary.usesAgentCli
        ? "cost unknown"
        : "no model requests"
      : `${formatCost(spending.total.costUsd)}${budget} in ${plural(spending.total.requests, "model request")}${forfeited}${unpriced}${summary.usesAgentCli ? ", not counting the agent CLI" : ""}`;
  return `${completedSteps.length} of ${plural(all, "task")} completed${others.join("")}; ${formatDuration(summary.durationMs)}; ${cost}.`;
}
