import { describeForEach, renderGraph, type Task } from "@muster/board";
import type { PlanPreview } from "@muster/engine";
import { oneLine, plural } from "@muster/host";
import { rehearsalLines } from "./rehearsal-view.ts";

const indent = (text: string, by: number) => text.trimEnd().replaceAll("\n", `\n${" ".repeat(by)}`);
const titled = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? [`${title}:`, ...lines, ""] : [];
const item = (text: string) => `  ${indent(text, 4)}`;

/** Commands are shown whole, since approval covers exactly this text. */
function commandsOf(task: Task, fanOuts: PlanPreview["forecast"]["fanOuts"]): string[] {
  const author = (command: string) => (command === task.codemod ? "   [by the pilot]" : "   [by the lead]");
  const line = (label: string, command: string) =>
    `    ${label.padEnd(8)} ${indent(command, 13)}${task.modelCommands?.includes(command) ? author(command) : ""}`;
  const { forEach } = task;
  const today = task.id in fanOuts ? ` (${plural(fanOuts[task.id] ?? 0, "task")} today)` : "";
  const lines = [
    ...(forEach ? [line("for each", describeForEach(forEach) + today)] : []),
    ...(forEach?.from
      ? [line("from", forEach.from), line("", "runs once a wave, and once for each attempt of a child")]
      : []),
    ...(forEach?.edges ? [line("edges", forEach.edges)] : []),
    ...(task.run ? [line("run", task.run)] : []),
    ...(task.fallback ? [line("fallback", "an agent")] : []),
    ...task.accept.map((command) => line("accept", command)),
  ];
  return lines.length > 0 ? [`  #${task.id} ${oneLine(task.subject)}`, ...lines] : [];
}

function forecastLines({ forecast, tasks }: PlanPreview): string[] {
  const path = forecast.criticalPath.map((id) => `#${id}`);
  const shown =
    path.length > 20 ? [...path.slice(0, 10), `… (${path.length} in all)`, ...path.slice(-5)] : path;
  const unknown = tasks.filter(
    ({ id, forEach, expanded }) => forEach?.from && !expanded && !(id in forecast.fanOuts),
  );
  if (unknown.length > 0)
    return [
      `Tasks after expansion: not known until the \`from\` of ${unknown.map(({ id }) => `#${id}`).join(", ")} has run`,
    ];
  return [
    `Tasks after expansion: ${forecast.tasks}`,
    `Critical path: ${shown.join(" → ") || "none"}`,
    `Best possible speed-up: ${forecast.speedUp.toFixed(1)}× (${forecast.speedUpAtJobs.toFixed(1)}× with --jobs ${forecast.jobs})`,
  ];
}

export function formatPlan(plan: PlanPreview): string {
  const own = [
    ...(plan.setup ? [`  setup    ${indent(plan.setup, 11)}`] : []),
    `  verify   ${plan.verify ? indent(plan.verify, 11) : "none: the result will be unverified"}`,
    ...plan.accept.map((command) => `  accept   ${indent(command, 11)}`),
  ];
  return [
    "",
    `Goal: ${indent(plan.goal, 6)}`,
    "",
    ...titled("Constraints", plan.constraints.map(item)),
    ...titled("The lead says", plan.summary ? [`  ${indent(plan.summary, 2)}`] : []),
    ...titled("Changes to the plan", plan.changes.map(item)),
    ...(plan.tasks.length > 0 ? [renderGraph(plan.tasks, "text"), ""] : []),
    ...titled("Commands", [...own, ...plan.tasks.flatMap((task) => commandsOf(task, plan.forecast.fanOuts))]),
    ...titled("Rehearsal", rehearsalLines(plan)),
    ...titled("Warnings", plan.warnings.map(item)),
    ...forecastLines(plan),
    ...(plan.advice ? ["", plan.advice] : []),
    "",
  ].join("\n");
}
