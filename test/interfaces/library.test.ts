import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { writeAndReport } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { folder, repository } from "../support/project.ts";
import { scripted } from "../support/runs.ts";
import { projectRoot } from "../support/scratch.ts";

const exec = promisify(execFile);
const entry = pathToFileURL(join(projectRoot, "apps", "cli", "dist", "index.js")).href;
const library = await import(/* @vite-ignore */ entry);
const { MusterError, openBoard, resume, run } = library;
const done = { status: "completed", summary: "Done." };

function place() {
  const project = repository();
  return {
    project,
    at: { cwd: project.dir, env: project.env },
    settings: { sandbox: "off", branch: "result" },
  };
}

test("the documented examples type-check against the shipped types alone, and print what they say", async () => {
  const page = readFileSync(join(projectRoot, "docs", "library.md"), "utf8");
  const examples = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  expect(examples.length).toBeGreaterThan(5);
  const user = folder();
  for (const path of ["package.json", "apps/cli/dist"])
    cpSync(join(projectRoot, path), join(user.dir, "node_modules", "muster", path), { recursive: true });
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    lib: ["es2022"],
    types: ["node"],
    typeRoots: [join(projectRoot, "node_modules", "@types")],
  };
  user.write({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "wrong.mts": 'import { run } from "muster";\n// @ts-expect-error\nawait run({ jobs: "many" });\n',
    ...Object.fromEntries(examples.map((code, i) => [`${i}.mts`, code])),
  });
  const checked = await exec(join(projectRoot, "node_modules", ".bin", "tsc"), ["-p", user.dir]).catch(
    (error) => error,
  );
  expect([checked.code, checked.stdout]).toEqual([undefined, ""]);

  const lead = [call("task_create", { subject: "Write", accept: ["test -f 1.txt"] })];
  const server = await scripted((request) =>
    request.role === "lead" ? (lead[request.turn] ?? "Planned.") : writeAndReport(request),
  );
  // A fault shows as output that the example does not promise.
  const noHandlers = `for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) if (process.listenerCount(name)) console.log(name);`;
  for (const [i, code] of examples.entries()) {
    user.write({ [`${i}.mjs`]: `${transformSync(code, { loader: "ts" }).code}\n${noHandlers}` });
    const { dir, env } = repository();
    const keyed = code.includes("  goal:") && !code.includes("tasks: [") ? server.env : {};
    const printed = await exec(process.execPath, [join(user.dir, `${i}.mjs`)], {
      cwd: dir,
      env: { ...env, ...keyed },
    });
    const promised = [...code.matchAll(/^\/\/ Prints: (.*)$/gm)].map(([, line]) => `${line}\n`).join("");
    expect(printed, code).toEqual({ stdout: promised, stderr: "" });
  }
});

test("it exports what its types declare, and no more", () => {
  const types = readFileSync(new URL("index.d.ts", entry), "utf8");
  const declared = [...types.matchAll(/^export declare \w+ (\w+)/gm)].map(([, name]) => name);
  expect(Object.keys(library).sort()).toEqual(declared.sort());
});

test("a worker's word is checked: it is retried with the reason, can ask, and the result is the CLI's", async () => {
  const { project, at, settings } = place();
  const briefs = [];
  const turns = [
    () => Promise.reject(new Error("no luck")),
    () => "done",
    ({ task, cwd }) => {
      task.accept.length = 0;
      writeFileSync(join(cwd, "a.txt"), "wrong");
      return done;
    },
    ({ cwd }) => {
      writeFileSync(join(cwd, "a.txt"), "right but BAD");
      return done;
    },
    () => ({ status: "needs_input", summary: "Which word?" }),
    ({ cwd }) => {
      writeFileSync(join(cwd, "a.txt"), "right");
      return done;
    },
  ];
  const worker = (job) => turns[briefs.push(job.brief) - 1](job);
  const plan = { goal: "Spell", tasks: [{ subject: "Write", accept: ["grep right a.txt"] }] };
  const verify = "! grep -s BAD a.txt";
  const asked = await run({ ...at, ...settings, plan, worker, verify, attempts: 6, yes: true });
  expect(asked).toMatchObject({ status: "paused", pauseReason: "question" });
  await openBoard(at).answer(1, "Use the plain one");
  const result = await resume({ ...at, worker });
  expect(result).toStrictEqual((await project.muster("resume", "--json")).json);
  expect(project.git("show", "result:a.txt")).toBe("right");
  expect(project.git("rev-list", "--count", "main..result")).toBe("1");
  const told = [
    "Spell",
    "no luck",
    "did not return a TaskOutput",
    "Attempt 3",
    "Attempt 4",
    "Use the plain one",
  ];
  expect(briefs).toEqual(told.map((text) => expect.stringContaining(text)));
});

test("an abort reaches the worker, and its edits are there when the run resumes", async () => {
  const { project, at, settings } = place();
  const stop = new AbortController();
  const worker = ({ cwd, signal }) => {
    writeFileSync(join(cwd, "half.txt"), "half");
    stop.abort();
    expect(signal.aborted).toBe(true);
    return done;
  };
  const plan = { tasks: [{ subject: "Write" }] };
  const stopped = await run({ ...at, ...settings, plan, worker, yes: true, signal: stop.signal });
  expect([stopped.status, project.git("rev-parse", "result")]).toEqual(["interrupted", project.base]);
  expect((await resume({ ...at, worker: () => done })).status).toBe("completed");
  expect(project.git("show", "result:half.txt")).toBe("half");
});

test("a plan waits for approval, and a listener's error stops the run resumably", async () => {
  const { project, at, settings } = place();
  project.write({ "../plan.yaml": "tasks:\n  - subject: Touch\n    run: touch a\n" });
  const declined = await run({ ...at, ...settings, plan: "../plan.yaml", approve: async () => false });
  expect([declined.pauseReason, await openBoard(at).list()]).toEqual(["approval", []]);
  const fault = new Error("my listener");
  await expect(resume({ ...at, yes: true, onEvent: () => Promise.reject(fault) })).rejects.toBe(fault);
  expect((await resume(at)).status).toBe("completed");
});

test("bad input is refused with its cause, and changes nothing", async () => {
  const { at } = place();
  const board = openBoard(at);
  await board.add({ subject: "Keep", run: "true", priority: 1 });
  for (const [attempt, cause] of [
    [() => board.add({ subject: "A", blockedby: [1] }), "blockedby"],
    [() => board.update(1, { status: "completed" }), "status"],
    [() => board.get("../1"), "id"],
    [() => board.report(1, "token", done, { comit: "HEAD" }), "comit"],
    [() => run("a goal"), "expected object"],
    [() => run({ ...at, budgett: 1 }), "budgett"],
    [() => run({ ...at, plan: { tasks: [{ subject: "A", blockedBy: ["b"] }] } }), 'the key "b"'],
    [() => resume({ ...at, goal: "Another" }), "goal"],
  ]) {
    const error = await attempt().catch((error) => error);
    expect(error).toBeInstanceOf(MusterError);
    expect([error.kind, error.message]).toEqual(["invalid", expect.stringContaining(cause)]);
  }
  await board.update(1, { subject: "Kept", run: undefined });
  expect(await board.list()).toMatchObject([
    { subject: "Kept", run: "true", priority: 1, status: "pending" },
  ]);
});

test("a board follows other processes, steers tasks and names damaged files", async () => {
  const { project, at } = place();
  const board = openBoard(at);
  const stop = new AbortController();
  const events = board.events({ signal: stop.signal });
  await project.muster("add", "From the CLI");
  const seen = [];
  for await (const { event } of events) stop.abort(seen.push(event));
  expect(seen).toEqual(["task.created"]);
  const { token } = await board.claim({ owner: "me" });
  expect(await board.claim({ owner: "you" })).toBeUndefined();
  expect((await board.heartbeat(1, token)).owner).toBe("me");
  const statuses = [await board.release(1, token), await board.cancel(1), await board.retry(1)];
  expect(statuses.map(({ status }) => status)).toEqual(["pending", "cancelled", "pending"]);
  await board.delete(1);
  await run({ ...at, plan: { tasks: [{ subject: "Never", run: "true" }] } });
  await board.cancelRun();
  expect((await resume(at)).status).toBe("cancelled");
  project.write({ ".tasks/task_7.json": "{" });
  expect([await board.list(), await board.problems()]).toEqual([
    [],
    [expect.stringContaining("task_7.json")],
  ]);
});
