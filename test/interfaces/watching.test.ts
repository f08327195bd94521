import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { create, held, scripted } from "../support/lead-project.ts";
import { call, say } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { until } from "../support/scratch.ts";
import { inTerminal } from "../support/terminal.ts";

const HOSTILE = "\x1b]0;owned\x07\x1b[2J";
const waitFor = (project, name) => `until [ -e '${project.root}/${name}' ]; do sleep 0.1; done`;
const plan = (project, tasks) =>
  project.write({
    "../plan.json": JSON.stringify({
      goal: "Tidy up",
      tasks: tasks.map((task, i) => ({ key: `t${i + 1}`, ...task })),
    }),
  });
const RUN = ["run", "--plan", "../plan.json"];
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

test.skipIf(lacks("tmux"))(
  "the live view follows approval, shows owners, failures and the queue, survives a resize and leaves only its news",
  async () => {
    const project = repository();
    plan(project, [
      { subject: "迁移调用方".repeat(12), run: `${waitFor(project, "work")}; echo a > a` },
      { subject: `Odd ${HOSTILE} title`, run: "echo b > b", accept: [waitFor(project, "work")] },
      { subject: "Queued", run: "echo c > c" },
      { subject: "Doomed", run: "printf '\\033]0;owned\\007'; exit 7" },
      { subject: "Quick", run: "true" },
    ]);
    const verify = `[ ! -e c ] || ${waitFor(project, "work")}`;
    const run = inTerminal(project, [...RUN, "--jobs", 5, "--attempts", 1, "--verify", verify], { rows: 40 });
    expect((await run.shows(/Approve this plan\? \[y\/N\]/)).trimEnd()).toMatch(/\[y\/N\]$/);
    expect(run.echoes()).toBe(true);
    run.press("y", "Enter");

    const frame = [
      /^── Tidy up ─+$/m,
      /^ {2}worker-\d-\w+ +\d:\d\d {2}#1 迁移调用方.*…$/m,
      /^ {2}worker-\d-\w+ +\d:\d\d {2}#2 Odd \\x1b.* checking: until/m,
      /^Failed #4 Doomed: /m,
      /^Merge queue verifying #3$/m,
      /^2 working · 1 landing · 1 failed$/m,
      /^━+─+┈+ 1\/5 done · \d:\d\d · ~\d+ s left$/m,
    ];
    await run.shows(...frame);
    const watch = inTerminal(project, ["status", "--watch"], { env: { NO_COLOR: "1" } });
    await watch.shows(...frame);
    expect(watch.raw()).not.toMatch(/\[[\d;]*m/);
    expect(run.raw()).toContain("\x1b[32m━");

    expect(run.echoes()).toBe(false);
    run.press("stray", "Enter");
    run.resize(50, 40);
    await run.shows(/^── Tidy up ─{38}$/m, /1\/5 done/);
    expect(count(run.history(), /── Tidy up/g)).toBe(1);
    run.resize(120, 40);
    await run.shows(/^── Tidy up ─{108}$/m);

    project.write({ "../work": "" });
    expect([await run.exitCode(), await watch.exitCode()]).toEqual([1, 0]);
    for (const terminal of [run, watch]) {
      const history = terminal.history();
      expect(count(history, /task\.landed/g)).toBe(3);
      expect(history).toMatch(/failed\. 4 of 5 tasks completed/);
      expect(history).not.toMatch(/──|Merge queue|┈/);
      expect(terminal.raw()).not.toMatch(/\p{Cc}\]0;owned|\p{Cc}\[2J/u);
    }
    expect(count(run.history(), /task\.claimed/g)).toBe(5);
    expect(run.history()).toContain("[y/N] y");
  },
);

test.skipIf(lacks("tmux"))(
  "with --json the view is on standard error, shows an agent's step and the cost, and gives way to Ctrl-C",
  async () => {
    const project = await agentProject(
      ({ turn }) => (turn === 0 ? call("bash", { command: "sleep 600" }) : report()),
      [{ subject: "Think" }],
    );
    const run = inTerminal(project, [...project.runArgs, "--budget", 5, "--json"], {
      env: project.server.env,
      redirect: "> ../result.json",
    });
    await run.shows(
      /agent-1-\w+ .* #1 Think +bash sleep 600$/m,
      /0\/1 done · \d:\d\d · \$0\.\d{4} of \$5\.00/,
    );
    run.press("C-c");
    expect(await run.exitCode()).toBe(130);
    expect(run.history()).toContain("Stopping.");
    expect(run.history()).not.toMatch(/──|0\/1 done|task\.released/);
    expect(run.cursorShown()).toBe(true);
    expect(JSON.parse(readFileSync(join(project.root, "result.json"), "utf8")).status).toBe("interrupted");

    const { stdout } = await project.muster("logs", "--task", 1, "--conversation");
    expect(stdout).toMatch(/^Muster\n {2}# Your task: #1 Think.*^Call bash\n.*sleep 600/ms);
    const lead = await project.muster("logs", "--conversation", "lead");
    expect(lead).toMatchObject({ code: 1, stderr: expect.stringContaining("no conversation") });
  },
);

test.skipIf(lacks("tmux"))("in CI a terminal gets plain lines, one for each step of a task", async () => {
  const project = repository();
  plan(project, [
    { subject: "First", run: "echo a > a", accept: ["true"] },
    { subject: "Second", run: "true", blockedBy: ["t1"] },
  ]);
  const run = inTerminal(project, [...RUN, "--yes", "--verify", "true"], { env: { CI: "true" } });
  expect(await run.exitCode()).toBe(0);
  expect(run.raw()).not.toContain("\x1b");
  expect(run.raw().match(/task\.\w+ +#\d/g)).toEqual([
    "task.claimed   #1",
    "task.output    #1",
    "task.landed    #1",
    "task.completed #1",
    "task.unblocked #2",
    "task.claimed   #2",
    "task.output    #2",
    "task.completed #2",
  ]);
});

test.skipIf(lacks("tmux"))("a yes typed while the lead plans does not approve the unseen plan", async () => {
  const planned = held(say("Planned."));
  const project = await scripted({
    lead: [create("Work", { run: "touch work", accept: ["test -f work"], files: ["work"] }), planned.reply],
  });
  const run = inTerminal(project, ["run", "Tidy up"], { env: project.server.env });
  await until(() => planned.reached);
  run.press("y", "Enter", "y");
  await run.shows(/Planning/);
  planned.release();
  await run.shows(/\[y\/N\]/);
  run.press("Enter");
  expect(await run.exitCode()).toBe(3);
  expect(count(run.history(), /task\.claimed|── Tidy up/g)).toBe(0);
});
