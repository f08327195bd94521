import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { repository } from "../support/project.ts";
import { awaitFile, planFile, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const runArgs = (project, plan) => ["run", "--plan", planFile(project, plan), "--yes", "--branch", "result"];
const rename = 'for f; do sed s/old/new/ "$f" > "$f.x" && mv "$f.x" "$f"; done';

/** Commits these files alone, and not the board. */
function moveMain(project, files) {
  project.write({ ...files, ".git/info/exclude": ".tasks\n" });
  return project.commit({});
}

/** The tasks of the branch's commits, oldest first. Each commit has one parent, and is its task's `commit`. */
function landedOn(project, base) {
  const log = project.git(
    "log",
    "--reverse",
    "--format=%H %P %(trailers:key=Muster-Task,valueonly,separator=%x2C)",
    `${base}..result`,
  );
  let parent = base;
  return log.split("\n").map((line) => {
    const [commit, before, ids] = line.split(" ");
    const id = Number(ids.split(",")[0]);
    expect([before, taskFile(project, id).commit]).toEqual([parent, commit]);
    parent = commit;
    return id;
  });
}

test("a finished run moves: a conflict runs again, a new file joins its fan-out, and what would fail waits", async () => {
  const project = repository({
    "src/a": "old\n",
    "src/b": "old\n",
    "src/c": "old\n",
    compat: "x\n",
    twice: "1\n",
  });
  const tasks = [
    { key: "twice", subject: "Raise it", run: "echo 2 > twice" },
    {
      key: "fan",
      subject: "Rename",
      blockedBy: ["twice"],
      run: rename,
      forEach: { files: "src/*", matching: "old" },
    },
    { key: "drop", subject: "Drop compat", blockedBy: ["fan"], run: "rm compat" },
  ];
  const verify = "! test -e broken && { test -e compat || ! grep -rq old src; }";
  expect((await project.muster(...runArgs(project, { verify, tasks }), "--jobs", 1)).code).toBe(0);
  const oldTip = project.git("rev-parse", "result");

  moveMain(project, { broken: "" });
  const red = await project.muster("sync", "main");
  expect([red.code, project.git("rev-parse", "result")]).toEqual([1, oldTip]);
  expect(red.stderr).toContain("stays on its old base");
  expect((await project.muster("sync", "mian")).code).toBe(2);

  project.git("rm", "-q", "broken");
  const main = moveMain(project, { "src/a": "old one\n", "src/d": "old\n", twice: "2\n" });
  const { json } = await project.muster("sync", "main", "--json");
  expect(project.git("rev-parse", json.oldTipRef)).toBe(oldTip);
  expect(json.newTasks.map(({ subject }) => subject)).toEqual([
    "Drop compat",
    "Rename: src/a",
    "Rename: src/d",
  ]);
  expect(landedOn(project, main)).toEqual([5, 6]);

  expect((await project.muster("resume", "--json")).json.status).toBe("completed");
  expect(
    landedOn(project, main)
      .map((id) => taskFile(project, id).subject)
      .slice(-1),
  ).toEqual(["Drop compat"]);
  expect(project.git("grep", "-h", "", "result", "--", "src", "compat")).toBe("new one\nnew\nnew\nnew");
  expect((await project.muster("sync", "main", "--json")).json.moved).toBe(false);
  expect(project.git("rev-parse", "HEAD")).toBe(main);
});

test("an agent gets its conflicting edits, and work that only waited lands again at no cost", async () => {
  const script = ({ taskId, turn, body }) => {
    if (taskId <= 2)
      return turn === 0 ? call("write_file", { path: `${taskId}.txt`, content: "ours\n" }) : report();
    if (turn === 0) return call("read_file", { path: "1.txt" });
    if (turn > 1) return report();
    expect(JSON.stringify(body.messages.at(-1))).toMatch(/<<<<<<<.*theirs.*=======.*ours/);
    return call("write_file", { path: "1.txt", content: "both\n" });
  };
  const tasks = [{ subject: "First" }, { subject: "Second", blockedBy: ["t1"] }];
  const project = await agentProject(script, tasks, { files: { "1.txt": "start\n" } });
  await project.run();
  const main = moveMain(project, { "1.txt": "theirs\n" });
  await project.muster("sync", "main");
  expect(project.git("rev-parse", "result")).toBe(main);
  expect((await project.resume()).json.status).toBe("completed");
  expect(landedOn(project, main)).toEqual([3, 4]);
  expect(project.git("show", "result:1.txt", "result:2.txt")).toBe("both\nours");
  expect(project.server.requests.map(({ taskId }) => taskId)).toEqual([1, 1, 2, 2, 3, 3, 3]);
});

test("a live run syncs while a task works on, and its atomic group and a commit that fails verify follow", async () => {
  const project = repository({ "g/a": "old\n", "g/b": "old\n", "g/c": "old\n", version: "1\n" });
  const [go, starts] = [join(project.root, "go"), join(project.root, "starts")];
  const wait = `[ "$1" != g/c ] || { echo >> ${starts}; ${awaitFile(go)}; }`;
  const tasks = [
    { key: "one", subject: "One", run: "echo 1 > one" },
    { key: "copy", subject: "Copy", run: "cp version copy" },
    { key: "two", subject: "Two", run: "echo 2 > two" },
    {
      key: "group",
      subject: "Group",
      atomic: true,
      priority: 4,
      run: `${wait}; ${rename}`,
      forEach: { files: "g/*" },
    },
  ];
  const run = project.start(runArgs(project, { verify: "! test -e copy || cmp copy version", tasks }));
  await until(() => run.seen.stdout.match(/task\.landed/g)?.length === 5);
  const main = moveMain(project, { version: "2\n", "g/a": "old one\n" });
  const { json } = await project.muster("sync", "main", "--json");
  expect(json).toMatchObject({ live: true, kept: 3 });
  expect(json.newTasks.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("#2 again: on the new base"),
    expect.stringContaining("#5 again: it conflicts with the new base in g/a"),
  ]);
  project.write({ "../go": "" });
  const { code, text } = await run.done;
  expect(code, text).toBe(0);
  expect(landedOn(project, main).sort()).toEqual([1, 3, 4, 8]);
  expect(project.git("show", "result:copy", "result:g/a", "result:g/b", "result:g/c")).toBe(
    "2\nnew one\nnew\nnew",
  );
  expect(readFileSync(starts, "utf8")).toBe("\n");
});

test("a sync that is killed among its writes is finished by the next resume", async () => {
  const project = repository({ a: "old\n", b: "old\n" });
  const tasks = [{ key: "fan", subject: "Rename", run: rename, forEach: { files: "?" } }];
  await project.muster(...runArgs(project, { tasks }));
  const main = moveMain(project, { a: "old one\n" });
  const copy = join(project.root, "copy");
  cpSync(project.dir, copy, { recursive: true });
  const hook = pathToFileURL(join(import.meta.dirname, "..", "crash", "fault.mjs"));
  // After the old tip is kept, after the branch has moved, and in the middle of the board's change.
  for (const [matching, step] of [
    ["end git update-ref", 1],
    ["end git update-ref", 2],
    ["rename task_", 1],
  ]) {
    rmSync(project.dir, { recursive: true });
    cpSync(copy, project.dir, { recursive: true });
    hook.searchParams.set("fault", JSON.stringify({ how: "tree", matching, step }));
    const killed = await project.start(["sync", "main"], { node: ["--import", hook.href] }).done;
    expect(killed.signal).toBe("SIGKILL");
    const resumed = await project.muster("resume");
    expect(resumed.code, resumed.text).toBe(0);
    expect(landedOn(project, main)).toEqual([3, 5]);
    expect(project.git("show", "result:a", "result:b")).toBe("new one\nnew");
  }
});

test("over several syncs each command's work is on the branch once, and what the base has merged is left out", async () => {
  const project = repository({ first: "0\n", second: "0\n", log: "" });
  const tasks = [
    { key: "merged", subject: "Merged", run: "touch merged", priority: 0 },
    { key: "first", subject: "First", run: "echo ours >> first" },
    { key: "second", subject: "Second", run: "echo ours >> second" },
    { key: "log", subject: "Log", blockedBy: ["first", "second"], run: "echo once >> log" },
  ];
  await project.muster(...runArgs(project, { tasks }), "--jobs", 1);
  project.git("merge", "-q", taskFile(project, 1).commit);
  for (const file of ["first", "second"]) {
    const main = moveMain(project, { [file]: "theirs\n" });
    await project.muster("sync", "main");
    expect((await project.muster("resume")).code).toBe(0);
    expect(landedOn(project, main)).toHaveLength(3);
    expect(project.git("show", `result:${file}`, "result:log")).toBe("theirs\nours\nonce");
  }
});

test("a person's commits keep their author and their place, and need no key unless they conflict", async () => {
  const project = repository({ a: "0\n", b: "0\n", ".gitignore": ".tasks\n" });
  const tasks = [{ key: "make", subject: "Make", run: "echo 1 >> a; echo made > made" }];
  await project.muster(...runArgs(project, { tasks }));
  const main = moveMain(project, { a: "theirs\n", b: "theirs\n" });
  project.git("switch", "-q", "result");
  project.commit({ own: "" }, "Apply cleanly");
  project.commit({ made: "mended\n" }, "Mend what was made");
  project.commit({ b: "mine\n" }, "Conflict");
  expect((await project.muster("sync", "main")).stderr).toContain("then sync again");
  project.git("switch", "-q", "main");

  await project.muster("sync", "main");
  expect(project.git("log", "--format=%an %ae %s", `${main}..result`)).toBe(
    "Test test@example.invalid Apply cleanly",
  );
  expect([3, 4].map((id) => taskFile(project, id).blockedBy)).toEqual([[2], []]);
  expect((await project.muster("resume", "--json")).json.pauseReason).toBe("credentials");

  project.git("switch", "-q", "result");
  project.commit({ b: "both\n" });
  project.git("switch", "-q", "main");
  await project.muster("update", 4, "--status", "completed");
  const resumed = await project.muster("resume");
  expect(resumed.code, resumed.text).toBe(0);
  expect(project.git("show", "result:a", "result:made", "result:b")).toBe("theirs\n1\nmended\nboth");
});

test("nested atomic groups move while they are open, and land again as one after they have landed", async () => {
  const project = repository({ use: "old\n", last: "old\n" });
  const go = join(project.root, "go");
  const step = (key, rest) => ({ key, subject: key, run: `set -- ${key}; ${rename}`, ...rest });
  const tasks = [
    { key: "outer", subject: "Outer", atomic: true },
    { key: "inner", subject: "Inner", atomic: true, parent: "outer" },
    step("use", { parent: "inner" }),
    step("last", { parent: "inner", blockedBy: ["use"], accept: [`test -e ${go}`] }),
  ];
  await project.muster(...runArgs(project, { attempts: 1, tasks }));
  project.write({ "../go": "" });
  await project.muster("retry", 4);
  for (const word of ["one", "two"]) {
    const text = `old ${word}\n`;
    const main = moveMain(project, { use: text, last: text });
    await project.muster("sync", "main");
    expect(project.git("rev-parse", "result")).toBe(main);
    const resumed = await project.muster("resume");
    expect(resumed.code, resumed.text).toBe(0);
    expect(landedOn(project, main)).toHaveLength(1);
    expect(project.git("grep", "-h", "", "result")).toBe(`new ${word}\n`.repeat(2).trim());
  }
});
