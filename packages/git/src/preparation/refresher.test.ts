import { linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MergeQueue } from "../index.ts";
import { LISTING, never, project, put, read } from "../project.fixture.ts";

test("after any tampering and a change of attributes, a reused worktree equals a new one", async () => {
  const p = await project({ ".gitignore": "node_modules\ntarget\n", "a.txt": "a\n", "src/b.txt": "b\n" });
  p.write({ "node_modules/x/lib/i.js": "one", "node_modules/x/gone.js": "", "node_modules/y/i.js": "" });
  p.sh({ path: p.dir }, `mkdir "node_modules/$(printf 'caf\\351')" || true`);
  const pool = p.newPool();
  const first = await pool.acquire({ base: p.base });
  const untouched = p.sh(first, "ls -i node_modules/y/i.js");
  p.sh(
    first,
    `chmod 600 a.txt; chmod 700 src node_modules/y; mkdir -p src/empty target/debug; mkfifo src/pipe; git init -q src
    cd node_modules; cp -p x/lib/i.js ../was; printf two > x/lib/i.js; touch -r ../was x/lib/i.js
    rm x/gone.js; mkdir .cache; touch .cache/c x/lib/new.js`,
  );
  first.release();
  for (const base of [p.base, p.change({ "src/.gitattributes": "* text eol=crlf\n" }), p.base]) {
    const reused = await pool.acquire({ base });
    const fresh = await p.newPool({ folder: join(p.root, "other") }).acquire({ base, purpose: "verify" });
    expect(reused.path).toBe(first.path);
    expect(p.sh(reused, LISTING)).toBe(p.sh(fresh, LISTING));
    expect(read(reused, "src/b.txt")).toBe(base === p.base ? "b\n" : "b\r\n");
    expect(p.sh(reused, "ls -i node_modules/y/i.js")).toBe(untouched);
    reused.release();
    await p.newPool({ folder: join(p.root, "other") }).removeAll();
  }
});

test("an install is made again only when it was altered, and shares no file with its store", async () => {
  const p = await project({ ".gitignore": "node_modules\n" });
  const store = join(p.root, "store.js");
  writeFileSync(store, "stored");
  let runs = 0;
  const setup = async (path) => {
    runs++;
    for (const folder of ["node_modules", "node_modules/x", "tmp"]) mkdirSync(join(path, folder));
    linkSync(store, join(path, "node_modules/x/i.js"));
  };
  const pool = p.newPool({ setup });
  const worktree = await pool.acquire({ base: p.base });
  put(worktree, { "node_modules/.cache/c": "", "a.txt": "edit" });
  await worktree.snapshot();
  expect(await worktree.freshen(never)).toEqual(["node_modules/.cache/c"]);
  expect([runs, p.sh(worktree, "ls -A node_modules; ls -d tmp")]).toEqual([1, "x\ntmp"]);
  put(worktree, { "node_modules/x/i.js": "hacked" });
  expect(await worktree.freshen(never)).toEqual(["node_modules/x/i.js"]);
  expect([runs, read(worktree, "node_modules/x/i.js"), readFileSync(store, "utf8")]).toEqual([
    2,
    "stored",
    "stored",
  ]);
});

test.each([
  [[], "new"],
  [["dist"], "old"],
])("what setup built for another tree is built again, with keepCaches %j", async (keepCaches, built) => {
  const p = await project({ ".gitignore": "dist\n", "src.txt": "old" });
  const setup = async (path) => put({ path }, { "dist/out": read({ path }, "src.txt") });
  const pool = p.newPool({ setup, keepCaches });
  (await pool.acquire({ base: p.base })).release();
  expect(read(await pool.acquire({ base: p.change({ "src.txt": "new" }) }), "dist/out")).toBe(built);
});

test("a change that cannot be checked out fails alone", async () => {
  const p = await project();
  p.git("branch", "out");
  const blob = p.git("rev-parse", "HEAD:a.txt");
  p.git("update-index", "--add", "--cacheinfo", `100644,${blob},${"n".repeat(300)}`);
  const bad = p.git("commit-tree", "-p", p.base, "-m", "Bad", p.git("write-tree"));
  p.git("read-tree", "--reset", "HEAD");
  const queue = new MergeQueue(p.repo, p.newPool(), { signal: never, verify: async () => ({ ok: true }) });
  const commits = [p.change({ one: "" }), bad, p.change({ two: "" })];
  const results = await Promise.allSettled(
    commits.map((commit, id) =>
      queue.submit({ id: `${id}`, ref: "refs/heads/out", commit, message: "M\n", verify: true }),
    ),
  );
  expect(results.map((result) => result.value?.kind ?? result.reason.message)).toEqual([
    "landed",
    expect.stringMatching(/cannot be checked out.*too long/),
    "landed",
  ]);
});

test("setup is not run again for other changes, but is for a manifest or a script that it names", async () => {
  const p = await project({ "a.txt": "" });
  let runs = 0;
  const pool = p.newPool({ setup: async () => void runs++, setupId: "sh ./tools/*.sh config/" });
  let base = p.base;
  for (const [name, expected] of [
    ["a.txt", 1],
    ["tools/install.sh", 2],
    ["app/requirements-dev.txt", 3],
    ["config/deep/x", 4],
  ]) {
    base = p.change({ [name]: "edit" }, base);
    // The second finds the worktree as a refresh left it, not as setup did.
    for (const _ of [1, 2]) (await pool.acquire({ base })).release();
    expect(runs, name).toBe(expected);
  }
  await pool.acquire({ base: p.change({ "a.txt": "other" }, base) });
  expect(runs).toBe(4);
});

test("a large change keeps the files that a checkout would write the same, and is fresh all the same", async () => {
  const names = Array.from({ length: 450 }, (_, i) => [`src/${i}.txt`, "old\n"]);
  const p = await project({
    ".gitattributes": "* text=auto\n",
    ".gitignore": "*.log\n",
    ...Object.fromEntries(names),
  });
  const worktree = await p.newPool().acquire({ base: p.base });
  p.sh(
    worktree,
    `cd src; for f in *; do echo new > $f; done; echo new > added.txt; echo x > left.log; rm 1.txt
    printf 'new\\r\\n' > 2.txt; chmod 600 3.txt; ln 4.txt ../../linked; touch -t 200001010000 5.txt`,
  );
  const stamp = "stat -c '%i %z' src/0.txt 2>/dev/null || stat -f '%i %c' src/0.txt";
  const before = p.sh(worktree, stamp);
  const { commit } = await worktree.snapshot({ last: true });
  await worktree.freshen(never);

  const fresh = await p.newPool({ folder: join(p.root, "other") }).acquire({ base: commit });
  expect(p.sh(worktree, LISTING)).toBe(p.sh(fresh, LISTING));
  expect(read(worktree, "src/2.txt")).toBe("new\n");
  expect(p.sh(worktree, "find src -type f -links +1 -o -mtime +1")).toBe("");
  expect(p.sh(worktree, stamp) === before).toBe(process.platform === "linux");
});
