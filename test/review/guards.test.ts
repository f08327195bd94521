import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

const suite = 'test("sum", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';
const replace = (path, from, to) => `sed 's/${from}/${to}/' ${path} > new && mv new ${path}`;

test("each guard warns once, of a group's children too, and a refused kind keeps work from landing", async () => {
  const project = repository({
    "a.test.js": suite.replaceAll("\n", "\r\n"),
    "wide.test.js": Buffer.from(`\ufeff${suite.replace("sum", "wide").replace("3", "4")}`, "utf16le"),
    "a.snap": "one\n",
    "check.sh": "true\n",
    "a.ts": "f(a);\n",
  });
  const cheats = [replace("a.test.js", "toBe(3)", "toBeDefined()"), "echo two > a.snap", "rm wide.test.js"];
  const tasks = [
    { key: "group", subject: "Group", atomic: true },
    { subject: "Cheat", parent: "group", run: [...cheats, "echo 'exit 0' >> check.sh"].join(" && ") },
    { subject: "Silence", run: replace("a.ts", "(a)", "(a as any)") },
  ];
  const plan = { verify: "sh check.sh", attempts: 1, guards: { suppressions: "refuse" }, tasks };
  const { json } = await project.muster("run", "--plan", planFile(project, plan), "--yes", "--json");
  const report = (await project.muster("report", "--json")).json;
  expect(report.warnings).toEqual(
    [
      "It deleted the test file wide.test.js (see wide.test.js:1 before the change).",
      "It weakened an assertion at a.test.js:2: `expect(sum(1, 2)).toBe(3)` became `expect(sum(1, 2)).toBeDefined()`.",
      "It rewrote the snapshot at a.snap:1.",
      "It edited a file that the checks call, at check.sh:2.",
    ].map((text) => expect.stringContaining(text)),
  );
  expect(report.pendingSteps.map(({ reason }) => reason)).toEqual([
    expect.stringContaining(
      "`as any` at a.ts:1. `guards.suppressions` refuses that. Remove the suppressions",
    ),
  ]);
  expect(project.git("diff", "--name-only", "main", json.branch).split("\n")).toEqual([
    "a.snap",
    "a.test.js",
    "check.sh",
    "wide.test.js",
  ]);
});
