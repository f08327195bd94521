import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "../../../../test/support/scratch.ts";
import { MergeQueue } from "../index.ts";
import { project, put, read } from "../project.fixture.ts";

const ref = "refs/heads/run";
const guardRef = "refs/muster/guard";
const has = ({ worktree }, name) => existsSync(join(worktree.path, name));
const kinds = async (landings) => (await Promise.all(landings)).map((landing) => landing.kind);

/** A queue whose check is `passes`: by default, that there is no file named `bad`. */
async function queued(passes = (candidate) => !has(candidate, "bad"), jobs = 1) {
  const p = await project();
  p.git("branch", "run");
  const pool = p.newPool();
  const [checks, events] = [[], []];
  const stop = new AbortController();
  const verify = async (candidate) => {
    const ok = await passes(candidate, checks.length);
    checks.push({ ...candidate, ok });
    return { ok, detail: `checked ${candidate.ids}` };
  };
  const options = { verify, jobs, guardRef, signal: stop.signal, onEvent: (event) => events.push(event) };
  const newQueue = () => new MergeQueue(p.repo, pool, options);
  const queue = newQueue();
  const submit = (id, commit, extra = {}) =>
    queue.submit({ id, ref, commit, message: id, verify: true, ...extra });
  const submitAll = (changes) => {
    const commits = Object.entries(changes).map(([id, files]) => [id, p.change(files)]);
    return commits.map(([id, commit]) => submit(id, commit));
  };
  const landed = () => p.git("log", "--reverse", "--format=%s", `${p.base}..run`).split("\n").filter(Boolean);
  return { ...p, pool, queue, newQueue, submit, submitAll, landed, checks, events, stop };
}

describe("landing", () => {
  test("waiting changes are verified together and land as one commit each", async () => {
    const q = await queued();
    const landings = await Promise.all(q.submitAll({ one: { x: "" }, two: { y: "" } }));
    expect(q.landed()).toEqual(["one", "two"]);
    const commits = q.git("rev-parse", "run^", "run").split("\n");
    expect(landings).toEqual(
      commits.map((commit) => ({ kind: "landed", commit, detail: "checked one,two" })),
    );
    expect(q.checks).toMatchObject([{ base: q.base, commit: commits[1], changed: ["x", "y"] }]);
    const next = await q.pool.acquire({ base: await q.queue.tip(ref) });
    expect(read(next, "y")).toBe("");
    expect(next.path).not.toBe(q.checks[0].worktree.path);
  });

  test("of 100 changes with one bad, 99 land in few checks, and only on trees that passed", async () => {
    const q = await queued();
    const commits = [];
    const worktree = await q.pool.acquire({ base: q.base });
    for (let n = 0; n < 100; n++) {
      const name = n === 61 ? "bad" : `file-${n}`;
      put(worktree, { [name]: "" });
      commits.push((await worktree.snapshot()).commit);
      rmSync(join(worktree.path, name));
    }
    const results = await kinds(commits.map((commit, n) => q.submit(`task-${n}`, commit)));
    expect(results).toEqual(commits.map((_, n) => (n === 61 ? "rejected" : "landed")));
    expect(q.landed()).toHaveLength(99);
    expect(q.checks.length).toBeLessThanOrEqual(10);
    const tips = q.git("reflog", "--format=%H", "run").split("\n").reverse().slice(1);
    expect(tips).toEqual(q.checks.filter((check) => check.ok).map((check) => check.commit));
  });

  test("when every change is bad, each costs little more than its own two checks", async () => {
    const q = await queued(() => false);
    const changes = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`t${n}`, { [`f${n}`]: "" }]));
    expect(new Set(await kinds(q.submitAll(changes)))).toEqual(new Set(["rejected"]));
    expect(q.checks.length).toBeLessThanOrEqual(26);
  });

  test("of two changes that pass alone and fail together, the second gets the failure", async () => {
    const q = await queued((candidate) => !(has(candidate, "x") && has(candidate, "y")));
    const [first, second] = await Promise.all(q.submitAll({ one: { x: "" }, two: { y: "" } }));
    expect(second).toEqual({ kind: "rejected", tip: first.commit, detail: "checked two" });
    expect(q.landed()).toEqual(["one"]);
  });

  test("a check that fails once is reported as flaky, and blames nobody", async () => {
    const q = await queued((_, count) => count > 0);
    const landings = await Promise.all(q.submitAll({ one: { x: "" }, two: { y: "" } }));
    expect(landings).toMatchObject([{ kind: "landed" }, { kind: "landed", flaky: true }]);
    expect(q.events.filter((event) => event.kind === "flaky")).toMatchObject([{ ids: ["two"] }]);
  });

  test("conflicts and duplicates count only against changes that land", async () => {
    const q = await queued();
    const landings = q.submitAll({
      failing: { "a.txt": "1\n", "b.txt": "same\n", bad: "" },
      clashing: { "a.txt": "2\n" },
      duplicate: { "b.txt": "same\n" },
      late: { "a.txt": "3\n" },
      again: { "b.txt": "same\n" },
    });
    expect(await kinds(landings)).toEqual(["rejected", "landed", "landed", "conflict", "empty"]);
    expect(await landings[3]).toEqual({ kind: "conflict", tip: q.git("rev-parse", "run"), files: ["a.txt"] });
  });

  test("a change withdrawn during its check does not land, and the rest are checked without it", async () => {
    const q = await queued();
    const [x, y] = [q.change({ x: "" }), q.change({ y: "" })];
    const landings = [q.submit("one", x, { wanted: () => q.checks.length === 0 }), q.submit("two", y)];
    expect(await kinds(landings)).toEqual(["withdrawn", "landed"]);
    expect(q.checks.map((check) => check.changed)).toEqual([["x", "y"], ["y"]]);
  });

  test("withdrawing a change ends its check, and the rest of the batch lands", async () => {
    const withdrawal = new AbortController();
    const q = await queued(async ({ ids, signal }) => {
      if (!ids.includes("one")) return true;
      const ended = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      withdrawal.abort();
      return ended;
    });
    const [x, y] = [q.change({ x: "" }), q.change({ y: "" })];
    const landings = [q.submit("two", y), q.submit("one", x, { withdrawal: withdrawal.signal })];
    expect(await kinds(landings)).toEqual(["landed", "withdrawn"]);
    expect(q.landed()).toEqual(["two"]);
  });

  test("what a check leaves behind neither lands nor meets the next check", async () => {
    const q = await queued((candidate) => {
      const clean = !has(candidate, "litter") && read(candidate.worktree, "a.txt") === "a\n";
      put(candidate.worktree, { litter: "", "a.txt": "formatted" });
      return clean;
    });
    for (const id of ["x", "y"]) await q.submit(id, q.change({ [id]: "" }));
    expect(q.git("diff", "--name-only", "main", "run")).toBe("x\ny");
  });

  test("a bad commit or a check that throws fails its own submissions, and the queue goes on", async () => {
    const q = await queued((candidate) => !has(candidate, "boom") || Promise.reject(new Error("Boom")));
    await expect(q.submit("boom", q.change({ boom: "" }))).rejects.toThrow("Boom");
    const commit = q.change({ x: "" });
    const results = await Promise.allSettled([q.submit("lost", "f".repeat(40)), q.submit("fine", commit)]);
    expect(results.map((result) => result.status)).toEqual(["rejected", "fulfilled"]);
    expect(q.landed()).toEqual(["fine"]);
  });

  test("a side ref does not wait for a slow check, and an abort rejects what waits", async () => {
    let checking = false;
    const q = await queued(({ signal }) => {
      checking = true;
      return new Promise((resolve) => signal.addEventListener("abort", () => resolve(true)));
    });
    const [x, y] = [q.change({ x: "" }), q.change({ y: "" })];
    const slow = q.submit("slow", x);
    await until(() => checking);
    const waiting = q.submit("waiting", y);
    await q.repo.setRef("refs/muster/side", q.base);
    expect((await q.submit("side", y, { ref: "refs/muster/side", verify: false })).kind).toBe("landed");
    const reason = new Error("Interrupted");
    q.stop.abort(reason);
    const results = await Promise.allSettled([slow, waiting, q.submit("late", y)]);
    expect(results.map((result) => result.reason)).toEqual([reason, reason, reason]);
    await q.queue.idle();
    expect(q.landed()).toEqual([]);
    expect(await q.repo.resolve(guardRef)).toBeUndefined();
  });
});

test("a failure stops the checks that stood on it, and they start again during its recheck", async () => {
  const begun = [];
  const q = await queued(
    (candidate) =>
      new Promise((end) => {
        begun.push({ ...candidate, end });
        candidate.signal.addEventListener("abort", () => end(true));
      }),
    3,
  );
  const commits = [{ x: "" }, { "a.txt": "1\n" }, { y: "" }, { "a.txt": "2\n" }].map((files) =>
    q.change(files),
  );
  const landings = [];
  for (const [n, id] of ["one", "bad", "two"].entries()) {
    landings.push(q.submit(id, commits[n]));
    await until(() => begun.length > n);
  }
  const [one, bad, two] = begun;
  expect(two).toMatchObject({ base: bad.commit, changed: ["y"] });
  bad.end(false);
  await until(() => begun.length === 5);
  expect([one, two].map(({ signal }) => signal.aborted)).toEqual([false, true]);
  const [recheck, again] = ["bad", "two"].map((id) => begun.findLast(({ ids }) => ids[0] === id));
  expect([recheck.base, again.base]).toEqual([one.commit, one.commit]);
  recheck.end(false);
  again.end(true);
  landings.push(q.submit("rival", commits[3]));
  await until(() => begun.length === 6);
  begun[5].end(true);
  await until(() => q.checks.length === 5);
  expect(q.landed()).toEqual([]);
  one.end(true);
  expect(await kinds(landings)).toEqual(["landed", "rejected", "landed", "landed"]);
  expect(q.landed()).toEqual(["one", "two", "rival"]);
  expect(q.events.slice(0, 3).map((event) => event.behind)).toEqual([[], ["one"], ["one", "bad"]]);
});

describe("sharing the repository with a person", () => {
  const refusal = (pattern) => ({ kind: "refused", message: expect.stringMatching(pattern) });

  test("their branch, edits, index and stash are untouched", async () => {
    const q = await queued();
    const commit = q.change({ "a.txt": "task\n" });
    q.git("switch", "-qc", "theirs");
    q.commit({ "c.txt": "" });
    q.write({ "b.txt": "stashed" });
    q.git("stash", "-q");
    q.write({ "a.txt": "staged" });
    q.git("add", "a.txt");
    q.write({ "a.txt": "unstaged" });
    const state = () => [q.git("status", "--porcelain=2", "--branch"), q.git("diff"), q.git("stash", "list")];
    const before = state();
    await q.submit("one", commit);
    expect(state()).toEqual(before);
    expect(q.landed()).toEqual(["one"]);
  });

  test("a commit added during a check is kept, and the change is checked again on top of it", async () => {
    const q = await queued((_, count) => {
      if (count === 0) q.git("branch", "-f", "run", q.change({ theirs: "" }));
      return true;
    });
    await q.submit("one", q.change({ x: "" }));
    expect(q.landed()).toEqual(["Change files", "one"]);
    expect(q.events.map((event) => event.kind)).toEqual(["verifying", "moved", "verifying"]);
  });

  test.each([
    ["rewound", ["branch", "-f", "run", "main"]],
    ["deleted", ["branch", "-D", "run"]],
  ])("a branch that was %s is refused after a restart, with a remedy that works", async (word, damage) => {
    const q = await queued();
    await q.submit("one", q.change({ x: "" }));
    q.git(...damage);
    const entry = { id: "two", ref, commit: q.change({ y: "" }), message: "two", verify: true };
    const error = await q
      .newQueue()
      .submit(entry)
      .catch((error) => error);
    expect(error).toMatchObject(refusal(word));
    q.git(.../`git (branch [^`]+)`/.exec(error.message)[1].split(" "));
    await q.queue.submit(entry);
    expect(q.landed()).toEqual(["one", "two"]);
  });

  test("a branch that gets checked out, here or in another worktree, does not move", async () => {
    const q = await queued((_, count) => count > 0 || q.git("switch", "-q", "run") === "");
    const commit = q.change({ x: "" });
    await expect(q.submit("one", commit)).rejects.toMatchObject(refusal(`checked out at ${q.dir},`));
    q.git("switch", "-q", "main");
    q.git("worktree", "add", "-q", "../other", "run");
    await expect(q.submit("one", commit)).rejects.toMatchObject(refusal(`checked out at ${q.root}/other,`));
    expect(q.landed()).toEqual([]);
  });

  test("a crash between moving the branch and its guard loses nothing and lands nothing twice", async () => {
    const q = await queued();
    await q.submit("one", q.change({ x: "" }));
    const entry = { id: "two", ref, commit: q.change({ y: "" }), message: "two", verify: true };
    await q.queue.submit(entry);
    q.git("update-ref", guardRef, "run^");
    expect(await q.newQueue().submit(entry)).toEqual({ kind: "empty" });
    expect(q.landed()).toEqual(["one", "two"]);
  });
});
