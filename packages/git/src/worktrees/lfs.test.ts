import { expect, test } from "vitest";
import { lacks } from "../../../../test/support/programs.ts";
import { MergeQueue } from "../index.ts";
import { never, project, put, read } from "../project.fixture.ts";

test.skipIf(lacks("git-lfs"))("an LFS file lands as a pointer, and checks out whole", async () => {
  const p = await project({ ".gitattributes": "*.bin filter=lfs -text\n" });
  p.git("lfs", "install", "--local", "--skip-repo");
  const base = p.commit({ "data.bin": "old\n" });
  p.git("branch", "out");
  const pool = p.newPool();
  const worktree = await pool.acquire({ base });
  expect(read(worktree, "data.bin")).toBe("old\n");
  put(worktree, { "data.bin": "new\n" });
  const { commit } = await worktree.snapshot();
  const queue = new MergeQueue(p.repo, pool, { signal: never });
  const landing = await queue.submit({ id: "1", ref: "refs/heads/out", commit, message: "Change\n" });
  expect(p.git("show", "out:data.bin")).toContain("oid sha256:");
  expect(read(await pool.acquire({ base: landing.commit }), "data.bin")).toBe("new\n");
});
