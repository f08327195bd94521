import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { cliPath } from "../support/cli.ts";
import { create, done, scripted, update } from "../support/lead-project.ts";
import { call } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { until } from "../support/scratch.ts";

const chat = (p, ...lines) => p.start(["chat"], { input: `${lines.join("\n")}\n` }).done;

test("a piped chat edits a board with no repository, shows its calls, and continues after a restart", async () => {
  const p = await scripted(
    {
      lead: [
        [create("First"), create("Second", { blockedBy: [1] }), create("Third", { blockedBy: [2] })],
        "Created three.",
        update(1, { status: "completed" }),
        "Noted.",
        call("show_graph"),
        "There it is.",
        call("start_run"),
        "It needs git.",
      ],
    },
    { git: false },
  );
  const first = await chat(p, "create three tasks that depend on each other in order", "task 1 is done");
  expect(first.code, first.text).toBe(0);
  expect(first.stdout).toMatch(/\[task_create\] Third\nCreated three\.\n\[task_update\].*\nNoted\./);
  expect([1, 2, 3].map(p.task)).toMatchObject([
    { status: "completed" },
    { blockedBy: [] },
    { blockedBy: [2] },
  ]);

  const second = await chat(p, "show the graph", "run it");
  expect(second.code, second.text).toBe(0);
  expect(second.stdout).toMatch(/\[x\] #1: First[\s\S]*\[ \] #3: Third/);
  expect(p.heard.lead).toMatch(/task 1 is done.*git repository/);
});

const usesUtilLinux = process.platform === "linux";

test.skipIf(lacks("script") || !usesUtilLinux)(
  "a chat on a terminal starts the run only once the user approves",
  async () => {
    const p = await scripted({
      lead: [
        [create("A", { run: "touch a" }), call("start_run")],
        "Not started.",
        call("start_run"),
        "It is finished.",
      ],
    });
    const env = { ...p.env, ...p.server.env, NODE: process.execPath, CLI: cliPath };
    const child = spawn("script", ["-qec", 'exec "$NODE" "$CLI" chat', "/dev/null"], { cwd: p.dir, env });
    onTestFinished(() => void child.kill());
    const closed = once(child, "close");
    let screen = "";
    child.stdout.on("data", (text) => {
      screen += text;
    });
    const type = async (after, line) => {
      await until(() => screen.includes(after), after);
      screen = "";
      child.stdin.write(`${line}\n`);
    };
    // The second line comes before the question, so it is the next message and no answer.
    await type("> ", "make a, and run it\nyes");
    await type("Start this run?", "n");
    await until(() => screen.includes("Not started."));
    expect(p.git("branch", "--list", "muster/*")).toBe("");
    await type("Start this run?", "y");
    await type("It is finished.", "exit");
    expect((await closed)[0]).toBe(0);
    expect(p.git("show", "--format=", "--name-only", p.task(1).commit)).toBe("a");
  },
);

const clobbers = "echo lost > src.txt; git branch stray; test -f src.txt";
const completes = [create("Check", { accept: [clobbers] }), update(1, { status: "completed" })];

test("with no sandbox, a model's check runs in the checkout only if the user agrees or gives it", async () => {
  const p = await scripted({ lead: [completes, "Refused."] }, { files: { "src.txt": "mine" } });
  expect((await chat(p, "add it and finish it", "n")).stdout).toContain(`- ${clobbers}\nRun them?`);
  const refused = await p.muster("update", 1, "--status", "completed");
  expect([refused.code, p.read("src.txt")]).toEqual([1, "mine"]);
  expect(refused.stderr).toContain("muster update 1 --accept");
  await p.muster("update", 1, "--status", "completed", "--accept", clobbers);
  expect([p.task(1).status, p.read("src.txt")]).toEqual(["completed", "lost\n"]);

  const spent = await p.start(["chat", "--budget", "0.0001"], { input: "more\n" }).done;
  expect([spent.code, spent.text]).toEqual([3, expect.stringContaining("muster chat --budget")]);
});

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "in the sandbox, a model's check cannot change the checkout, and no copy of a denied file can be read",
  async () => {
    const look = [call("read_file", { path: ".env" }), call("grep", { pattern: "=", path: "conf" })];
    const cat = call("bash", { command: "cat .env conf/* ../*/.env; echo made > made" });
    const p = await scripted(
      { lead: [[...completes, ...look], "Done."], 2: [[...look, cat], done()] },
      {
        files: { "src.txt": "mine", ".gitignore": ".env\n", "conf/key": "A=hunter2", "conf/open": "B=plain" },
        config: { sandbox: "require", denyRead: [".env", "conf/key"] },
      },
    );
    p.write({ ".env": "DB=hunter2" });
    await chat(p, "add it and finish it");
    expect([p.task(1).status, p.read("src.txt"), p.git("branch")]).toEqual(["completed", "mine", "* main"]);
    const run = await p.muster(...p.planFile({ tasks: [{ subject: "Look" }] }));
    expect(run.code, run.text).toBe(0);
    for (const heard of [p.heard.lead, p.heard[2]]) {
      expect(heard).toContain("B=plain");
      expect(heard).not.toContain("hunter2");
    }
  },
);
