import { formatCost, type ListedRun } from "@muster/engine";
import { clip, oneLine, plural } from "@muster/host";

export function formatRuns(runs: readonly ListedRun[]): string {
  if (runs.length === 0) return 'This board has no run yet. Start one with `muster run "<goal>"`.';
  const lines = runs.flatMap((run) => {
    const head = `${run.runId}  ${run.status.padEnd("interrupted".length)}`;
    if (run.status === "unreadable") return `${head}  ${oneLine(run.problem)}`;
    const cost = run.costUsd > 0 ? `, ${formatCost(run.costUsd)}` : "";
    return [
      `${head}  ${clip(oneLine(run.goal), 100)}`,
      `  ${run.completed} of ${plural(run.tasks, "task")}${cost}, on ${oneLine(run.branch)}${run.latest ? " (latest)" : ""}`,
    ];
  });
  return lines.join("\n");
}
