import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mcpClient } from "../support/mcp.ts";
import { folder, repository } from "../support/project.ts";
import { planFile, taskFile } from "../support/runs.ts";
import { projectRoot } from "../support/scratch.ts";

const byHand = (project, ...tasks) =>
  project.write(
    Object.fromEntries(
      tasks.map((task) => [`.tasks/task_${task.id}.json`, JSON.stringify({ subject: "A task", ...task })]),
    ),
  );

test("a claim takes its owner's task first, another's only by id, and one that kept a claimer's name", async () => {
  const project = folder();
  byHand(project, { id: 1, owner: "writer" }, { id: 2 }, { id: 3, owner: "reader" });
  const claim = (...args) => project.muster("claim", ...args, "--owner", "reader", "--json");
  expect((await claim()).json.task.id).toBe(3);
  const client = await mcpClient(project, "other");
  expect((await client.call("task_claim")).task.id).toBe(2);
  expect(await claim()).toMatchObject({ code: 1, stderr: expect.stringContaining("#1 to writer") });
  byHand(project, { id: 2, owner: "other", status: "pending" });
  expect((await claim()).json.task.id).toBe(2);
  expect((await claim(1)).json.task.id).toBe(1);
});

test("lists and objects that an MCP client sends as JSON text are read", async () => {
  const project = folder();
  project.write({ "a.js": "one\n" });
  const client = await mcpClient(project, "model");
  const made = await client.call("task_create", { subject: "A", files: '["a.js","[id].tsx"]' });
  expect(made.files).toEqual(["a.js", "[id].tsx"]);
  const next = { subject: "B", blockedBy: "[1]", accept: "[ -f x ]", forEach: '{"files": "*.js"}' };
  expect(await client.call("task_create", next)).toMatchObject({
    blockedBy: [1],
    accept: ["[ -f x ]"],
    forEach: { files: "*.js" },
  });
  const { token } = await client.call("task_claim");
  const evidence = [{ file: "a.js", line: 1, text: "one" }];
  const report = { status: "completed", summary: "Done", evidence: JSON.stringify(evidence) };
  await client.call("TaskOutput", { task_id: 1, token, ...report });
  expect(taskFile(project, 1)).toMatchObject({ status: "completed", output: { evidence } });
});

test("a repository does not share the board above it, and an empty .git is no repository", async () => {
  const project = folder();
  mkdirSync(join(project.root, ".git"));
  await project.muster("add", "Here");
  expect(existsSync(join(project.root, ".tasks"))).toBe(false);

  project.git("init", "-q", "inner");
  const inner = (...args) => project.start(args, { cwd: join(project.dir, "inner") }).done;
  const first = await inner("add", "Own", "--json");
  expect(first.json.id).toBe(1);
  expect(first.stderr).toContain(`${join(project.dir, ".tasks")} is outside this repository`);
  expect(await inner("list")).toMatchObject({ stdout: "[ ] #1: Own\n", stderr: "" });
});

test("a board above that holds the repository's run is used and named, but not by a clone beside it", async () => {
  const project = repository();
  const above = join(project.root, ".tasks");
  const plan = planFile(project, { tasks: [{ subject: "Touch", run: "touch a" }] });
  expect((await project.muster("run", "--plan", plan, "--yes", "--dir", above)).code).toBe(0);
  const listed = await project.muster("list");
  expect(listed.stdout).toContain("[x] #1: Touch");
  expect(listed.stderr).toContain(`Using the board ${above}`);
  project.git("clone", "-q", ".", "../clone");
  const beside = await project.start(["list", "--json"], { cwd: join(project.root, "clone") }).done;
  expect(beside.json).toEqual([]);
});

test("a worktree inside its repository's checkout keeps using that board", async () => {
  const project = repository();
  byHand(project, { id: 1 });
  project.git("worktree", "add", "-q", "trees/one");
  const { json } = await project.start(["list", "--json"], { cwd: join(project.dir, "trees/one") }).done;
  expect(json).toHaveLength(1);
});

test("an expanded fan-out's open children follow an update, which says who did not", async () => {
  const project = folder();
  const child = (id, fields) => ({ id, parent: 1, files: [`${id}.js`], run: "old", ...fields });
  byHand(
    project,
    {
      id: 1,
      run: "old",
      forEach: { files: "*.js" },
      expanded: true,
      blockedBy: [2, 3, 4, 5],
      unblockedBy: [6],
    },
    child(2),
    child(3, { run: "mine" }),
    child(4, { status: "in_progress" }),
    child(5, { status: "failed" }),
    child(6, { status: "completed" }),
  );
  const { stdout } = await project.muster("update", 1, "--run", "new");
  expect([2, 3, 4, 5, 6].map((id) => taskFile(project, id).run)).toEqual([
    "new",
    "mine",
    "new",
    "new",
    "old",
  ]);
  expect(stdout).toMatch(/follow: 2, 4, 5\..*own run: 3\..*running.*: 4\..*retry`: 5\..*completed.*: 6\./s);
});

test("a filter of the log that names nothing gets a message", async () => {
  const project = folder();
  await project.muster("add", "One");
  const [task, others, time, fine] = await Promise.all([
    project.muster("logs", "--task", 99),
    project.muster("logs", "--task", "1,99", "--owner", "bob", "--event", "task.craeted"),
    project.muster("logs", "--until", "2001-01-01", "--json"),
    project.muster("logs", "--task", 1),
  ]);
  expect(task).toMatchObject({ code: 2, stderr: expect.stringContaining("no task 99") });
  expect(others.stderr).toMatch(/no task 99.*no owner "bob".*no event "task.craeted". It has: task.created/s);
  expect(time).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("No event matches") });
  expect(fine).toMatchObject({ code: 0, stderr: "" });
});

test("init does not choose a uv that is not installed, and says so", async () => {
  const project = folder();
  project.write({ "uv.lock": "", "tests/test_a.py": "" });
  const { json, stderr } = await project.start(["init", "--json"], { env: { PATH: project.home } }).done;
  expect(json.config).toEqual({ verify: "python3 -m pytest" });
  expect(stderr).toMatch(/uses uv, which is not on the PATH.*uv run pytest/);
});

test("the manual's way to call a project's tool, in a fenced plan, hands it its flags", async () => {
  const manual = readFileSync(join(projectRoot, "docs", "plans.md"), "utf8");
  const [, command] = /`(npx [^`]*mocha[^`]*)`/.exec(manual);
  const project = repository({ "package.json": "{}", ".gitignore": "node_modules\n" });
  project.write({ "node_modules/.bin/mocha": '#!/bin/sh\necho "$@" > flags\n' });
  chmodSync(join(project.dir, "node_modules/.bin/mocha"), 0o755);
  const plan = join(project.root, "plan.md");
  writeFileSync(
    plan,
    `The plan:\n\n\`\`\`yaml\ntasks:\n  - subject:\u00a0Test\n    run: ${command}\n\`\`\`\n`,
  );
  const env = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const { code, text } = await project.start(["run", "--plan", plan, "--yes", "--branch", "work"], { env })
    .done;
  expect(code, text).toBe(0);
  expect(project.git("show", "work:flags")).toBe("--require x");
});
