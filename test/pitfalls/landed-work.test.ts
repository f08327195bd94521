import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kill, stage } from "../crash/stage.ts";
import { BRANCH_MOVED, withFault } from "../crash/witness.ts";
import { addressOf } from "../support/browser.ts";

const chain = (p) => [
  { key: "a", subject: "A", run: "echo a >> a" },
  { key: "b", subject: "B", run: `${p.hold("b")}; echo b >> b`, blockedBy: ["a"] },
  { key: "c", subject: "C", run: "echo c >> c", blockedBy: ["b"] },
];

function commit(p, files, message = "Work") {
  p.write(files);
  p.git("add", ...Object.keys(files));
  p.git("commit", "-qm", message);
  return p.git("rev-parse", "HEAD");
}

async function submit(p, id, work) {
  const { token } = (await p.muster("claim", id, "--owner", "me", "--json")).json;
  const report = ["--token", token, "--status", "completed", "--summary", "By hand"];
  return p.muster("output", id, ...report, "--commit", work());
}

test("another board's trailers land nothing, in a resume or in a sync", async () => {
  const p = stage();
  const run = p.start(p.plan(chain(p)));
  await p.reached("b");
  await kill(run);
  for (const id of [2, 3]) commit(p, { [`other-${id}`]: "" }, `Other\n\nMuster-Task: ${id}`);
  p.git("switch", "-q", "result");
  p.git("merge", "-q", "--no-edit", "main");
  commit(p, { mine: "mine\n" }, "Picked from elsewhere\n\nMuster-Task: 1");
  p.git("switch", "-q", "main");
  p.open("b");
  expect((await p.muster("resume", "--json")).json.status).toBe("completed");
  expect(p.landed()).toEqual(["a", "b", "c", "mine", "other-2", "other-3"]);

  commit(p, { mine: "theirs\n" });
  const { newTasks } = (await p.muster("sync", "main", "--json")).json;
  expect(newTasks).toMatchObject([{ subject: "Picked from elsewhere" }]);
});

test("a trailer does not stand in for landed work that the branch has lost", async () => {
  const p = stage();
  const run = p.start(p.plan(chain(p)));
  await p.reached("b");
  await kill(run);
  const impostor = commit(p, { other: "" }, "Other\n\nMuster-Task: 1");
  p.git("branch", "-f", "result", impostor);
  p.git("update-ref", "-d", `refs/muster/${p.task(1).runId}/tip`);
  p.open("b");
  expect((await p.muster("resume")).stderr).toContain("no longer holds the work of 1");
  p.git("switch", "-q", "result");
  p.git("cherry-pick", p.task(1).commit);
  p.git("switch", "-q", "main");
  expect((await p.muster("resume")).code).toBe(0);
  expect(p.git("show", "result:a")).toBe("a");
});

test.each([
  ["stash -u", "stash pop"],
  ["stash -u", undefined],
  ["clean -fd", undefined],
])("after git %s the run pauses and names its tasks, then finishes (%s)", async (wipe, undo) => {
  const p = stage();
  const run = p.start(p.plan(chain(p)));
  await p.reached("b");
  // However slow git is, the run then sees all that it did.
  run.child.kill("SIGSTOP");
  p.git(...wipe.split(" "));
  run.child.kill("SIGCONT");
  p.open("b");
  const { code, json } = await run.done;
  expect([code, json.summary]).toEqual([3, expect.stringMatching(/^1 of 3 tasks[\s\S]*1, 2, 3/)]);
  if (undo) p.git(...undo.split(" "));
  else expect((await p.muster("add", "D", "--run", "touch d", "--json")).json.id).toBe(4);
  const resumed = (await p.muster("resume", "--json")).json;
  expect([resumed.status, resumed.summary]).toEqual(["completed", expect.stringMatching(/^(\d) of \1 /)]);
  expect(["a", "b", "c"].map((name) => p.git("show", `result:${name}`))).toEqual(["a", "b", "c"]);
});

test("committed task files that git puts back to an older state neither leave the run nor run twice", async () => {
  const p = stage();
  await p.muster("add", "A", "--run", "echo a >> a");
  await p.muster("add", "B", "--run", `${p.hold("b")}; echo b >> b`, "--blocked-by", 1);
  p.commit({});
  const run = p.start(["run", "--branch", "result"]);
  await p.reached("b");
  await kill(run);
  p.git("reset", "-q", "--hard");
  p.open("b");
  expect((await p.muster("resume")).stdout).toContain("2 of 2 tasks completed");
  expect([p.git("show", "result:a"), p.git("show", "result:b")]).toEqual(["a", "b"]);
});

test("a task that is gone with no copy is named, and one that lost its run joins it again", async () => {
  const p = stage();
  const run = p.start(p.plan([...chain(p), { subject: "D", run: "touch d", blockedBy: ["b"] }]));
  await p.reached("b");
  await kill(run);
  const [c, d] = [3, 4].map((id) => join(p.dir, ".tasks", `task_${id}.json`));
  const saved = readFileSync(c);
  writeFileSync(d, JSON.stringify({ ...p.task(4), runId: undefined }));
  rmSync(join(p.dir, ".tasks", "state", "kept"), { recursive: true });
  rmSync(c);
  p.open("b");
  expect(await p.muster("resume")).toMatchObject({ code: 3, stdout: expect.stringContaining("task_3.json") });
  writeFileSync(c, saved);
  expect((await p.muster("resume")).stdout).toContain("4 of 4 tasks completed");
});

test("a board that is wiped whole ends the run with an error", async () => {
  const p = stage();
  const run = p.start(p.plan(chain(p)));
  await p.reached("b");
  renameSync(join(p.dir, ".tasks"), join(p.root, "stashed"));
  p.open("b");
  expect(await run.done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/removed.*stays on result/),
  });
});

test("a sync offers a person's edits again, and does not run the command in their place", async () => {
  const p = stage({ a: "start\n" });
  await p.start(p.plan([{ subject: "A", run: "grep -q theirs a && touch ran" }], { attempts: 1 })).done;
  await p.muster("retry", 1);
  p.git("switch", "-q", "--detach");
  expect((await submit(p, 1, () => commit(p, { a: "mine\n", extra: "by hand\n" }))).code).toBe(0);
  p.git("switch", "-q", "main");
  commit(p, { a: "theirs\n" });
  await p.muster("sync", "main");
  expect((await p.muster("resume", "--json")).json.pauseReason).toBe("credentials");
  expect((await p.muster("resume", "--agent", "echo both > a")).code).toBe(0);
  expect([p.landed(), p.git("show", "result:a")]).toEqual([["a", "extra"], "both"]);
});

test.each([["--detach"], ["-cfix"]])("work that opens a run survives a sync (git switch %s)", async (how) => {
  const p = stage({ "muster.config.json": '{"branch":"result"}' });
  await p.muster("add", "A");
  p.git("switch", "-q", how);
  const result = await submit(p, 1, () => commit(p, { first: "" }) && commit(p, { second: "" }) && "HEAD");
  expect(result.code, result.text).toBe(0);
  if (how === "--detach") expect(p.git("log", "--format=%s", "main..result")).toBe("A");
  p.git("switch", "-q", "main");
  commit(p, { later: "" });
  expect((await p.muster("sync", "main")).code).toBe(0);
  expect((await p.muster("resume")).code).toBe(0);
  expect([p.landed(), p.task(1).commit]).toEqual([
    ["first", "later", "second"],
    p.git("rev-parse", "result"),
  ]);
});

test("the dashboard, like the CLI, cannot cancel a task that landed as its run was killed", async () => {
  const p = stage();
  const fault = withFault({ how: "alone", matching: BRANCH_MOVED });
  await p.start(p.plan([{ subject: "A", run: "touch a" }]), fault).done;
  p.write({ ".tasks/runs/20200101-000000-0000/run.json": "an earlier run's damage changes nothing" });
  const url = await addressOf(p.start(["ui"]));
  const headers = { authorization: `Bearer ${url.hash.slice("#token=".length)}` };
  const response = await fetch(`${url.origin}/api/tasks/1/cancel`, { method: "POST", headers });
  expect((await response.json()).error).toContain("already completed");
  expect(p.task(1)).toMatchObject({ status: "completed", commit: p.git("rev-parse", "result") });
});
