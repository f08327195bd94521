// A small run for a test to kill: it lands 1.txt, 2.txt and so on, going on from where the branch is.
import assert from "node:assert";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ProcessScope } from "@muster/host";
import { commitMessage, MergeQueue, Repository, WorktreePool } from "../index.ts";

const [folder, scopes, last] = process.argv.slice(2);
const ref = "refs/heads/run";
const { signal } = new AbortController();
const repo = await Repository.open(process.cwd(), { env: new ProcessScope(scopes).mark(process.env) });
const setup = async (path) => writeFileSync(join(path, "made-by-setup"), "");
const pool = new WorktreePool(repo, { folder, exclude: [], setup });
const requirePrepared = ({ path }) => {
  assert.equal(readdirSync(join(path, "node_modules")).length, 30);
  assert(existsSync(join(path, "made-by-setup")));
};
const verify = async ({ worktree }) => {
  await worktree.prepare(signal);
  requirePrepared(worktree);
  return { ok: true, detail: "" };
};
const queue = new MergeQueue(repo, pool, { signal, verify, guardRef: "refs/muster/guard" });

const next = (await repo.trailers("main", ref, "Task")).size + 1;
console.log("started");
await repo.clearStaleLocks({ refs: [ref, "refs/muster/"] });
await pool.recover(new Set([String(next)]));
for (let n = next; n <= Number(last); n++) {
  const id = String(n);
  const worktree = await pool.acquire({ base: await queue.tip(ref), key: id });
  requirePrepared(worktree);
  writeFileSync(join(worktree.path, `${id}.txt`), id);
  writeFileSync(join(worktree.path, "package.json"), id);
  await worktree.prepare(signal);
  const { commit } = await worktree.snapshot({ ref: "refs/muster/work" });
  worktree.release();
  const message = commitMessage({ subject: id, trailers: [["Task", id]] });
  assert.equal((await queue.submit({ id, ref, commit, message, verify: true })).kind, "landed");
}
