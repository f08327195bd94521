import { renderGraph, type Task } from "@muster/board";
import { clip, plural } from "@muster/host";
import { bullets, paragraphs } from "../attempt/brief.ts";
import { block, code, plain } from "./markdown-text.ts";
import type { Evidence, Step, Summary } from "./summary-schema.ts";
import { formatCost, formatDuration, totalsOf } from "./totals.ts";

/** A pull request's description holds 65,536 characters, and summary.json has everything in any case. */
const MOST_ITEMS = 50;
const MOST_NODES = 80;

const part = (title: string, body: string) => body && `## ${title}\n\n${body}`;

function some<T>(items: readonly T[], render: (item: T) => string, separator = "\n"): string {
  const rest = items.length - MOST_ITEMS;
  const shown = items.slice(0, MOST_ITEMS).map(render).join(separator);
  return rest > 0 ? `${shown}\n\n… and ${rest} more, in \`summary.json\`.` : shown;
}

/** Outside a code span, `#3` would link to the host's issue 3. */
const prose = (text: string) =>
  plain(text).replace(/(`[^`]+`)|#(?=\d)/g, (match, span) => span ?? `${match}\u200b`);

function evidenceLine(item: Evidence): string {
  if (item.type === "commit")
    return `Commit ${item.commit.slice(0, 10)}, ${plural(item.files.length, "file")}`;
  if (item.type === "quote") {
    return `${code(`${item.file}:${item.line}`)} reads ${code(clip(item.text, 160))}${item.checked ? "" : " (not checked)"}`;
  }
  const how = item.exitCode === null ? "was killed" : `exited ${item.exitCode}`;
  return `${item.kind} ${code(clip(item.command, 160))} ${how} (${code(item.log)})`;
}

/** The report of a run, fit to be a pull request's description. */
export function renderReport(summary: Summary, tasks: readonly Task[]): string {
  const evidence = new Map(summary.evidence.map((item) => [item.id, item]));
  const points = new Map(summary.keyPoints.map((point) => [point.taskId, point.text]));
  const title = (step: Step) => `**Task ${step.taskId}: ${prose(step.subject)}**`;
  const proof = (step: Step) =>
    step.evidence
      .slice(0, 8)
      .flatMap((id) => evidence.get(id) ?? [])
      .map(evidenceLine);
  const landed = (step: Step) =>
    [
      `- ${title(step)}. ${prose(clip(points.get(step.taskId) ?? "", 500))}`,
      ...proof(step).map((line) => `  - ${line}`),
    ].join("\n");
  const failed = (step: Step) =>
    paragraphs(
      `${title(step)} failed after ${plural(step.attempts, "attempt")}: ${prose(step.reason ?? "no reason was given")}`,
      step.detail && block(step.detail),
      bullets([...proof(step), ...(step.ref ? [`Its edits are on ${code(step.ref)}`] : [])]),
    );
  const open = (step: Step) =>
    `- ${title(step)} (${step.status})${step.reason ? `: ${prose(step.reason)}` : ""}`;

  const nodes = tasks.length > MOST_NODES ? tasks.filter((task) => task.parent === undefined) : tasks;
  const { total } = summary.spending;
  const count = (n: number) => n.toLocaleString("en-US");
  return `${paragraphs(
    `# ${prose(clip(summary.goal, 200))}`,
    summary.goal.length > 200 && prose(summary.goal),
    `**Status: ${summary.status}${summary.pauseReason ? ` (${summary.pauseReason})` : ""}.** ${totalsOf(summary)}`,
    summary.reason && prose(summary.reason),
    `Branch ${code(summary.branch)}, from ${summary.base.slice(0, 10)}. ${
      summary.verify
        ? `Every landing passed ${code(summary.verify)}.`
        : "**Unverified:** no tests gated the landings."
    }`,
    part("Constraints", bullets(summary.constraints.map(prose))),
    part(
      "Warnings",
      some(summary.warnings, (text) => `- ${prose(text)}`),
    ),
    part(
      "What failed",
      some(
        summary.pendingSteps.filter((step) => step.status === "failed"),
        failed,
        "\n\n",
      ),
    ),
    part(
      "Not done",
      some(
        [...summary.pendingSteps.filter((step) => step.status !== "failed"), ...summary.cancelledSteps],
        open,
      ),
    ),
    part(
      "Checks of the whole run",
      bullets(summary.evidence.filter((item) => item.taskId === undefined).map(evidenceLine)),
    ),
    part(
      "Graph",
      nodes.length > 0 && nodes.length <= MOST_NODES
        ? block(renderGraph([...nodes], "mermaid").trimEnd(), "mermaid")
        : "",
    ),
    part("What landed", some(summary.completedSteps, landed)),
    part(
      "Proposed follow-ups",
      some(summary.followUps, ({ taskId, text }) => `- From task ${taskId}: ${prose(clip(text, 500))}`),
    ),
    part(
      "Amendments",
      some(
        summary.amendments,
        ({ request, changes }) => paragraphs(prose(request), block(changes.join("\n"), "diff")),
        "\n\n",
      ),
    ),
    part(
      "Time and cost",
      bullets([
        `Run ${code(summary.runId)} started at ${summary.startedAt} and ran for ${formatDuration(summary.durationMs)}.`,
        `${formatCost(total.costUsd)}: ${count(total.inputTokens)} input, ${count(total.cacheReadTokens)} cache read, ` +
          `${count(total.cacheWriteTokens)} cache write and ${count(total.outputTokens)} output tokens.`,
      ]),
    ),
  )}\n`;
}
