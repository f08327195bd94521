import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commitMessage, Repository, WorktreePool } from "../index.ts";
import { project, put, scratchFolder } from "../project.fixture.ts";

const invalid = (pattern) => ({ kind: "invalid", message: expect.stringMatching(pattern) });

describe("opening", () => {
  test("says what is wrong with a folder that cannot hold a run", async () => {
    const { dir, root, env, git } = scratchFolder();
    const open = (cwd, extra = {}) => Repository.open(cwd, { env: { ...env, ...extra } });
    await expect(open(dir)).rejects.toMatchObject(invalid(/not in a git repository.*git init/));
    await expect(open(join(dir, "gone"))).rejects.toMatchObject(invalid(/does not exist/));
    await expect(open(dir, { PATH: root })).rejects.toMatchObject(invalid(/Install git/));
    git("init", "-q");
    await expect(open(dir)).rejects.toMatchObject(invalid(/no commits/));
    git("init", "-q", "--bare", "../bare");
    await expect(open(join(root, "bare"))).rejects.toMatchObject(invalid(/bare/));
    writeFileSync(join(root, "git"), "#!/bin/sh\necho git version 2.37.1\n", { mode: 0o755 });
    await expect(open(dir, { PATH: root })).rejects.toMatchObject(invalid(/2\.38 or newer.*2\.37\.1/));
  });

  test("finds the root from a subfolder, whatever GIT_DIR says", async () => {
    const p = await project({ "src/a.txt": "a" });
    const env = { ...p.env, GIT_DIR: join(p.root, "other"), GIT_INDEX_FILE: join(p.root, "index") };
    const repo = await Repository.open(join(p.dir, "src"), { env });
    expect([repo.root, repo.commonDir]).toEqual([p.dir, join(p.dir, ".git")]);
    expect(await repo.listFiles("HEAD")).toEqual(["src/a.txt"]);
    expect(await repo.currentBranch()).toBe("main");
    expect(await repo.inspect({ exclude: [] })).toEqual([]);
  });

  test("commits with no identity, despite signing and hooks that would fail", async () => {
    const p = await project();
    p.git("config", "commit.gpgSign", "true");
    p.git("config", "gpg.program", "false");
    p.git("config", "user.useConfigOnly", "true");
    for (const hook of ["reference-transaction", "post-checkout", "post-index-change"]) {
      writeFileSync(join(p.dir, ".git/hooks", hook), `#!/bin/sh\ntouch ${p.root}/ran\nexit 1\n`, {
        mode: 0o755,
      });
    }
    const worktree = await p.newPool().acquire({ base: p.base });
    put(worktree, { "a.txt": "new" });
    await worktree.snapshot({ ref: "refs/muster/work" });
    expect(p.git("log", "-1", "--format=%an %ce", "refs/muster/work")).toBe("Muster muster@localhost");
    expect(existsSync(join(p.root, "ran"))).toBe(false);
  });

  test("commits as the user where they have an identity", async () => {
    const p = await project();
    p.git("config", "user.name", "Configured");
    const repo = await Repository.open(p.dir, { env: p.env });
    const { commit } = await repo.replay(p.change({ "a.txt": "1" }), p.base);
    expect(p.git("log", "-1", "--format=%an", commit)).toBe("Configured");
  });

  test("a failure carries git's own words", async () => {
    const { repo, base } = await project();
    await expect(repo.isAncestor("nonsense", base)).rejects.toThrow(/merge-base failed.*nonsense/);
  });
});

describe("inspecting", () => {
  test("warns of uncommitted edits outside the board, and leaves the index alone", async () => {
    const p = await project();
    p.write({ "a.txt": "edited", ".tasks/task_1.json": "{}" });
    utimesSync(join(p.dir, "b.txt"), 1, 1);
    const index = readFileSync(join(p.dir, ".git/index"));
    expect(await p.repo.inspect({ exclude: [".tasks"] })).toEqual([
      expect.stringMatching(/1 file \(a\.txt\)/),
    ]);
    expect(readFileSync(join(p.dir, ".git/index"))).toEqual(index);
  });

  test("a shallow clone with a submodule gets warnings, and works", async () => {
    const p = await project();
    p.git("update-index", "--add", "--cacheinfo", `160000,${p.base},vendor/lib`);
    p.git("commit", "-qm", "Add a submodule");
    p.git("clone", "-q", "--depth=1", `file://${p.dir}`, "../clone");
    const repo = await Repository.open(join(p.root, "clone"), { env: p.env });
    expect((await repo.inspect({ exclude: [] })).join("\n")).toMatch(
      /Submodules \(vendor\/lib\).*\n.*shallow/,
    );
    const worktree = await new WorktreePool(repo, { folder: p.folder, exclude: [] }).acquire({
      base: "HEAD",
    });
    put(worktree, { "a.txt": "new" });
    const { commit } = await worktree.snapshot();
    const replayed = await repo.replay(commit, "HEAD");
    expect(await repo.changes("HEAD", replayed.commit)).toEqual([{ path: "a.txt", status: "modified" }]);
  });

  test("refuses LFS files when LFS is not set up", async () => {
    const { repo } = await project({ ".gitattributes": "*.bin filter=lfs\n", "big.bin": "pointer" });
    await expect(repo.inspect({ exclude: [] })).rejects.toMatchObject(invalid(/big\.bin.*git lfs install/));
  });
});

describe("names and refs", () => {
  test("a revision is text, never an option", async () => {
    const p = await project();
    p.git("tag", "-am", "Release", "v1");
    for (const rev of ["main", "v1", p.base.slice(0, 8), ":/Start", "HEAD@{0}"]) {
      expect(await p.repo.resolve(rev), rev).toBe(p.base);
    }
    for (const rev of [
      "",
      "--all",
      "^main",
      "main..main",
      "nope",
      "main:a.txt",
      "a\nmain",
      "@{u}",
      "f".repeat(40),
    ]) {
      expect(await p.repo.resolve(rev), rev).toBeUndefined();
    }
  });

  test("branch names that git could not create are refused", async () => {
    const { repo } = await project();
    await repo.checkBranchName("muster/é-1");
    for (const name of ["", "-f", "a b", "a..b", "HEAD", "@{-1}", "x.lock", "main/sub"]) {
      await expect(repo.checkBranchName(name), name).rejects.toMatchObject({ kind: "invalid" });
    }
  });

  test("refs are created once, listed by prefix and deleted, packed or not", async () => {
    const { repo, base, git } = await project();
    expect(await repo.createRef("refs/muster/r1/a", base)).toBe(true);
    git("pack-refs", "--all");
    expect(await repo.createRef("refs/muster/r1/a", base)).toBe(false);
    await repo.setRef("refs/muster/r1/deep/b", base);
    await repo.setRef("refs/muster/r2/c", base);
    const refs = await repo.listRefs("refs/muster/r1/");
    expect([...refs]).toEqual([
      ["refs/muster/r1/a", base],
      ["refs/muster/r1/deep/b", base],
    ]);
    await repo.deleteRefs([...refs.keys(), "refs/muster/absent"]);
    expect([...(await repo.listRefs("refs/muster")).keys()]).toEqual(["refs/muster/r2/c"]);
  });

  test("a dead run's locks are cleared, and the user's are not", async () => {
    const p = await project();
    const mine = ["refs/heads/run.lock", "refs/muster/r1/work/1.lock"];
    const theirs = ["index.lock", "packed-refs.lock", "refs/heads/main.lock", "refs/muster/r10/x.lock"];
    p.write(Object.fromEntries([...mine, ...theirs].map((name) => [`.git/${name}`, ""])));
    const cleared = await p.repo.clearStaleLocks({ refs: ["refs/heads/run", "refs/muster/r1/"] });
    expect(cleared).toEqual(mine.map((name) => join(p.dir, ".git", name)));
    expect([...mine, ...theirs].filter((name) => existsSync(join(p.dir, ".git", name)))).toEqual(theirs);
  });

  test("the lock on packed refs is cleared if a run died while deleting refs", async () => {
    const p = await project();
    const dead = { pid: spawnSync("true").pid, host: hostname(), started: "0" };
    p.write({ ".git/packed-refs.lock": "", ".git/muster-deleting-1": JSON.stringify(dead) });
    utimesSync(join(p.dir, ".git/packed-refs.lock"), 1, 1);
    expect(await p.repo.clearStaleLocks({ refs: [] })).toEqual([join(p.dir, ".git/packed-refs.lock")]);
  });
});

describe("reading", () => {
  test("files are read and searched by their exact names", async () => {
    const big = `${"x".repeat(16 * 1024 * 1024 - 3)}needle${"y".repeat(100_000)}`;
    const files = {
      "-a b.js": "needle",
      "*.js": "hay",
      "é\n.js": "a needle",
      "d/empty": "",
      "d/same": "needle",
      big,
    };
    const { repo, base } = await project(files);
    const names = Object.keys(files);
    expect((await repo.listFiles(base)).sort()).toEqual([...names].sort());
    expect(await repo.filesMatching(base, [...names, "absent"], /needle/g)).toEqual([
      "-a b.js",
      "é\n.js",
      "d/same",
      "big",
    ]);
    expect(await repo.filesMatching(base, ["d/empty", "*.js"], /^$/)).toEqual(["d/empty"]);
    expect(await repo.readFile(base, "*.js")).toBe("hay");
    expect(await repo.readFile(base, "d/empty")).toBe("");
    expect(await repo.readFile(base, "d")).toBeUndefined();
    expect(await repo.readFile(base, "absent")).toBeUndefined();
  });

  test("a diff keeps to its paths and its size", async () => {
    const p = await project();
    const commit = p.change({ "a.txt": "line\n".repeat(100_000), "*.txt": "star\n" });
    expect(await p.repo.diff(p.base, commit, { paths: ["*.txt"] })).toMatch(
      /^diff[^@]*@@ -0,0 \+1 @@\n\+star\n$/,
    );
    const cut = await p.repo.diff(p.base, commit, { maxBytes: 500 });
    expect(cut).toMatch(/\+line\n\[diff cut at 500 bytes\]\n$/);
    expect(cut.length).toBeLessThan(530);
  });

  test("a subject or body can neither forge nor hide a trailer", async () => {
    const p = await project();
    const commit = (parts) => p.commit({}, commitMessage(parts));
    const body =
      "Muster-Task: 8\n\n# ------------------------ >8 ------------------------\n---\n\0\nMuster-Task: 9";
    const trailers = [
      ["Muster-Task", "1"],
      ["Muster-Task", "2"],
      ["Note", "x\nMuster-Task: 5"],
    ];
    const real = commit({ subject: "Do it\n\nMuster-Task: 7", body, trailers });
    commit({ subject: "Muster-Task: 6", trailers: [] });
    commit({ subject: "Other", body: "Muster-Task: 4", trailers: [] });
    expect([...(await p.repo.trailers(p.base, "main", "Muster-Task"))]).toEqual([
      ["1", real],
      ["2", real],
    ]);
    expect(p.git("log", "-1", "--format=%(trailers:key=Muster-Task,valueonly)", real)).toBe("1\n2");
  });
});

describe("merging", () => {
  test("replay applies one commit's change, and not that of its unlanded parent", async () => {
    const p = await project();
    const commit = p.change({ "b.txt": "mine\n" }, p.change({ "a.txt": "unlanded\n" }));
    const onto = p.change({ "c.txt": "c\n" });
    const replayed = await p.repo.replay(commit, onto);
    expect(replayed).toMatchObject({ conflicts: [], empty: false });
    expect(p.git("rev-parse", `${replayed.commit}^`)).toBe(onto);
    expect(await p.repo.changes(onto, replayed.commit)).toEqual([{ path: "b.txt", status: "modified" }]);
    expect((await p.repo.replay(commit, replayed.commit)).empty).toBe(true);
  });

  test("replay applies a change again after it was reverted", async () => {
    const p = await project();
    const commit = p.change({ "a.txt": "new\n" });
    const replayed = await p.repo.replay(commit, p.change({ "a.txt": "a\n" }, commit));
    expect(await p.repo.readFile(replayed.commit, "a.txt")).toBe("new\n");
  });

  test("replay names conflicts and marks them", async () => {
    const p = await project();
    const replayed = await p.repo.replay(p.change({ "é a": "mine\n" }), p.change({ "é a": "theirs\n" }));
    expect(replayed.conflicts).toEqual(["é a"]);
    expect(await p.repo.readFile(replayed.commit, "é a")).toMatch(/<{7}.*\ntheirs\n={7}\nmine\n>{7}/);
  });

  test("squash folds commits into one and leaves the board out", async () => {
    const p = await project({ "a.txt": "a", ".tasks/1.json": "1" });
    const boardOnly = p.change({ ".tasks/1.json": "edited", ".tasks/2.json": "2" });
    const onto = p.change({ "c.txt": "c" });
    const commit = await p.repo.squash(p.change({ "a.txt": "new" }, boardOnly), onto, {
      exclude: [".tasks"],
    });
    expect(p.git("rev-parse", `${commit}^`)).toBe(p.base);
    expect(await p.repo.changes(p.base, commit)).toEqual([{ path: "a.txt", status: "modified" }]);
    expect(await p.repo.squash(boardOnly, onto, { exclude: [".tasks"] })).toBeUndefined();
  });

  test("a side ref catches up, stays put on a conflict, and squashes to its own change", async () => {
    const p = await project();
    const side = "refs/muster/side";
    await p.repo.setRef(side, p.change({ "a.txt": "side\n" }));
    const tip = p.change({ "b.txt": "tip\n" });
    expect(await p.repo.catchUp(side, tip)).toEqual([]);
    const caughtUp = await p.repo.resolve(side);
    expect(await p.repo.readFile(side, "b.txt")).toBe("tip\n");
    expect(await p.repo.catchUp(side, tip)).toEqual([]);
    expect(await p.repo.catchUp(side, p.change({ "a.txt": "clash\n" }, tip))).toEqual(["a.txt"]);
    expect(await p.repo.resolve(side)).toBe(caughtUp);
    expect(await p.repo.changes(tip, await p.repo.squash(side, tip))).toEqual([
      { path: "a.txt", status: "modified" },
    ]);
  });
});
