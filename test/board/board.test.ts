import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folder, repository } from "../support/project.ts";
import { until } from "../support/scratch.ts";

const taskFiles = (tasks) =>
  Object.fromEntries(
    tasks.map((task, at) => [
      `.tasks/task_${at + 1}.json`,
      JSON.stringify({ id: at + 1, subject: "t", ...task }),
    ]),
  );
const ids = (result) => result.json.map(({ id }) => id);

test("a task goes from added to claimed to completed, and its dependent becomes ready", async () => {
  const { muster, start, dir, git } = repository({ "sub/a.txt": "" });
  await start(["add", "Client", "--files", "a", "--files", "b"], { cwd: join(dir, "sub") }).done;
  const added = await muster("--json", "add", "Callers", "--blocked-by", "#1", "--accept", "true");
  expect(added.json).toMatchObject({ id: 2, status: "pending", owner: "", blockedBy: [1], accept: ["true"] });

  const { task, token } = (await muster("claim", "--owner", "alice", "--json")).json;
  expect(task).toMatchObject({ id: 1, owner: "alice", files: ["a", "b"], blocks: [2] });
  expect((await muster("list")).stdout).toBe("[>] #1: Client @alice\n[ ] #2: Callers (blocked by: 1)\n");
  expect(await muster("claim", "--owner", "bob", "--json")).toMatchObject({ code: 1, stdout: "" });
  expect((await muster("heartbeat", 1, "--token", token, "--json")).json.id).toBe(1);
  expect((await muster("release", 1, "--token", token, "--json")).json).toMatchObject({ owner: "" });
  expect(await muster("heartbeat", 1, "--token", token)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is lost"),
  });

  await start(["update", "#1", "--status", "In Progress"], { env: { USER: "carol" } }).done;
  expect((await muster("update", 1, "--status", "done")).stderr).toContain("claimed by carol");
  const done = await start(["update", 1, "--status", "done"], { env: { USER: "carol" } }).done;
  expect(done.stdout).toBe("Updated [x] #1: Client @carol\n");
  expect(ids(await muster("ready", "--json"))).toEqual([2]);
  expect((await muster("delete", 2, "--json")).json.subject).toBe("Callers");
  expect(git("status", "--porcelain", "-uall")).toBe("?? .tasks/.highwatermark\n?? .tasks/task_1.json");
});

test.each([
  [["add", "x", "--blocked-by", "9"], "There is no task #9"],
  [["add", "x", "--priority", "7"], "from 0 to 4"],
  [["get", "one"], '"one" is not a task id'],
  [["update", "1"], "Nothing to change"],
  [["list", "--status", "soon"], "Use one of pending"],
  [["list", "--bogus"], "unknown option"],
  [["logs", "--since", "noon"], "is not a time"],
])("%j gets one message and exit 2, and creates nothing", async (args, message) => {
  const { muster, dir } = folder();
  const { code, stdout, stderr } = await muster(...args, "--json");
  expect([code, stdout, fs.readdirSync(dir)]).toEqual([2, "", []]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("--dir works before or after the command and outranks MUSTER_DIR", async () => {
  const { muster, start, dir } = folder();
  await muster("--dir", "a", "add", "first", "--description", "--json");
  await start(["add", "second", "--dir", "a"], { env: { MUSTER_DIR: "b" } }).done;
  const { json } = await start(["list", "--json"], { env: { MUSTER_DIR: "a" } }).done;
  expect(json).toMatchObject([{ description: "--json" }, { subject: "second" }]);
  expect(fs.readdirSync(dir)).toEqual(["a"]);
});

test("blocked names the root cause of each wait", async () => {
  const { muster, write } = folder();
  const waits = [[1], [2], [99], [6], [5]].map((blockedBy) => ({ blockedBy }));
  write(taskFiles([{ status: "failed", failure: "tests fail" }, ...waits]));
  const { stdout } = await muster("blocked");
  expect(stdout).toContain("#3: t (blocked by: 2)\n    cause: #1 failed: tests fail\n");
  expect(stdout).toContain("cause: #99 does not exist");
  expect(stdout).toContain("5 → 6 → 5");
});

test("get shows the checklist, output and failure, and no view passes on control characters", async () => {
  const { muster, write } = folder();
  const output = { status: "failed", summary: "stuck\u001b[2J", warnings: "slow" };
  const checklist = [{ text: "read", done: true }, { text: "edit" }];
  write(taskFiles([{ subject: "a\n[x] #9: b\u001b[2J", failure: "no luck", checklist, output }]));
  await muster("update", 1, "--priority", 0);
  const views = await Promise.all([["get", 1], ["list"], ["graph"], ["logs"]].map((args) => muster(...args)));
  expect(views[0].stdout).toMatch(/Failure: +no luck.*\[x\] read\n +\[ \] edit.*stuck.*Warning: +slow/s);
  for (const { stdout } of views) {
    expect(stdout).toContain("a [x] #9: b\\x1b[2J");
    expect(stdout).not.toContain("\u001b");
  }
});

test("a corrupt file is named and kept, its dependents stay blocked, and the rest works", async () => {
  const { muster, write, dir } = folder();
  const broken = '{\n<<<<<<< HEAD\n"id": 1\n=======\n>>>>>>> other\n}';
  write({ ...taskFiles([{}, { blockedBy: [1] }, {}]), ".tasks/task_1.json": broken });
  const ready = await muster("ready", "--json");
  expect(ids(ready)).toEqual([3]);
  expect(ready.stderr).toContain("task_1.json, line 2, column 1: git merge markers");
  expect((await muster("delete", 1)).code).toBe(2);
  expect((await muster("claim", 2, "--owner", "a")).stderr).toContain("blocked by 1");
  expect((await muster("update", 3, "--status", "completed")).code).toBe(0);
  expect(fs.readFileSync(join(dir, ".tasks/task_1.json"), "utf8")).toBe(broken);
});

test("logs filters, and follows what other processes do", async () => {
  const { muster, start } = folder();
  const follower = start(["logs", "--follow", "--owner", "alice"]);
  await muster("add", "one");
  await muster("add", "two");
  await muster("claim", 2, "--owner", "alice");
  await until(() => follower.seen.stdout.endsWith("\n"));
  expect(follower.seen.stdout).toMatch(/^\d\d:\d\d:\d\d task.claimed +#2 two @alice\n$/);

  const events = async (...args) =>
    (await muster("logs", "--json", ...args)).stdout.match(/(?<="event":")[^"]+/g);
  expect(await events("--task", "#2", "--event", "task", "--since", "1h")).toEqual([
    "task.created",
    "task.claimed",
  ]);
  expect(await events("--event", "task.claimed")).toEqual(["task.claimed"]);
  expect(await events("--until", "2001-01-01", "--follow")).toBeNull();
});

test("large piped output is whole, and a reader that leaves early causes no error", async () => {
  const { muster, start, write } = folder();
  write(taskFiles(Array.from({ length: 200 }, () => ({ description: "x".repeat(10_000) }))));
  expect((await muster("list", "--json")).json).toHaveLength(200);
  const { child, done } = start(["list", "--json"]);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 0, stderr: "" });
});

test("reading a board loads no heavy dependency", async () => {
  const { start, write, root } = folder();
  write(taskFiles([{}]));
  const coverage = join(root, "coverage");
  expect(ids(await start(["ready", "--json"], { env: { NODE_V8_COVERAGE: coverage } }).done)).toEqual([1]);
  const [report] = fs.readdirSync(coverage);
  const code = JSON.parse(fs.readFileSync(join(coverage, report), "utf8"))
    .result.filter(({ url }) => url.startsWith("file:"))
    .map(({ url }) => fs.readFileSync(fileURLToPath(url), "utf8"));
  const bundled = new Set(code.join("\n").match(/(?<=^\/\/ .*node_modules\/\.pnpm\/)@?[^@]+/gm));
  expect([...bundled].sort()).toEqual(["commander", "jsonc-parser"]);
});
