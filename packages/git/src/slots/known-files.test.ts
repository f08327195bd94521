import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MergeQueue, WorktreePool } from "../index.ts";
import { LISTING, never, project, put, read } from "../project.fixture.ts";

const FILES = {
  ".gitignore": "*.log\n",
  ".gitattributes": "*.bat eol=crlf\n*.txt text\n*.id ident\n",
  "run.bat": "one\n",
  "a.txt": "a\n",
  "x.id": "$Id$\n",
  "left/deep/f": "1",
  "right/deep/f": "2",
  "src/a": "a",
  "src/b": "b",
};

test("whatever a worker does, its snapshot is git's, and the check and the next task get a fresh clone", async () => {
  const p = await project(FILES);
  const pool = p.newPool();
  const cloned = (commit) =>
    p.sh(
      { path: p.root },
      `rm -rf clone; git clone -qns project clone; cd clone; git checkout -q ${commit}; ${LISTING}`,
    );
  const atBase = cloned(p.base);
  for (const script of [
    "cp -p src/a ../was; printf z > src/a; touch -r ../was src/a; chmod +x src/b",
    "mv left tmp; mv right left; mv tmp right",
    "mkdir -p new/empty; echo n > new/n; echo l > new/x.log; echo s > src.c; rm src/a; mv src/b src/c",
    "rm left/deep/f; mkfifo src/pipe",
    "printf 'b\\r\\n' > a.txt",
    "printf 'two\\r\\n' > run.bat",
    "echo more >> x.id",
    "mv src elsewhere; ln -s elsewhere src",
  ]) {
    const worktree = await pool.acquire({ base: p.base });
    expect(p.sh(worktree, `${LISTING}; git status --porcelain`), script).toBe(atBase);
    p.sh(worktree, script);
    const { commit } = await worktree.snapshot({ last: true });
    const byGit = `export GIT_INDEX_FILE=${p.root}/index; rm -f $GIT_INDEX_FILE; git add -A; git write-tree`;
    expect(p.git("rev-parse", `${commit}^{tree}`), script).toBe(p.sh(worktree, byGit));
    await worktree.freshen(never);
    expect(p.sh(worktree, LISTING), script).toBe(cloned(commit));
    const shown = p.sh(worktree, "git diff --no-renames --name-status HEAD");
    expect(shown, script).toBe(p.git("diff", "--no-renames", "--name-status", p.base, commit));
    worktree.release();
  }
});

test("what is written after the last snapshot is gone by the refresh after next", async () => {
  const p = await project(FILES);
  const pool = p.newPool();
  const first = await pool.acquire({ base: p.base });
  await first.snapshot({ last: true });
  put(first, { "src/a": "late", "left/deep/late": "" });
  first.release();
  (await pool.acquire({ base: p.base })).release();
  expect(p.sh(await pool.acquire({ base: p.base }), "cat src/a; ls left/deep")).toBe("af");
});

test.runIf(process.platform === "linux")(
  "hundreds of files are stored as one pack, beside converted and empty ones",
  async () => {
    const p = await project(FILES);
    const worktree = await p.newPool().acquire({ base: p.base });
    const many = Array.from({ length: 200 }, (_, n) => [`many/${n}`, `file ${n}`]);
    put(worktree, { "0": "", "1.txt": "one\r\n", ...Object.fromEntries(many) });
    const { commit, changed } = await worktree.snapshot();
    expect([changed.length, p.git("cat-file", "-s", `${commit}:1.txt`)]).toEqual([202, "4"]);
    expect(p.git("count-objects", "-v")).toContain("in-pack: 200\npacks: 1\n");
    expect(p.git("fsck", "--no-dangling")).toBe("");
  },
);

test("a commit with a .git folder, in any case, is refused as git refuses it", async () => {
  const p = await project();
  const pool = p.newPool();
  (await pool.acquire({ base: p.base })).release();
  const mktree = (input) => p.repo.git(["mktree"], { input });
  const inner = await mktree(`100644 blob ${p.git("rev-parse", "HEAD:a.txt")}\tconfig\n`);
  const commit = await p.repo.commits.write(await mktree(`040000 tree ${inner}\t.GIT\n`), [p.base], "Bad\n");
  await expect(pool.acquire({ base: commit })).rejects.toThrow(/invalid path/);
});

test.runIf(process.platform === "linux")(
  "a one-file change is checked and landed with no new git",
  async () => {
    const p = await project(FILES);
    const trace = join(p.root, "trace");
    const repo = p.repo.withEnv({ ...p.env, GIT_TRACE: trace });
    const pool = new WorktreePool(repo, { folder: p.folder, exclude: [] });
    const verify = async ({ worktree }) => ({ ok: read(worktree, "a.txt") !== "a\n" });
    const queue = new MergeQueue(repo, pool, { signal: never, verify });
    p.git("branch", "out");
    for (const name of ["a.txt", "src/a", "src/b"]) {
      writeFileSync(trace, "");
      const worktree = await pool.acquire({ base: p.base });
      expect(p.sh(worktree, "git rev-parse out")).toBe(p.git("rev-parse", "out"));
      put(worktree, { [name]: "edit\n" });
      const { commit } = await worktree.snapshot({ last: true });
      await worktree.freshen(never);
      await worktree.snapshot({ last: true });
      worktree.release();
      await queue.submit({ id: name, ref: "refs/heads/out", commit, message: "M\n", verify: true });
    }
    const started = [...readFileSync(trace, "utf8").matchAll(/built-in: git (\S+)/g)].map(([, name]) => name);
    // Those that stay running are replaced now and then.
    expect(started.filter((name) => !["update-ref", "cat-file", "check-attr"].includes(name))).toEqual([]);
    expect(p.git("diff", "--name-only", "main", "out")).toBe("a.txt\nsrc/a\nsrc/b");
  },
);
