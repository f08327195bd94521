import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { awaitFile, eventsOf, planFile, scripted, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

test("a chain and a new task pass a slow task, in view of another terminal", async () => {
  const project = repository();
  const goAhead = join(project.root, "go-ahead");
  const plan = planFile(project, {
    branch: "work",
    tasks: [
      { subject: "Slow", run: `${awaitFile(goAhead)}; touch slow` },
      { key: "a", subject: "First", run: 'echo "$MUSTER_TASK_ID $MUSTER_OWNER $MUSTER_ATTEMPT" > a' },
      { subject: "Second", blockedBy: ["a"], run: "cp a b" },
      { subject: "Idle", run: "true" },
    ],
  });
  const follow = project.start(["logs", "--follow"]);
  const run = project.start(["run", "--plan", plan, "--yes", "--jobs", 2]);
  await until(() => /task\.completed +#3/.test(follow.seen.stdout));
  await project.muster("add", "Late", "--blocked-by", 3, "--run", "cp b c");
  await until(() => /task\.(landed|completed) +#5/.test(run.seen.stdout));
  expect((await project.muster("status")).stdout).toMatch(/running.*Working:\s+#1 Slow @worker/s);
  const waiter = project.start(["output", 1, "--wait", "--json"]);
  project.write({ "../go-ahead": "" });

  const { code, stdout } = await run.done;
  expect(code, stdout).toBe(0);
  expect(stdout).toMatch(/5 of 5.*unverified.*Branch: work\n.*git merge work/s);
  expect(stdout.match(/task\.\w+(?= +#3 )/g)).toEqual(
    ["unblocked", "claimed", "output", "landed", "completed"].map((step) => `task.${step}`),
  );
  expect((await waiter.done).json.status).toBe("completed");
  expect(project.git("show", "work:c")).toBe(`2 ${taskFile(project, 2).owner} 1`);
  expect(taskFile(project, 4)).not.toHaveProperty("commit");

  const events = await eventsOf(project);
  const second = events.filter(({ taskId, event }) => taskId === 3 && !/created|updated/.test(event));
  expect(second.map(({ event }) => event.slice(5))).toEqual([
    "unblocked",
    "claimed",
    "output",
    "landed",
    "completed",
  ]);
  expect(second[0].by).toBe(2);
  expect(second.slice(1).map(({ owner }) => owner)).toEqual(Array(4).fill(taskFile(project, 3).owner));
  let [working, most] = [0, 0];
  for (const { event } of events) {
    working += { "task.claimed": 1, "task.output": -1 }[event] ?? 0;
    most = Math.max(most, working);
  }
  expect(most).toBe(2);
});

test("a failing task gets three informed tries, and holds back only its dependents", async () => {
  const project = repository();
  const tries = join(project.root, "tries");
  const plan = planFile(project, {
    branch: "work",
    tasks: [
      {
        key: "bad",
        subject: "Doomed",
        run: `echo "$MUSTER_ATTEMPT $MUSTER_LAST_FAILURE" >> ${tries}; exit 7`,
      },
      { subject: "Dependent", blockedBy: ["bad"], run: "touch never" },
      { subject: "Second time lucky", run: "echo $MUSTER_ATTEMPT > lucky", accept: ["grep -q 2 lucky"] },
    ],
  });
  const { code, stdout } = await project.muster("run", "--plan", plan, "--yes");
  expect(code).toBe(1);
  expect(stdout).toMatch(/Failed:\s+#1 Doomed.*Skipped:\s+#2 Dependent/s);
  expect(readFileSync(tries, "utf8")).toMatch(/^1 \n2 the command .* 7\n3 the command .* 7\n$/);
  expect(project.git("diff", "--name-only", "main", "work")).toBe("lucky");
  expect((await project.muster("resume")).code).toBe(1);
});

test("twelve commands that all append to one file all land, once each, on one attempt", async () => {
  const project = repository({ list: "" });
  const ids = Array.from({ length: 12 }, (_, i) => i + 1);
  const tasks = ids.map((id) => ({ subject: `Append ${id}`, run: `echo ${id} >> list` }));
  const plan = planFile(project, { branch: "work", jobs: 12, attempts: 1, verify: "test -f list", tasks });
  const run = await project.muster("run", "--plan", plan, "--yes");
  expect(run.code, run.text).toBe(0);
  expect(run.stdout).toContain("task.conflict");
  const lines = project.git("show", "work:list").split("\n").map(Number);
  expect(lines.sort((a, b) => a - b)).toEqual(ids);
});

test("of two changes that pass alone and fail together, only one lands", async () => {
  const project = repository();
  const meet = (own, other) =>
    `touch ${project.root}/${own} ${own}; ${awaitFile(`${project.root}/${other}`)}`;
  const tasks = [
    { subject: "A", run: meet("a", "b") },
    { subject: "B", run: meet("b", "a") },
  ];
  const plan = planFile(project, { branch: "work", attempts: 1, verify: "! ls a b", tasks });
  const run = await project.muster("run", "--plan", plan, "--yes");
  expect([run.code, run.stdout]).toEqual([1, expect.stringContaining("on the merged tree")]);
  expect(project.git("diff", "--name-only", "main", "work")).toMatch(/^[ab]$/);
});

test("worktrees get ignored files and the setup's, and neither lands", async () => {
  const project = repository({ ".gitignore": "node_modules\nbuilt\n", "src/keep": "" });
  project.write({ "node_modules/dep/index.js": "dep\n" });
  const tasks = [{ subject: "A", run: "cat node_modules/dep/index.js built > out" }];
  const args = ["run", "--plan", planFile(project, { branch: "work", tasks }), "--yes"];
  const flags = ["--setup", "echo setup > built", "--verify", "test -f built -a -d node_modules/dep"];
  const run = await project.start([...args, ...flags], { cwd: join(project.dir, "src") }).done;
  expect(run.code, run.text).toBe(0);
  expect(project.git("diff", "--name-only", "main", "work")).toBe("out");
  expect(project.git("show", "work:out")).toBe("dep\nsetup");
  expect(existsSync(join(project.dir, "built"))).toBe(false);
});

test("a detected test command that fails on the base stops the run before any request", async () => {
  const project = repository({
    "package.json": JSON.stringify({ scripts: { test: "echo already broken; exit 1" } }),
    "package-lock.json": "{}",
  });
  const server = await scripted(() => undefined);
  const env = { ...server.env, npm_config_update_notifier: "false" };
  const run = await project.start(["run", "Tidy up", "--yes", "--sandbox", "off"], { env }).done;
  expect(run.code).toBe(1);
  expect(run.stderr).toMatch(/fails before any change.*npm test.*already broken.*--setup 'npm ci'/s);
  expect(server.requests).toEqual([]);
  expect(project.git("branch", "--format=%(refname:short)")).toBe("main");
  expect((await project.muster("status")).text).toMatch(/No run yet/);
});

test("flags outrank the plan, which outranks the config, and a blank verify is no verify", async () => {
  const config = { verify: "echo config", setup: "echo config", jobs: 7 };
  const project = repository({ "muster.config.json": JSON.stringify(config) });
  const plan = planFile(project, {
    verify: "echo plan",
    setup: "echo plan",
    tasks: [{ subject: "A", run: "x" }],
  });
  const preview = async (verify) =>
    (await project.muster("run", "--plan", plan, "--dry-run", "--json", "--verify", verify)).json;
  expect(await preview("echo flag")).toMatchObject({
    verify: "echo flag",
    setup: "echo plan",
    forecast: { jobs: 7 },
  });
  expect((await preview(" ")).warnings).toContainEqual(expect.stringContaining("unverified"));
  expect(existsSync(join(project.dir, ".tasks"))).toBe(false);
});
