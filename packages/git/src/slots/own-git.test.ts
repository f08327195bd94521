import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { UnsavedEdits } from "../index.ts";
import { changedPaths, project, put, read } from "../project.fixture.ts";

test("git in a worktree reads the user's history and settings, and cannot change them", async () => {
  const p = await project();
  p.git("tag", "-am", "One", "v1");
  p.git("branch", "feature");
  p.git("config", "my.setting", "mine");
  p.write({ "a.txt": "stashed" });
  p.git("stash");
  const state = () => [
    p.git("for-each-ref"),
    p.git("stash", "list"),
    readFileSync(join(p.dir, ".git/config"), "utf8"),
  ];
  const before = state();
  const pool = p.newPool();
  const worktree = await pool.acquire({ base: p.base });
  expect(p.sh(worktree, "git describe; git diff main; git config my.setting")).toBe("v1\nmine");
  p.sh(
    worktree,
    `git stash; if git stash pop; then exit 1; fi; git branch -D feature; git tag -d v1; git config my.setting theirs
    git commit --allow-empty -m Mine; git branch -f main; git gc -q --prune=now; git worktree prune`,
  );
  expect(await changedPaths(worktree)).toEqual([]);
  expect(state()).toEqual(before);
  expect(p.git("fsck", "--no-dangling")).toBe("");
  worktree.release();
  expect(p.sh(await pool.acquire({ base: p.base }), "git describe feature; git config my.setting")).toBe(
    "v1\nmine",
  );
});

test("worktrees get nested submodules at their gitlinks, and edits inside them are refused by name", async () => {
  const p = await project();
  p.sh(
    { path: p.root },
    `export GIT_ALLOW_PROTOCOL=file
    for name in inner lib; do git init -q $name; echo 1 > $name/f; git -C $name add f; git -C $name commit -qm One; done
    git -C lib submodule -q add ../inner; git -C lib commit -qm Nest
    cd project; git submodule -q add ../lib; git submodule -q add ../inner absent; git commit -qm Add
    git submodule -q update --init --recursive; git submodule -q deinit absent
    echo 2 > lib/f; git -C lib commit -qam Two; rm -rf ../lib ../inner`,
  );
  expect((await p.repo.inspect({ exclude: [] })).join()).toContain("Submodules (absent) are empty");
  const pool = p.newPool();
  const first = await pool.acquire({ base: "HEAD" });
  expect(p.sh(first, "cat lib/f lib/inner/f; git status --porcelain")).toBe("1\n1");
  expect(await first.snapshot()).toBeUndefined();
  put(first, { "lib/inner/f": "edit", "lib/new": "", "absent/x": "", "a.txt": "edit" });
  const error = await first.snapshot().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnsavedEdits);
  expect(error.message).toContain("absent/x, lib/new, lib/inner/f");
  expect(error.saved.changed).toEqual([{ path: "a.txt", status: "modified" }]);
  first.release();

  const second = await pool.acquire({ base: "HEAD" });
  expect([second.path, read(second, "lib/inner/f"), await changedPaths(second)]).toEqual([
    first.path,
    "1\n",
    [],
  ]);
  p.sh(second, `git -C lib checkout -q ${p.git("-C", "lib", "rev-parse", "HEAD")}`);
  expect([read(second, "lib/f"), p.sh(second, "git -C lib rev-parse --show-toplevel")]).toEqual([
    "2\n",
    join(second.path, "lib"),
  ]);
  const { commit, changed } = await second.snapshot();
  expect(changed).toEqual([{ path: "lib", status: "modified" }]);
  second.release();
  expect(p.sh(await pool.acquire({ base: commit }), "cat lib/f lib/inner/f")).toBe("2\n1");
});
