import { checkedTask, type Task } from "@muster/board";
import { expect, test } from "vitest";
import type { Warning } from "../model/warnings.ts";
import { REPORT_LIMIT, renderReport } from "./render-report.ts";
import type { Step, Summary } from "./summary-schema.ts";
import { areasOf } from "./what-changed.ts";

const usage = {
  requests: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
};

/** The report of a run in which each of `fields` is a task that landed one file. */
function reportOf(fields: (Partial<Task> & Pick<Step, "review">)[], more: Partial<Summary> = {}): string {
  const tasks = fields.map((task, at) =>
    checkedTask({ id: at + 1, subject: `Subject ${at + 1}`, status: "completed", commit: `c${at}`, ...task }),
  );
  const summary: Summary = {
    ...{
      version: 1,
      runId: "r",
      status: "completed",
      goal: "The goal",
      base: "b",
      branch: "result",
      verify: "make",
    },
    ...{
      constraints: [],
      accept: [],
      pendingSteps: [],
      cancelledSteps: [],
      followUps: [],
      amendments: [],
      answers: [],
    },
    ...{ warnings: [], warningDetails: [], startedAt: "", durationMs: 0 },
    spending: { total: usage, byAccount: {}, unpriced: [] },
    keyPoints: tasks.map(({ id }) => ({ taskId: id, text: "done ".repeat(120), evidence: [] })),
    evidence: tasks.map(({ id, commit = "" }) => ({
      id: `${id}.1`,
      taskId: id,
      type: "commit",
      commit,
      files: [`src/${id % 2}/${id}`],
    })),
    completedSteps: tasks.map(({ id, subject, status }) => ({
      ...{ taskId: id, subject, status, owner: "", attempts: 1, dependsOn: [], evidence: [] },
      review: fields[id - 1]?.review,
    })),
    ...more,
  };
  return renderReport(summary, tasks);
}

const said = (code: Warning["code"], taskId: number, text: string, place = {}): Warning => ({
  ...{ code, taskId, message: `#${taskId}: ${text}` },
  ...place,
});
const sectionOf = (report: string, title: string) => report.split(`## ${title}\n\n`)[1]?.split("\n\n## ")[0];

test("a report opens with what changed, what needs an eye and what was not checked, and ends with its tasks", () => {
  const report = reportOf(
    [{ accept: ["true"], review: "approved" }, { review: "none" }, { review: "waived" }],
    {
      verify: null,
      planSummary: "Three steps.",
      followUps: [{ taskId: 1, text: "Drop the shim." }],
      warningDetails: [
        said("flaky", 1, "It flaked."),
        said("worker", 2, "It breaks callers."),
        said("worker", 3, "It breaks callers."),
        said("tests-weakened", 3, "An assertion went.", { file: "a.test.js", line: 7 }),
      ],
    },
  );
  const headings = report.match(/(?<=^## ).*/gm) ?? [];
  expect([...headings.slice(0, 3), headings.at(-1)]).toEqual([
    "What changed",
    "What needs a person's eye",
    "What was not checked",
    "What landed",
  ]);
  expect(sectionOf(report, "What changed")).toMatch(
    /Three steps.[\s\S]*3 files in 3 commits[\s\S]*`src\/1\/`: 2 files[\s\S]*muster review/,
  );
  expect(sectionOf(report, "What needs a person's eye")?.split("\n")).toEqual([
    "- **Tests weakened** (task 3, `a.test.js:7`): An assertion went.",
    "- **Worker's warning** (tasks 2, 3): It breaks callers.",
    "- **Follow-up** (task 1): Drop the shim.",
  ]);
  expect(sectionOf(report, "What was not checked")?.split("\n")).toEqual([
    "- **Unverified:** no tests gated the landings.",
    "- No `accept` check of their own: tasks 2, 3.",
    "- Agents' work that no reviewer read: task 2.",
    "- Let through without the reviewer's approval: task 3.",
    "- **Flaky** (task 1): It flaked.",
  ]);
});

test("work that waits in an open group is not counted as changed", () => {
  expect(reportOf([{ parent: 2 }, { atomic: true, status: "failed", commit: undefined }])).toContain(
    "No task has changed a file",
  );
});

const many = (count: number, code: Warning["code"]) =>
  Array.from({ length: count }, (_, i) => said(code, i + 1, `${code} ${i} ${"x".repeat(150)}.`));

test("a long report gives up its task lists before any warning", () => {
  const warningDetails = many(310, "worker");
  const report = reportOf(Array(310).fill({}), { warningDetails });
  expect(Buffer.byteLength(report)).toBeLessThanOrEqual(REPORT_LIMIT);
  expect(report.match(/worker \d+ x+\./g)).toHaveLength(310);
  expect(report).not.toContain("Subject 4");
});

test("when even the warnings do not fit, the most serious stay and the others are counted", () => {
  const report = reportOf([{}], {
    warningDetails: [...many(2000, "suppression"), ...many(5, "tests-weakened")],
  });
  expect(Buffer.byteLength(report)).toBeLessThanOrEqual(REPORT_LIMIT);
  expect(report.match(/tests-weakened \d/g)).toHaveLength(5);
  const shown = report.match(/suppression \d+/g)?.length ?? 0;
  expect(shown).toBeGreaterThan(300);
  expect(report).toContain(`Suppression: ${2000 - shown}.`);
});

test("the main areas are as deep as a short list allows", () => {
  expect(areasOf(["p/a/x", "p/a/y", "p/b/x", "top"])).toEqual([
    ["p/a", 2],
    ["p/b", 1],
    ["", 1],
  ]);
  const wide = Array.from({ length: 20 }, (_, i) => `p/${i}/x`);
  expect(areasOf([...wide, "docs/x"])).toEqual([
    ["p", 20],
    ["docs", 1],
  ]);
  expect(areasOf(wide)).toHaveLength(8);
});
