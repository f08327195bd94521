import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, repository } from "../support/project.ts";

const filesOf = (project) => readdirSync(project.root, { recursive: true }).sort();

async function expectRefusal(project, args, message) {
  const before = filesOf(project);
  const { code, stdout, stderr } = await project.muster(...args);
  expect(stderr).toMatch(message);
  expect(stderr.match(/^error: /gm)).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(filesOf(project)).toEqual(before);
}

const PLAN = ["run", "--plan", "plan.yaml", "--yes"];
const GOOD = "tasks: [{subject: A, run: touch a}]";

test("a folder without a repository or a commit is refused with the remedy", async () => {
  const project = folder();
  project.write({ "plan.yaml": GOOD });
  await expectRefusal(project, PLAN, /git init/);
  project.git("init", "-q");
  await expectRefusal(project, PLAN, /no commits.*git commit/);
});

test.each([
  ["a goal without a key", ["run", "Tidy up"], /ANTHROPIC_API_KEY is not set\. Set it/],
  ["an empty goal", ["run", " "], /goal is empty/],
  ["a goal without quotes", ["run", "Tidy", "up"], /Put the goal in quotes/],
  ["a plan given as the goal", ["run", "plan.yaml"], /--plan plan\.yaml/],
  ["an empty board", ["run"], /nothing to run/],
  ["resuming no run", ["resume"], /no run yet/],
  ["an unknown flag", [...PLAN, "--job", "2"], /unknown option '--job'[\s\S]*--jobs/],
  ["a number out of range", [...PLAN, "--jobs", "0"], /--jobs cannot be 0/],
  ["a branch that exists", [...PLAN, "--branch", "main"], /main already exists/],
  ["a branch under another", [...PLAN, "--branch", "main/next"], /main/],
  ["a missing plan", ["run", "--plan", "gone.yaml"], /gone\.yaml: it does not exist/],
  ["half a report", ["output", "1", "--status", "completed"], /needs --token, --status and --summary/],
])("%s is refused, and nothing changes", async (_name, args, message) => {
  await expectRefusal(repository({ "plan.yaml": GOOD }), args, message);
});

test.each([
  ["broken YAML", "tasks:\n  - subject: 'A\n", /plan\.yaml, line \d/],
  ["a misspelt key", "tasks: [{subject: A, acept: x}]", /plan\.yaml, line 1.*Did you mean "accept"/],
  ["an unknown dependency", "tasks: [{subject: A, run: x, blockedBy: [b]}]", /has the key "b"/],
  [
    "a cycle",
    "tasks: [{key: a, subject: A, run: x, blockedBy: [b]}, {key: b, subject: B, run: x, blockedBy: [a]}]",
    /a → b → a|b → a → b/,
  ],
  [
    "a bad pattern",
    "tasks: [{subject: A, run: x, forEach: {files: '*', matching: '('}}]",
    /regular expression/,
  ],
  ["a blank command", 'tasks: [{subject: A, run: " "}]', /must not be blank/],
  ["a NUL in a command", 'tasks: [{subject: A, run: "a\\0"}]', /line 1.*NUL/],
  ["an agent's task but no key", "tasks: [{subject: Think}]", /#1 \(Think\).*ANTHROPIC_API_KEY/],
])("a plan with %s is refused, and nothing changes", async (_name, plan, message) => {
  await expectRefusal(repository({ "plan.yaml": plan }), PLAN, message);
});

test("a mistake in the config is named with its place", async () => {
  const project = repository({ "plan.yaml": GOOD, "muster.config.json": '{\n  "verfy": "true"\n}' });
  await expectRefusal(project, PLAN, /muster\.config\.json, line 2.*Did you mean "verify"/);
});

test("a board whose only task cannot be read says so, not that it is empty", async () => {
  await expectRefusal(repository({ ".tasks/task_1.json": '{"id": 1,' }), ["run"], /task_1\.json, line 1/);
});
