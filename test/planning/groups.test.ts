import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../packages/board/src/index.ts";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { repository } from "../support/project.ts";
import { awaitFile, eventsOf, planFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const sources = { "src/a": "old\n", "src/b": "old\n", "src/c": "old\n" };
const fanOut = { subject: "Each", forEach: { files: "src/*" } };

test("a pilot goes first, and the others get its diff and lessons", async () => {
  const script = ({ turn, subject }) =>
    turn === 0
      ? call("write_file", { path: subject.replace("Each: ", ""), content: `new ${subject.at(-1)}\n` })
      : report("Done.", { lessons: ["Mind the newline"] });
  const project = await agentProject(script, [fanOut], { files: sources });
  const result = await project.run();
  expect(result.code, result.text).toBe(0);
  const order = (await project.events(/^task\.(claimed|landed)$/)).map(({ taskId }) => taskId);
  expect(order.slice(0, 2)).toEqual([2, 2]);
  for (const id of [3, 4]) {
    const brief = JSON.stringify(project.server.requests.find(({ taskId }) => taskId === id).body.messages);
    expect(brief).toContain("Lesson: Mind the newline");
    expect(brief).toContain("+new a");
  }
});

test("a failed pilot spends nothing on the others", async () => {
  const giveUp = () => call("TaskOutput", { status: "failed", summary: "It cannot be done." });
  const project = await agentProject(giveUp, [fanOut], { files: sources });
  expect((await project.run(["--attempts", 1])).code).toBe(1);
  expect(project.server.requests.map(({ taskId }) => taskId)).toEqual([2]);
});

test("an agent takes over from a codemod's edits and failure, only where it failed", async () => {
  const script = ({ turn }) =>
    turn === 0 ? call("edit_file", { path: "src/b", old_string: "half", new_string: "new" }) : report();
  const run = 'if [ "$1" = src/b ]; then echo half > "$1"; else echo new > "$1"; fi';
  const task = {
    ...fanOut,
    run,
    accept: ['grep -q new "$1" || { echo "still half"; false; }'],
    fallback: "agent",
  };
  const project = await agentProject(script, [task], { files: sources });
  const result = await project.run(["--attempts", 1]);
  expect(result.code, result.text).toBe(0);
  expect(project.server.requests.map(({ taskId }) => taskId)).toEqual([3, 3]);
  expect(JSON.stringify(project.server.requests[0].body.messages)).toMatch(/exited 1\\n\\nstill half/);
  expect(project.git("show", "result:src/b")).toBe("new");
});

test("a parent repairs its nested group, whose parts see each other and outsiders wait for", async () => {
  const script = ({ turn }) => (turn === 0 ? call("bash", { command: "cp src/b src/c" }) : report());
  const tasks = [
    { subject: "Rename", atomic: true },
    { subject: "Inner", atomic: true, parent: "t1" },
    { subject: "First half", parent: "t2", run: "echo new > src/a" },
    { subject: "Second half", parent: "t1", blockedBy: ["t3"], run: "cp src/a src/b" },
    { subject: "Outsider", blockedBy: ["t3"], run: "cp src/c seen" },
  ];
  const plan = { verify: "cmp src/a src/b && cmp src/b src/c" };
  const project = await agentProject(script, tasks, { files: sources, plan });
  const result = await project.run();
  expect(result.code, result.text).toBe(0);
  expect(project.git("log", "--format=%s", "main..result")).toBe("Outsider\nRename");
  expect(project.git("show", "result:seen")).toBe("new");
  expect([1, 2, 3, 4].map((id) => project.task(id).commit)).toEqual(
    Array(4).fill(project.git("rev-parse", "result^")),
  );
  expect(new Set(project.server.requests.map(({ taskId }) => taskId))).toEqual(new Set([1]));
});

test("a failed group lands whole once a child is added and it is retried", async () => {
  const project = repository(sources);
  const tasks = [
    { key: "all", subject: "Rename", atomic: true },
    { subject: "Half", parent: "all", run: "echo new > src/a" },
  ];
  const plan = planFile(project, { branch: "work", verify: "cmp src/a src/b", attempts: 1, tasks });
  expect((await project.muster("run", "--plan", plan, "--yes")).code).toBe(1);
  await project.muster("retry", 1);
  await project.muster("add", "Other half", "--parent", 1, "--run", "cp src/a src/b");
  const result = await project.muster("resume");
  expect(result.code, result.text).toBe(0);
  expect(project.git("log", "--format=%s", "main..work")).toBe("Rename");
  expect(project.git("show", "work:src/b")).toBe("new");
});

test("one slot serves all tasks while they wait to land, and a flaky verify is named", async () => {
  const project = repository();
  const [goAhead, flaked] = [join(project.root, "go-ahead"), join(project.root, "flaked")];
  const verify = `[ ! -e 1 ] || { ${awaitFile(goAhead)}; mkdir '${flaked}' && exit 1; true; }`;
  const tasks = [1, 2, 3, 4].map((id) => ({ subject: `Task ${id}`, run: `touch ${id}` }));
  const run = project.start([
    "run",
    "--plan",
    planFile(project, { jobs: 1, verify, tasks }),
    "--yes",
    "--json",
  ]);
  const board = new Board(join(project.dir, ".tasks"));
  await until(() =>
    board.events().events.some(({ event, taskId }) => event === "task.output" && taskId === 4),
  );
  project.write({ "../go-ahead": "" });
  const { code, json } = await run.done;
  expect(code).toBe(0);
  expect(json.warnings).toEqual([expect.stringMatching(/flaky/)]);
  const events = await eventsOf(project);
  expect(events.filter(({ event }) => event === "task.claimed")).toHaveLength(4);
  expect(events.findLast(({ event }) => event === "queue.verifying").tasks).toEqual([2, 3, 4]);
});

test("priority, then the longest path, sets the order, and a dry run foretells it", async () => {
  const project = repository(sources);
  const tasks = [
    { subject: "Short", run: "true", estimate: 1 },
    { key: "head", subject: "Head", run: "true", estimate: 1 },
    { ...fanOut, blockedBy: ["head"], run: "true", estimate: 4 },
    { subject: "Urgent", run: "true", estimate: 1, priority: 0 },
  ];
  const plan = planFile(project, { jobs: 1, tasks });
  const { forecast } = (await project.muster("run", "--plan", plan, "--dry-run", "--json")).json;
  expect(forecast).toMatchObject({ tasks: 6, criticalPath: [2, 3], speedUp: 3, speedUpAtJobs: 1 });
  expect(project.git("status", "--porcelain", "--ignored")).toBe("");
  await project.muster("run", "--plan", plan, "--yes");
  const claims = (await eventsOf(project)).filter(({ event }) => event === "task.claimed");
  // Of the three tasks that are ready at first, the order by id would be 1, 2, 4.
  expect(claims.map(({ taskId }) => taskId).filter((id) => [1, 2, 4].includes(id))).toEqual([4, 2, 1]);
});

test("checks take turns under --check-jobs, and overlapping tasks never run together", async () => {
  const project = repository(sources);
  const alone = (name) => `mkdir '${project.root}/${name}' && sleep 0.1 && rmdir '${project.root}/${name}'`;
  const tasks = [
    ...["src/*", "src/a", "src"].map((glob) => ({ subject: glob, files: [glob], run: alone("files") })),
    ...[1, 2, 3].map((id) => ({ subject: `Checked ${id}`, run: "true", accept: [alone("check")] })),
  ];
  const plan = planFile(project, { jobs: 6, checkJobs: 1, attempts: 1, tasks });
  const result = await project.muster("run", "--plan", plan, "--yes");
  expect(result.code, result.text).toBe(0);
});

test("a chain 10,000 deep is planned, and a plan past the limit is refused", async () => {
  const project = repository();
  const chain = (length) =>
    Array.from({ length }, (_, i) => ({
      key: i,
      subject: "Step",
      run: "true",
      blockedBy: i > 0 ? [i - 1] : [],
    }));
  const dryRun = (tasks) =>
    project.muster("run", "--plan", planFile(project, { tasks }), "--dry-run", "--json");
  expect((await dryRun(chain(10_000))).json.forecast.criticalPath).toHaveLength(10_000);
  const refused = await dryRun(Array(100_001).fill({ subject: "Step" }));
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/at most 100,?000 tasks/)]);
});
