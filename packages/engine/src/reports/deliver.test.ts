import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchRun } from "../run.fixture.ts";
import { deliver, reportPathOf } from "./deliver.ts";
import { renderReport } from "./render-report.ts";
import { summarize } from "./summarize.ts";

/** A report with `count` items in each list, and `text` wherever a person or a model writes. */
async function reportFullOf(text, count) {
  const { board, record } = await scratchRun([{}]);
  const { summary, tasks } = summarize(board, record);
  const many = (item) => Array(count).fill(item);
  const step = { ...summary.pendingSteps[0], subject: text, reason: text, detail: text };
  const filled = {
    ...summary,
    goal: text,
    reason: text,
    verify: text,
    constraints: many(text),
    warnings: many(text),
    keyPoints: [{ taskId: 1, text, evidence: [] }],
    completedSteps: many(step),
    pendingSteps: many({ ...step, status: "failed" }),
    cancelledSteps: many(step),
    followUps: many({ taskId: 1, text }),
    answers: many({ taskId: 1, question: text, answer: text }),
    amendments: many({ request: text, changes: many(text) }),
  };
  return renderReport(filled, tasks);
}

test.each(["a", "語", "\u202e"])("a report full of %j fits in 65,536 bytes", async (character) => {
  const report = await reportFullOf(character.repeat(2000), 30);
  expect(Buffer.byteLength(report)).toBeLessThanOrEqual(65_536);
  expect(report).toMatch(/more, in `summary.json`[\s\S]*## Time and cost/);
});

test("hostile text makes no markup, link, mention or heading in a report", async () => {
  const report = await reportFullOf(
    "```\n## Forged\n<img src=x> ![a](http://x.invalid) @all fixes #1 \x1b[2J",
    1,
  );
  expect(report).not.toContain("\x1b");
  const prose = report.replace(/^(`{3,})\w+\n[\s\S]*?\n\1$/gm, "").replace(/(?<![\\`])(`+) .* \1/g, "");
  expect(prose).toContain("Forged");
  expect(prose).not.toMatch(/^## Forged|^```|(?<!\\)[<[]|:\/\/|@all|#1/m);
});

const gate = { commit: "c", checks: [] };

test.each([
  [[{}], { gate }, /tasks still open/],
  [[], {}, /before its gate ran/],
  [[], { gate, leadChecks: ["make"] }, /`make` has not passed/],
])("success that the summary does not bear out is refused (%#)", async (tasks, fields, fault) => {
  const { board, record, runId } = await scratchRun(tasks);
  expect(() => deliver(board, { ...record, ...fields, status: "completed" }, true)).toThrow(fault);
  expect(existsSync(reportPathOf(board, runId))).toBe(false);
});
