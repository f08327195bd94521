import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cliPath } from "../support/cli.ts";
import { call, say } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { done, eventsOf, planFile, scripted, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const GOAL = "Greet through a helper";
const lead = [
  [call("glob", { pattern: "**/*.txt" }), call("read_file", { path: "old.txt" })],
  [
    call("task_create", {
      subject: "Add the helper",
      description: "Only the first worker reads this.",
      files: ["helper.txt"],
      accept: ["test -f helper.txt"],
    }),
    call("task_create", { subject: "Use it", description: "Rewrite old.txt.", files: ["*.txt", "lib/*.js"] }),
  ],
  say("Two steps."),
  [
    call("task_update", { task_id: 2, addBlockedBy: [1], accept: ["grep -q helper old.txt"] }),
    call("task_list"),
  ],
  say("Ordered them."),
];
const workers = {
  1: [call("write_file", { path: "helper.txt", content: "greet\n" }), done("The helper is named greet.")],
  2: [call("bash", { command: "echo helper $(cat helper.txt) > old.txt" }), done("Moved.")],
};

test("a goal is planned, linted once, approved and then carried out by fresh workers", async () => {
  const project = repository({ "old.txt": "lead-only text\n", "AGENTS.md": "Indent with tabs.\n" });
  const seen = [];
  const server = await scripted((request) => {
    seen.push(request);
    return (request.role === "lead" ? lead : workers[request.taskId])[request.turn];
  });
  const muster = (...args) => project.start(args, { env: server.env }).done;
  const settings = ["--verify", "test -f old.txt", "--constraints", "Keep the API", "--sandbox", "off"];

  const planned = await muster("plan", GOAL, ...settings);
  expect(planned.code, planned.text).toBe(0);
  expect(seen.map(({ role }) => role)).toEqual(Array(5).fill("lead"));
  const tools = seen[0].body.tools.map(({ name }) => name);
  expect(tools).toEqual(
    expect.arrayContaining(["task_create", "task_update", "task_list", "task_get", "grep"]),
  );
  expect(tools.filter((name) => /bash|write|edit/.test(name))).toEqual([]);
  expect(seen[1].lastText).toContain("lead-only text");
  for (const finding of ["lib/*.js matches no file", "#1 and #2 overlap", "proves the work of #2"])
    expect(seen[3].lastText).toContain(finding);
  expect(planned.stdout).toContain("lib/*.js matches no file");
  expect(planned.stdout).not.toContain("overlap");
  expect(existsSync(join(project.dir, ".tasks", "task_1.json"))).toBe(false);

  const unapproved = await muster("run", "--json");
  expect([unapproved.code, unapproved.json.pauseReason]).toEqual([3, "approval"]);
  for (const shown of ["Add the helper", "test -f helper.txt", "grep -q helper old.txt", "test -f old.txt"])
    expect(unapproved.stderr).toContain(shown);
  expect((await muster("run", "Another goal")).stderr).toMatch(/is not finished/);

  await muster("approve");
  const again = await muster("plan", GOAL);
  expect([again.code, again.stderr]).toEqual([1, expect.stringContaining("muster resume")]);
  expect(seen).toHaveLength(5);

  const run = await muster("run", GOAL, "--yes", "--json");
  expect(run.code, run.text).toBe(0);
  expect(project.git("show", `${run.json.branch}:old.txt`)).toBe("helper greet");
  expect(project.git("status", "--porcelain")).toBe("?? .tasks/");
  expect(project.git("rev-parse", "HEAD")).toBe(project.base);
  const { allText, body } = seen.find(({ taskId }) => taskId === 2);
  expect([body.stream, body.messages.length]).toEqual([true, 1]);
  for (const told of [GOAL, "Keep the API", "Indent with tabs.", "Rewrite old.txt.", "is named greet."])
    expect(allText).toContain(told);
  expect(allText).not.toMatch(/Only the first worker|lead-only text|Two steps/);
  expect(taskFile(project, 1).owner).not.toBe(taskFile(project, 2).owner);
});

test("an agent is told of a failed check, a conflict and a red verify in one conversation", async () => {
  const project = repository({ "list.txt": "start\n" });
  const told = [];
  const write = (content) => [call("write_file", { path: "list.txt", content }), done("Listed.")];
  const turns = [
    write("wrong\n"),
    write("start\nagent\n"),
    write("command\nagent\nbad\n"),
    write("command\nagent\n"),
  ];
  const server = await scripted(async ({ turn, lastText }) => {
    told[turn] = lastText;
    if (turn === 1) {
      await project.muster("add", "Meanwhile", "--run", "echo command > list.txt");
      await until(() => taskFile(project, 2).status === "completed");
    }
    return turns[turn];
  });
  const plan = planFile(project, {
    verify: "! grep -H bad list.txt",
    sandbox: "off",
    tasks: [{ subject: "List", accept: ["grep -q agent list.txt || { echo no agent listed; exit 1; }"] }],
  });
  const run = await project.start(["run", "--plan", plan, "--yes", "--json"], { env: server.env }).done;
  expect(run.code, run.text).toBe(0);
  expect(told).toHaveLength(4);
  expect(told[1]).toMatch(/^no agent listed$/m);
  expect(told[2]).toMatch(/conflict.*list\.txt/s);
  expect(told[3]).toContain("list.txt:bad");
  expect(project.git("show", `${run.json.branch}:list.txt`)).toBe("command\nagent");
  const landed = (await eventsOf(project)).filter(({ event }) => event === "task.landed");
  expect(landed.map(({ taskId, attempt }) => [taskId, attempt])).toEqual([
    [2, 1],
    [1, 3],
  ]);
});

/** Runs the CLI on a pseudo-terminal and answers its question. */
async function answering(project, args, answer) {
  const command = [process.execPath, cliPath, ...args];
  const form =
    process.platform === "darwin"
      ? ["-q", "/dev/null", ...command]
      : ["-qec", command.map((word) => `'${word}'`).join(" "), "/dev/null"];
  const child = spawn("script", form, { cwd: project.dir, env: project.env });
  onTestFinished(() => void child.kill());
  let text = "";
  child.stdout.on("data", (chunk) => {
    text += chunk;
  });
  const closed = once(child, "close");
  await until(() => text.includes("[y/N]") || child.exitCode !== null);
  child.stdin.write(answer);
  const [code] = await closed;
  return { code, text };
}

test.skipIf(lacks("script"))("on a terminal, only a yes starts the plan", async () => {
  const project = repository();
  const args = [
    "run",
    "--plan",
    planFile(project, { branch: "work", tasks: [{ subject: "A", run: "touch a" }] }),
  ];
  const no = await answering(project, args, "n\n");
  expect(no.code, no.text).toBe(3);
  expect(no.text).toMatch(/touch a.*Approve this plan\?/s);
  expect((await answering(project, args, "\x03")).code).toBe(130);
  expect(project.git("branch", "--list", "work")).toBe("");
  const yes = await answering(project, args, "y\n");
  expect(yes.code, yes.text).toBe(0);
  expect(project.git("diff", "--name-only", "main", "work")).toBe("a");
});
