import { spawn } from "node:child_process";
import fs from "node:fs";
import { hostname } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeScratch, until } from "../../../../test/support/scratch.ts";
import { Git, PrunedObject, Repository } from "../index.ts";
import { failureOf } from "./git-error.ts";

/** Folders that each hold a git of 2.54 or later. `.ci/run` sets it where it can install them. */
const newGits = (process.env.MUSTER_TEST_GITS ?? "").split(delimiter).filter(Boolean);

function project(bin = undefined) {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  if (bin) scratch.env.PATH = `${bin}${delimiter}${scratch.env.PATH}`;
  return { ...scratch, open: () => Repository.open(scratch.dir, { env: scratch.env }) };
}

function defineHooks(p) {
  for (const event of ["reference-transaction", "post-index-change", "post-checkout"])
    p.git("config", "--add", "hook.a=b.c.event", event);
  p.git("config", "hook.a=b.c.command", `touch ${p.root}/ran #`);
}

/** Holds `lock` until a git has failed on it, which is longer than git waits by itself. */
async function outwaits(p, lock) {
  const base = p.git("rev-parse", "HEAD");
  const trace = join(p.root, "trace");
  const repo = (await p.open()).withEnv({ ...p.env, GIT_TRACE2: trace });
  p.write({ [lock]: "" });
  const updated = repo.setRef("refs/muster/held", base);
  await until(() => fs.existsSync(trace) && fs.readFileSync(trace, "utf8").includes("code:128"));
  fs.rmSync(join(p.dir, lock));
  await updated;
  expect(p.git("rev-parse", "refs/muster/held")).toBe(base);
}

test("hooks in config are switched off by event and by name", async () => {
  const p = project();
  p.init();
  defineHooks(p);
  const switches = await (await p.open()).git(["config", "--get-regexp", "^hook.*enabled"]);
  expect(switches.split("\n")).toEqual(
    expect.arrayContaining(["hook.reference-transaction.enabled false", "hook.a=b.c.enabled false"]),
  );
});

test.skipIf(newGits.length === 0)("a git that has hooks in config runs none of them", async () => {
  for (const bin of newGits) {
    const p = project(bin);
    const base = p.init();
    defineHooks(p);
    const repo = await p.open();
    await repo.setRef("refs/muster/x", base);
    await repo.git(["worktree", "add", "--detach", join(p.root, "tree")]);
    expect(fs.existsSync(join(p.root, "ran")), bin).toBe(false);
    p.git("branch", "mine");
    expect(fs.existsSync(join(p.root, "ran")), "the user's own git runs them").toBe(true);
  }
});

test("a ref that another git has locked is written once it is free", async () => {
  const p = project();
  p.init();
  await outwaits(p, ".git/refs/muster/held.lock");
});

test.skipIf(newGits.length === 0)("so is one in a reftable", async () => {
  const p = project(newGits.at(-1));
  p.git("init", "-q", "--ref-format=reftable");
  p.commit({ a: "a" });
  await outwaits(p, ".git/reftable/tables.list.lock");
});

test("whatever meets a pruned object fails as transient", async () => {
  const p = project();
  const base = p.init();
  const repo = await p.open();
  const blob = await repo.git(["hash-object", "-w", "--stdin"], { input: "new" });
  const tree = await repo.git(["mktree"], { input: `100644 blob ${blob}\tnew\n` });
  const commit = await repo.commits.write(tree, [base], "Unheld\n");
  const tip = p.commit({ other: "other" });
  await repo.commits.read(tip);
  p.git("gc", "-q", "--prune=now");
  const uses = [
    () => repo.setRef("refs/muster/x", commit),
    () => repo.replay(commit, base),
    () => repo.replay(commit, tip),
    () => repo.changes(base, commit),
    () => repo.isAncestor(commit, tip),
    () => repo.git(["read-tree", tree]),
    () => repo.git(["ls-tree", tree]),
    () => repo.withEnv(p.env).commits.read(commit),
  ];
  for (const use of uses) {
    const error = await use().catch((thrown) => thrown);
    expect(error, `${use}: ${error.message}`).toBeInstanceOf(PrunedObject);
    expect(error.transient).toBe(true);
  }
  await expect(repo.commits.read("no-such-branch")).rejects.toMatchObject({ transient: false });
});

test("nothing is written while a gc is pruning", async () => {
  const p = project();
  const base = p.init();
  const repo = await p.open();
  const gc = spawn("sh", ["-c", "read line", "git", "gc", "--prune=now"]);
  onTestFinished(() => void gc.kill());
  p.write({ ".git/gc.pid": `${gc.pid} ${hostname()}` });
  const updated = repo.setRef("refs/muster/x", base);
  // The same write from a runner that does not wait takes as long as this one would have.
  await new Git(p.dir, p.env).run(["update-ref", "refs/muster/y", base]);
  expect(p.git("for-each-ref", "--format=%(refname)", "refs/muster")).toBe("refs/muster/y");
  gc.stdin.end();
  await updated;
  expect(p.git("rev-parse", "refs/muster/x")).toBe(base);
});

test.each([
  ["error: unable to create temporary file: No such file or directory", true],
  ["fatal: Unable to create '/r/.git/packed-refs.lock': File exists.", true],
  ["fatal: prepare: cannot lock references", true],
  ["fatal: Unable to create '/r/.git/worktrees/w/index.lock': File exists.", false],
  [`fatal: cannot lock ref 'refs/heads/a': is at ${"a".repeat(40)} but expected ${"b".repeat(40)}`, false],
  ["error: unable to create temporary file: No space left on device", false],
])("%s: transient is %s", (stderr, transient) => {
  expect(failureOf(["any"], stderr).transient).toBe(transient);
});
