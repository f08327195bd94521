import { chmodSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { changedPaths, project, put, read } from "../project.fixture.ts";

describe("snapshots", () => {
  test("odd names, renames, binaries, links and modes are kept intact", async () => {
    const p = await project({
      "old.txt": "moves",
      "run.sh": "",
      "was-file": "",
      "was-dir/x": "",
      "link/x": "",
      "to/x": "new",
    });
    const worktree = await p.newPool().acquire({ base: p.base });
    const at = (name) => join(worktree.path, name);
    for (const name of ["was-file", "was-dir", "link"]) rmSync(at(name), { recursive: true });
    const odd = ["-rf", `a "b" 'c'`, "é ü", ":(glob)*", "new\nline", "was-file/x", "was-dir"];
    put(worktree, {
      ...Object.fromEntries(odd.map((name) => [name, name])),
      blob: Buffer.from([0, 255, 13, 10]),
    });
    renameSync(at("old.txt"), at("new.txt"));
    chmodSync(at("run.sh"), 0o755);
    symlinkSync("to", at("link"));
    const { commit, changed } = await worktree.snapshot({ ref: "refs/muster/work" });

    expect(p.git("rev-parse", "refs/muster/work", `${commit}^`)).toBe(`${commit}\n${p.base}`);
    expect(changed).toContainEqual({ path: "old.txt", status: "deleted" });
    expect(changed).toContainEqual({ path: "new\nline", status: "added" });
    p.gitIn(worktree, "add", "-A");
    expect(p.git("rev-parse", `${commit}^{tree}`)).toBe(p.gitIn(worktree, "write-tree"));
  });

  test.runIf(process.platform === "linux")("a name that is not UTF-8 is kept, and later swept", async () => {
    const p = await project();
    const pool = p.newPool();
    const worktree = await pool.acquire({ base: p.base });
    writeFileSync(Buffer.from(`${worktree.path}/caf\xe9`, "latin1"), "x");
    expect(p.git("ls-tree", "--name-only", (await worktree.snapshot()).commit)).toContain('"caf\\351"');
    worktree.release();
    expect(readdirSync((await pool.acquire({ base: p.base })).path)).toEqual([".git", "a.txt", "b.txt"]);
  });

  test("the worker still sees its edits, and undoing them leaves no change", async () => {
    const p = await project();
    const worktree = await p.newPool().acquire({ base: p.base });
    expect(await worktree.snapshot()).toBeUndefined();
    put(worktree, { "a.txt": "x\n", "new.txt": "" });
    expect(await changedPaths(worktree)).toEqual(["a.txt", "new.txt"]);
    expect(p.gitIn(worktree, "status", "--porcelain")).toBe(" M a.txt\n?? new.txt");
    p.gitIn(worktree, "checkout", "a.txt");
    rmSync(join(worktree.path, "new.txt"));
    expect(await worktree.snapshot()).toBeUndefined();
  });

  test("content shows as edits to the base", async () => {
    const p = await project();
    const content = p.change({ "a.txt": "earlier\n", "new.txt": "" });
    const worktree = await p.newPool().acquire({ base: p.base, content });
    expect(p.gitIn(worktree, "rev-parse", "HEAD")).toBe(p.base);
    expect(p.gitIn(worktree, "status", "--porcelain")).toBe(" M a.txt\n?? new.txt");
    expect(await changedPaths(worktree)).toEqual(["a.txt", "new.txt"]);
  });

  test("a worker's commits are folded into one, without its edits to the board", async () => {
    const p = await project({ ".gitignore": "*.gen\n", ".tasks/1.json": "1", "a.txt": "a" });
    const worktree = await p.newPool().acquire({ base: p.base });
    put(worktree, {
      "a.txt": "1",
      ".tasks/1.json": "done",
      ".tasks/2.json": "2",
      "wanted.gen": "",
      "junk.gen": "",
    });
    p.gitIn(worktree, "add", "-f", "wanted.gen", ".tasks");
    p.gitIn(worktree, "commit", "-qam", "One");
    put(worktree, { "b.txt": "2" });
    expect(await changedPaths(worktree)).toEqual(["a.txt", "b.txt", "wanted.gen"]);
    expect(p.git("rev-parse", `${(await worktree.snapshot()).commit}^`)).toBe(p.base);
  });

  test("a file that becomes ignored after a snapshot drops out of the next", async () => {
    const p = await project();
    const worktree = await p.newPool().acquire({ base: p.base });
    put(worktree, { "dist/out.js": "" });
    await worktree.snapshot();
    put(worktree, { ".gitignore": "dist\n" });
    expect(await changedPaths(worktree)).toEqual([".gitignore"]);
  });

  test("a user's branch that the worker checked out is left, and does not move", async () => {
    const p = await project();
    p.git("branch", "feature");
    const pool = p.newPool();
    const worktree = await pool.acquire({ base: p.base });
    p.gitIn(worktree, "switch", "-q", "feature");
    put(worktree, { "a.txt": "new" });
    expect(await changedPaths(worktree)).toEqual(["a.txt"]);
    p.gitIn(worktree, "commit", "-qam", "Later");
    p.gitIn(worktree, "switch", "-q", "feature");
    worktree.release();
    await pool.acquire({ base: p.change({ "b.txt": "next" }) });
    expect(p.git("rev-parse", "feature")).toBe(p.base);
    expect(await p.repo.checkedOutAt("refs/heads/feature")).toBeUndefined();
  });

  test("edits are found, and the user's index is safe, whatever the worker did to its git state", async () => {
    const p = await project();
    const worktree = await p.newPool().acquire({ base: p.base });
    p.gitIn(worktree, "update-index", "--assume-unchanged", "a.txt");
    put(worktree, { "a.txt": "hidden" });
    expect(await changedPaths(worktree)).toEqual(["a.txt"]);
    writeFileSync(p.gitIn(worktree, "rev-parse", "--git-path", "index"), "damaged");
    put(worktree, { ".git": `gitdir: ${p.dir}/.git\n`, "b.txt": "too" });
    expect(await changedPaths(worktree)).toEqual(["a.txt", "b.txt"]);
    expect(p.git("status", "--porcelain")).toBe("");
    expect(read(worktree, ".git")).toContain("/worktrees/");
  });

  test("files in a repository that the worker created are kept as files", async () => {
    const p = await project({ ".gitignore": "node_modules\n" });
    const worktree = await p.newPool().acquire({ base: p.base });
    put(worktree, { "app/main.js": "", "app/node_modules/x.js": "" });
    p.gitIn(worktree, "init", "-q", "app");
    expect(await changedPaths(worktree)).toEqual(["app/main.js"]);
  });

  test("the user's sparse checkout does not hide files from a task", async () => {
    const p = await project({ "in/a": "", "out/b": "b" });
    p.git("sparse-checkout", "set", "in");
    const worktree = await p.newPool().acquire({ base: p.base });
    expect(read(worktree, "out/b")).toBe("b");
    expect(await worktree.snapshot()).toBeUndefined();
    expect(existsSync(join(p.dir, "out"))).toBe(false);
  });
});

describe("reuse", () => {
  test("nothing of an earlier task is left but the caches that the user names", async () => {
    const p = await project({ ".gitignore": "dist\ntarget\n", "a.txt": "a\n", "b.txt": "b\n" });
    const pool = p.newPool({ keepCaches: ["target", "venv"] });
    const first = await pool.acquire({ base: p.base });
    put(first, { "a.txt": "x\n" });
    p.gitIn(first, "commit", "-qam", "Mine");
    expect(() => p.gitIn(first, "merge", p.change({ "a.txt": "y\n" }))).toThrow();
    put(first, {
      "b.txt": "x\n",
      "stray/file": "",
      "dist/out": "",
      "target/cache": "",
      "venv/not-ignored": "",
    });
    p.gitIn(first, "init", "-q", "nested");
    first.release();

    const second = await pool.acquire({ base: p.change({ "c.txt": "c" }) });
    expect(second).toMatchObject({ path: first.path, reused: false });
    expect(readdirSync(second.path)).toEqual([".git", ".gitignore", "a.txt", "b.txt", "c.txt", "target"]);
    expect(read(second, "b.txt")).toBe("b\n");
    expect(p.gitIn(second, "status")).not.toMatch(/merg|Changes|Untracked/);
    expect(await second.snapshot()).toBeUndefined();
    await expect(first.snapshot()).rejects.toThrow(/after its release/);
  });

  test("sixteen holders at once get a worktree each", async () => {
    const p = await project();
    const pool = p.newPool();
    const worktrees = await Promise.all(Array.from({ length: 16 }, () => pool.acquire({ base: p.base })));
    for (const [n, worktree] of worktrees.entries()) put(worktree, { [`${n}.txt`]: "" });
    expect(await Promise.all(worktrees.map(changedPaths))).toEqual(worktrees.map((_, n) => [`${n}.txt`]));
  });
});
