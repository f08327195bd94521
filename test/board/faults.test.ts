import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { contents } from "../../packages/board/src/board.fixture.ts";
import { Board, diagnose } from "../../packages/board/src/index.ts";
import { cliPath } from "../support/cli.ts";
import { folder } from "../support/project.ts";
import { projectRoot, until } from "../support/scratch.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));

async function projectWith(tasks) {
  const project = folder();
  const board = new Board(join(project.dir, ".tasks"));
  await board.transact((tx) => tasks.map((task) => tx.create({ subject: "t", ...task })));
  const log = () => board.events().events.map(({ event, taskId }) => `${event} ${taskId}`);
  return { ...project, board, log };
}

/** Starts a process that runs `code` with the project's `board` and `fs`. */
function startScript(project, code) {
  const outfile = join(project.root, "script.cjs");
  const contents = `import fs from "node:fs"; import { Board } from "./packages/board/src/index.ts";
    const board = new Board(".tasks"); (async () => { ${code} })();`;
  const stdin = { contents, resolveDir: projectRoot };
  buildSync({
    stdin,
    outfile,
    bundle: true,
    platform: "node",
    logLevel: "error",
    mainFields: ["module", "main"],
  });
  const child = spawn(process.execPath, [outfile], { cwd: project.dir, env: project.env, stdio: "inherit" });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, exited: once(child, "exit") };
}

/** A process that stops itself in the middle of a change, holding the lock. */
async function stoppedHolder(project) {
  const holder = startScript(
    project,
    `await board.transact((tx) => {
      tx.update(1, { subject: "holder" });
      fs.writeFileSync("holding", "");
      process.kill(process.pid, "SIGSTOP");
    });`,
  );
  await until(() => fs.existsSync(join(project.dir, "holding")));
  return holder;
}

test("16 processes that create and update lose nothing, and a reader sees only whole files", async () => {
  const { board, muster } = await projectWith(times(9, () => ({ description: "x".repeat(200_000) })));
  let finished = false;
  const writers = Promise.all([
    ...times(8, (n) => muster("add", `new ${n}`, "--blocked-by", 9)),
    ...times(8, (n) => muster("update", n, "--subject", `changed ${n}`, "--add-blocked-by", 9)),
  ]).finally(() => {
    finished = true;
  });
  await until(() => {
    for (let id = 1; id <= 9; id++) JSON.parse(fs.readFileSync(join(board.dir, `task_${id}.json`), "utf8"));
    return finished;
  });
  expect((await writers).map(({ code, stderr }) => [code, stderr])).toEqual(times(16, () => [0, ""]));
  const subjects = [...board.read().tasks.values()].map(({ subject }) => subject);
  expect(subjects.sort()).toEqual([...times(8, (n) => `changed ${n}`), ...times(8, (n) => `new ${n}`), "t"]);
  expect(board.get(9).blocks).toHaveLength(16);
});

test("after the lock's holder is killed, one of 16 contenders wins the task", async () => {
  const project = await projectWith([{}]);
  const { child, exited } = await stoppedHolder(project);
  child.kill("SIGKILL");
  await exited;
  const results = await Promise.all(times(16, (n) => project.muster("claim", 1, "--owner", `w${n}`)));
  const { owner, subject } = project.board.get(1);
  expect(results.flatMap(({ code }, at) => (code === 0 ? `w${at + 1}` : []))).toEqual([owner]);
  expect(results.filter(({ stderr }) => stderr.includes(`claimed by ${owner} `))).toHaveLength(15);
  expect([subject, project.log()]).toEqual(["t", ["task.created 1", "task.claimed 1"]]);
});

test("a stopped holder is named, keeps its lock, and finishes cleanly when continued", async () => {
  const project = await projectWith([{}]);
  const { child, exited } = await stoppedHolder(project);
  const before = contents(project.board.dir);
  const refusal = await project.muster("update", 1, "--description", "refused");
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining(`locked by pid ${child.pid}`) });
  expect(contents(project.board.dir)).toEqual(before);

  const waiting = project.muster("update", 1, "--priority", 0);
  child.kill("SIGCONT");
  expect([(await exited)[0], (await waiting).code]).toEqual([0, 0]);
  expect(project.board.get(1)).toMatchObject({ subject: "holder", priority: 0, description: "" });
});

test("workers that share a name get different tasks and owner names", async () => {
  const { muster } = await projectWith(times(4, () => ({})));
  const tasks = (await Promise.all(times(4, () => muster("claim", "--owner", "w", "--json")))).map(
    (r) => r.json.task,
  );
  expect(tasks.map(({ owner }) => owner).sort()).toEqual(["w", "w-2", "w-3", "w-4"]);
  expect(tasks.map(({ id }) => id).sort()).toEqual([1, 2, 3, 4]);
});

/** Node options that kill the CLI just before its nth call that changes or syncs a file. */
function killAt(
  project,
  step,
  calls = ["renameSync", "fsyncSync", "fsync", "fdatasyncSync", "fdatasync", "truncateSync", "rmSync"],
) {
  const preload = join(project.root, "kill.cjs");
  fs.writeFileSync(
    preload,
    `const fs = require("node:fs"); let left = ${step};
    for (const name of ${JSON.stringify(calls)}) {
      const real = fs[name];
      fs[name] = (...args) => (--left === 0 ? process.kill(process.pid, "SIGKILL") : real(...args));
    }`,
  );
  return { node: ["--require", preload] };
}

const fork = [{}, { blockedBy: [1] }, { blockedBy: [1] }];
const complete = ["update", 1, "--status", "completed"];

test("a completion killed at any step is whole or absent, and its events are logged once", async () => {
  const outcomes = new Set();
  for (let step = 1, killed = true; killed; step++) {
    const project = await projectWith(fork);
    const { board, log } = project;
    killed = (await project.start(complete, killAt(project, step)).done).signal === "SIGKILL";
    const state = () => [board.get(1).status, board.get(2).blockedBy, board.get(3).blockedBy];
    const whole = board.get(1).status === "completed";
    const expected = whole ? ["completed", [], []] : ["pending", [1], [1]];
    expect(state()).toEqual(expected);

    await board.emit({ event: "next", taskId: 1 });
    expect(state()).toEqual(expected);
    expect(JSON.parse(contents(board.dir)["task_3.json"]).blockedBy).toEqual(expected[2]);
    const events = whole ? ["task.completed 1", "task.unblocked 2", "task.unblocked 3"] : [];
    expect(log().slice(3)).toEqual([...events, "next 1"]);
    expect(diagnose(board)).toEqual([]);
    outcomes.add(`${killed ? "killed" : "finished"} ${whole ? "whole" : "absent"}`);
  }
  expect([...outcomes]).toEqual(["killed absent", "killed whole", "finished whole"]);
});

test("recovery keeps a hand edit made after the crash, and ignores a torn journal", async () => {
  const edited = await projectWith(fork);
  await edited.start(complete, killAt(edited, 2, ["renameSync"])).done;
  edited.write({ ".tasks/task_2.json": '{"id": 2, "subject": "mine", "blockedBy": [1]}' });
  await edited.board.emit({ event: "next" });
  expect([...edited.board.read().tasks.values()]).toMatchObject([
    { status: "completed" },
    { subject: "mine", blockedBy: [] },
    { blockedBy: [] },
  ]);

  const torn = await projectWith(fork);
  await torn.start(complete, killAt(torn, 1, ["renameSync"])).done;
  expect(torn.board.get(1).status).toBe("completed");
  fs.truncateSync(join(torn.board.dir, "state", "journal"), 500);
  await torn.board.emit({ event: "next" });
  expect(torn.board.get(1).status).toBe("pending");
});

test.each([
  ["a task file", [{}, { blockedBy: [1], description: "x".repeat(9000) }]],
  ["the journal", [{}, ...times(4, () => ({ blockedBy: [1], description: "x".repeat(2500) }))]],
  ["the event log", [...fork, ...times(100, () => ({}))]],
])(
  "with no room for %s, the error is clear, the board is unchanged, and a retry works",
  async (_name, tasks) => {
    const { board, dir, env, muster } = await projectWith(tasks);
    const before = contents(board.dir);
    const limited = [
      "-c",
      'ulimit -f 8; exec "$@"',
      "sh",
      process.execPath,
      cliPath,
      ...complete.map(String),
    ];
    const { status, stderr } = spawnSync("sh", limited, { cwd: dir, env, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The file size limit.*\n$/)]);
    expect(contents(board.dir)).toEqual(before);
    expect((await muster(...complete)).code).toBe(0);
    expect(board.get(2).blockedBy).toEqual([]);
  },
);

test("a process that never stops writing lets another have the lock", async () => {
  const project = await projectWith([{}]);
  const { exited } = startScript(
    project,
    `const write = async () => {
      while (board.get(1).subject !== "stop") await board.transact((tx) => tx.writeFile("busy", "x"));
    };
    await Promise.all([write(), write()]);`,
  );
  await until(() => fs.existsSync(join(project.board.dir, "busy")));
  expect((await project.muster("update", 1, "--subject", "stop")).code).toBe(0);
  expect((await exited)[0]).toBe(0);
});
