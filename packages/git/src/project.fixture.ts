import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { makeScratch } from "../../../test/support/scratch.ts";
import { Repository, WorktreePool } from "./index.ts";

export const never = new AbortController().signal;

const identity = { GIT_AUTHOR_NAME: "T", GIT_COMMITTER_NAME: "T", EMAIL: "t@example.invalid" };

export function scratchFolder() {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  return scratch;
}

/** A repository with one commit, `base`. Each `newPool` stands for a new process on the same folder. */
export async function project(files = { "a.txt": "a\n", "b.txt": "b\n" }) {
  const scratch = scratchFolder();
  const base = scratch.init(files);
  const repo = await Repository.open(scratch.dir, { env: scratch.env });
  const folder = join(scratch.root, "pool");
  const newPool = (options = {}) => new WorktreePool(repo, { folder, exclude: [".tasks"], ...options });
  /** A commit on `parent` that no branch holds. */
  const change = (edits, parent = base) => {
    scratch.git("checkout", "-q", "--detach", parent);
    const commit = scratch.commit(edits);
    scratch.git("checkout", "-q", "main");
    return commit;
  };
  const gitIn = (worktree, ...args) => scratch.git("-C", worktree.path, ...args);
  /** Runs a worker's script, which stops at the first failure. */
  const sh = (worktree, script) =>
    execFileSync("sh", ["-ec", script], {
      cwd: worktree.path,
      env: { ...scratch.env, ...identity },
      encoding: "utf8",
      stdio: "pipe",
    }).trimEnd();
  return { ...scratch, sh, base, repo, folder, newPool, change, gitIn };
}

export function put(worktree, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(worktree.path, name)), { recursive: true });
    writeFileSync(join(worktree.path, name), content);
  }
}

export const read = (worktree, name) => readFileSync(join(worktree.path, name), "utf8");

export const changedPaths = async (worktree) =>
  (await worktree.snapshot())?.changed.map((change) => change.path) ?? [];

/** Every name, type, mode and checksum. */
export const LISTING = `find . -path ./.git -prune -o -exec ls -ld {} + | awk '{print $1, $NF}' | LC_ALL=C sort
  find . -path ./.git -prune -o -type f -exec cksum {} + | LC_ALL=C sort`;
