import { renderGraph, type Task } from "@muster/board";
import { clip, oneLine, plural } from "@muster/host";
import { bullets, formatCost, formatDuration, paragraphs } from "../model/prose.ts";
import { block, code, plain } from "./markdown-text.ts";
import type { Evidence, Step, Summary } from "./summary-schema.ts";
import { totalsOf } from "./totals.ts";

/** What a pull request's description holds. A report is shortened to fit, and summary.json has everything. */
export const REPORT_LIMIT = 65_536;
const ITEM_LIMITS = [50, 25, 12, 6, 3];
const MOST_NODES = 80;

const part = (title: string, body: string) => body && `## ${title}\n\n${body}`;

/** A control character is shown as a longer escape, which must count towards the limit too. */
const short = (text: string, limit: number) => clip(oneLine(clip(text, limit)), limit);

const prose = (text: string, limit = 600) => plain(short(text, limit));

/** Each fan-out is one node, and so is every other group if the graph is still too large to read. */
function graphOf(tasks: readonly Task[], most: number): string {
  const fanOuts = new Set(tasks.filter((task) => task.forEach).map((task) => task.id));
  const unfanned = tasks.filter((task) => !fanOuts.has(task.parent ?? 0));
  const nodes = unfanned.length > most ? tasks.filter((task) => task.parent === undefined) : unfanned;
  if (nodes.length === 0) return "";
  if (nodes.length > most) return `${tasks.length} tasks are too many to draw. See ${code("muster graph")}.`;
  const labelled = nodes.map((node) => {
    const hidden = tasks.filter((task) => task.parent === node.id && !nodes.includes(task));
    const done = hidden.filter((task) => task.status === "completed").length;
    return hidden.length > 0
      ? { ...node, subject: `${clip(node.subject, 70)}, ${done} of ${hidden.length} done` }
      : node;
  });
  return block(renderGraph(labelled, "mermaid"), "mermaid");
}

function evidenceLine(item: Evidence): string {
  if (item.type === "commit")
    return `Commit ${item.commit.slice(0, 10)}, ${plural(item.files.length, "file")}`;
  if (item.type === "quote") {
    return `${code(`${short(item.file, 200)}:${item.line}`)} reads ${code(short(item.text, 160))}${item.checked ? "" : " (not checked)"}`;
  }
  const how = item.exitCode === null ? "was killed" : `exited ${item.exitCode}`;
  return `${item.kind} ${code(short(item.command, 160))} ${how}${item.note ? `: ${prose(item.note)}` : ""} (${code(item.log)})`;
}

function render(summary: Summary, tasks: readonly Task[], most: number): string {
  const list = <T>(title: string, items: readonly T[], show: (item: T) => string, separator = "\n") => {
    const more = items.length > most ? `\n\n… and ${items.length - most} more, in \`summary.json\`.` : "";
    return part(title, items.slice(0, most).map(show).join(separator) + more);
  };
  const evidence = new Map(summary.evidence.map((item) => [item.id, item]));
  const points = new Map(summary.keyPoints.map((point) => [point.taskId, point.text]));
  const title = (step: Step) => `**Task ${step.taskId}: ${prose(step.subject, 200)}**`;
  const proof = (step: Step) =>
    step.evidence
      .slice(0, 8)
      .flatMap((id) => evidence.get(id) ?? [])
      .map(evidenceLine);
  const landed = (step: Step) =>
    [
      `- ${title(step)}. ${prose(points.get(step.taskId) ?? "")}`,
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
  const item = (text: string) => `- ${prose(text)}`;
  const answered = ({ taskId, question, answer }: Summary["answers"][number]) =>
    `- Task ${taskId} asked: ${prose(question)}\n  - ${prose(answer)}`;
  const amended = ({ request, changes }: Summary["amendments"][number]) => {
    const diff = clip(changes.map((line) => short(line, 300)).join("\n"), most * 300);
    return paragraphs(prose(request), diff && block(diff, "diff"));
  };

  const failures = summary.pendingSteps.filter((step) => step.status === "failed");
  const unfinished = summary.pendingSteps.filter((step) => step.status !== "failed");
  const finalChecks = summary.evidence.filter(({ taskId }) => taskId === undefined);
  const { exempt = [], fixed = [], excused = [] } = summary.tests ?? {};
  const exemptions = [
    ...excused.map((text) => `Any test with ${code(clip(text, 200))} in its name, by ${code("exemptTests")}`),
    ...exempt.map(
      (id) => `${code(clip(id, 200))} failed before the run${fixed.includes(id) ? ", and passes now" : ""}`,
    ),
  ];
  const { total } = summary.spending;
  const count = (n: number) => n.toLocaleString("en-US");
  return `${paragraphs(
    `# ${prose(summary.goal, 200)}`,
    summary.goal.length > 200 && prose(summary.goal, 2000),
    `**Status: ${summary.status}${summary.pauseReason ? ` (${summary.pauseReason})` : ""}.** ${totalsOf(summary)}`,
    summary.reason && prose(summary.reason, 2000),
    `Branch ${code(summary.branch)}, from ${summary.base.slice(0, 10)}. ${
      summary.verify
        ? `Every landing passed ${code(clip(summary.verify, 300))}${exemptions.length > 0 ? ", but for the exempt tests below" : ""}.`
        : "**Unverified:** no tests gated the landings."
    }`,
    list("Constraints", summary.constraints, item),
    list("Warnings", summary.warnings, item),
    list("Exempt tests", exemptions, (text) => `- ${text}`),
    list("What failed", failures, failed, "\n\n"),
    list("Not done", [...unfinished, ...summary.cancelledSteps], open),
    list("Checks of the whole run", finalChecks, (check) => `- ${evidenceLine(check)}`),
    part("Graph", graphOf(tasks, Math.min(MOST_NODES, most * 4))),
    list("What landed", summary.completedSteps, landed),
    list(
      "Proposed follow-ups",
      summary.followUps,
      ({ taskId, text }) => `- From task ${taskId}: ${prose(text)}`,
    ),
    list("Questions and answers", summary.answers, answered),
    list("Amendments", summary.amendments, amended, "\n\n"),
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

/** The report of a run, fit to be a pull request's description. */
export function renderReport(summary: Summary, tasks: readonly Task[]): string {
  for (const most of ITEM_LIMITS) {
    const report = render(summary, tasks, most);
    if (Buffer.byteLength(report) <= REPORT_LIMIT) return report;
  }
  return render(summary, tasks, 1);
}
