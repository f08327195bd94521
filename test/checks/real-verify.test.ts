import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { awaitFile, planFile, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const run = (project, plan, env = {}) =>
  project.start(["run", "--plan", planFile(project, plan), "--yes", "--branch", "result", "--json"], { env })
    .done;

test("commands that run together have different slots, also the portable way", async () => {
  const project = repository();
  const held = join(project.root, "slot");
  const command = `mkdir ${held}$MUSTER_SLOT && { ${[0, 1, 2].map((slot) => awaitFile(held + slot)).join("; ")}; }`;
  const tasks = ["a", "b", "c"].map((key) => ({ key, subject: key, run: `${command} && touch ${key}` }));
  const { json } = await run(project, { attempts: 1, tasks }, { MUSTER_PORTABLE: "1" });
  expect([json.status, project.git("diff", "--name-only", "main", "result")]).toEqual([
    "completed",
    "a\nb\nc",
  ]);
});

test("serial commands never overlap, whoever starts them, and waiting uses up no time limit", async () => {
  // No test lasts this long, and no other timer is near it.
  const timeout = 577;
  const db =
    'mkdir "$SHARED/busy" || echo overlap >> "$SHARED/log"; touch "$SHARED/$1"; until [ $1 != holder ] || [ -e "$SHARED/go" ]; do sleep 0.05; done; echo $1 >> "$SHARED/log"; rmdir "$SHARED/busy"';
  const script = ({ turn }) =>
    turn === 0 ? call("bash", { command: "touch made && cd . && sh ./db.sh agent", timeout }) : report();
  const tasks = [
    { subject: "Hold", run: "sh db.sh holder" },
    { subject: "Await the holder", run: 'until [ -e "$SHARED/holder" ]; do sleep 0.05; done' },
    { subject: "Agent", blockedBy: ["t2"], timeout },
    {
      subject: "Command",
      blockedBy: ["t2"],
      timeout,
      run: "sh db.sh command",
      accept: ["sh db.sh accept"],
    },
  ];
  const plan = { attempts: 1, serial: ["db.sh"], verify: "sh db.sh verify" };
  const project = await agentProject(script, tasks, { files: { "db.sh": db }, plan });
  const file = join(project.root, "clock");
  const hook = pathToFileURL(join(import.meta.dirname, "..", "support", "watched-clock.mjs"));
  hook.search = String(new URLSearchParams({ file, seconds: String(timeout) }));
  project.write({ "../clock": "" });
  const { done } = project.start(project.runArgs, { SHARED: project.root }, ["--import", hook.href]);
  // The command's limit starts once, and the agent's before and after its request. Then none may be running.
  await until(() => {
    const marks = readFileSync(file, "utf8");
    const starts = marks.replaceAll("-", "").length;
    return starts >= 3 && marks.length === 2 * starts;
  }, "every time limit to stand still while the holder has its turn");
  project.write({ "../go": "" });
  const { json, stderr } = await done;
  expect(json.status).toBe("completed");
  const log = readFileSync(join(project.root, "log"), "utf8").trim().split("\n");
  expect(log.sort()).toEqual(["accept", "agent", "command", "holder", "verify", "verify"]);
  expect(stderr).toContain("muster doctor --gate");
});

test("a changed manifest is installed for the agent's next command, for the queue and for later tasks", async () => {
  const steps = [
    call("write_file", { path: "requirements.txt", content: "two\n" }),
    call("bash", { command: "echo installed $(cat deps/list)" }),
    report(),
  ];
  const tasks = [{ subject: "Upgrade" }, { subject: "Use", blockedBy: ["t1"], run: "cp deps/list used" }];
  const files = { "requirements.txt": "one\n", "uv.lock": "one\n", ".gitignore": "deps\n" };
  const plan = {
    setup: "mkdir -p deps && cp requirements.txt deps/list && cp requirements.txt uv.lock",
    verify: "cmp requirements.txt deps/list",
    attempts: 1,
  };
  const project = await agentProject(({ turn }) => steps[turn], tasks, { files, plan });
  expect((await project.run()).json.status).toBe("completed");
  expect(JSON.stringify(project.server.requests.at(-1).body)).toContain("installed two");
  expect(project.git("show", "result:used", "result:uv.lock")).toBe("two\ntwo");
});

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "a confined setup may write its cache, and an agent may not",
  async () => {
    const steps = [call("bash", { command: "touch made ~/store/agent" }), report()];
    const config = { sandbox: "require", setup: "touch ~/store/setup", setupWrite: ["~/store"] };
    const project = await agentProject(({ turn }) => steps[turn], [{ subject: "Work" }], { config });
    mkdirSync(join(project.home, "store"));
    expect((await project.run()).json.status).toBe("completed");
    expect(readdirSync(join(project.home, "store"))).toEqual(["setup"]);
  },
);

test.skipIf(lacks("python3"))(
  "an editable install and a workspace link lead to the worktree's code",
  async () => {
    const project = repository({ "src/app.py": "", "lib/index.js": "", ".gitignore": "node_modules\n" });
    const venv = join(project.root, "venv");
    execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
    project.write({
      [`../venv/lib/${readdirSync(join(venv, "lib"))[0]}/site-packages/app.pth`]: `${project.dir}/src\n`,
    });
    mkdirSync(join(project.dir, "node_modules"));
    symlinkSync(join(project.dir, "lib"), join(project.dir, "node_modules/lib"));
    const tasks = [
      { key: "py", subject: "Break Python", run: "echo 'exit(7)' > src/app.py" },
      { key: "js", subject: "Break JavaScript", run: "echo 'process.exit(8)' > lib/index.js" },
    ];
    const verify = `python3 -Bc 'import app' && node -e 'require("lib")'`;
    await run(
      project,
      { verify, attempts: 1, jobs: 1, tasks },
      { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${project.env.PATH}` },
    );
    expect([1, 2].map((id) => taskFile(project, id).failure)).toEqual([
      expect.stringContaining("exited 7"),
      expect.stringContaining("exited 8"),
    ]);
  },
);

test("doctor --gate warns of a verify that tests the checkout, and is offered until verify has passed it", async () => {
  const project = repository({ "src/a.js": "", "other/b.js": "" });
  const plan = (verify) =>
    planFile(project, { verify, tasks: [{ key: "a", subject: "Edit", files: ["src/**"] }] });
  const tried = async (verify) => {
    const { json } = await project.muster("doctor", "--gate", "--plan", plan(verify), "--json");
    return json.findings
      .filter(({ check }) => check === "gate")
      .map(({ level, message }) => [level, message]);
  };
  const isOffered = async () =>
    (await project.muster("run", "--plan", plan("node src/a.js"), "--dry-run")).text.includes(
      "doctor --gate",
    );
  // The syntax check sees the worktree, and must not hide that the test does not.
  expect(await tried(`node --check src/a.js && node ${project.dir}/src/a.js`)).toEqual([
    ["warning", "verify still passes when src/a.js is broken."],
  ]);
  expect(await isOffered()).toBe(true);
  expect(await tried("node src/a.js")).toEqual([
    ["ok", "verify fails when src/a.js is broken, as it should."],
  ]);
  expect(await isOffered()).toBe(false);
  expect([project.git("diff"), project.git("for-each-ref", "--format=%(refname)")]).toEqual([
    "",
    "refs/heads/main",
  ]);
  expect(existsSync(join(project.dir, ".tasks/task_1.json"))).toBe(false);
});
