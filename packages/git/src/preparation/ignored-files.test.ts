import { execFileSync } from "node:child_process";
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../../../../test/support/programs.ts";
import { changedPaths, never, project, put, read } from "../project.fixture.ts";

const has = (worktree, name) => existsSync(join(worktree.path, name));

describe("ignored files", () => {
  test("worktrees get copies, without clutter, the board or anything huge", async () => {
    const p = await project({
      ".gitignore": "node_modules\n.env\ngen\n*.log\n.tasks\ndata\n",
      "pkg/a.js": "",
    });
    const wanted = ["node_modules/x/i.js", "pkg/node_modules/y/i.js", ".env", "gen/api.ts"];
    const unwanted = ["logs/debug.log", ".tasks/1.json", "data/dump", "untracked.txt"];
    p.write(Object.fromEntries([...wanted, ...unwanted].map((name) => [name, "original"])));
    truncateSync(join(p.dir, "data/dump"), 300 * 1024 * 1024);
    const warnings = [];
    const worktree = await p.newPool({ onWarning: (text) => warnings.push(text) }).acquire({ base: p.base });
    expect([...wanted, ...unwanted].filter((name) => has(worktree, name))).toEqual(wanted);
    expect(warnings).toEqual([expect.stringMatching(/data is too large/)]);

    put(worktree, Object.fromEntries(wanted.map((name) => [name, "overwritten"])));
    for (const name of wanted) expect(readFileSync(join(p.dir, name), "utf8")).toBe("original");
    put(worktree, { ".gitignore": "", "logs/README.md": "" });
    expect(await changedPaths(worktree)).toEqual([".gitignore", "logs/README.md"]);
  });

  test("globs choose what is copied, and false copies nothing", async () => {
    const p = await project({ ".gitignore": "build\n.env\n*.log\n" });
    const files = ["build/gen/a.ts", "deep/x.log", "build/out.js", ".env"];
    p.write(Object.fromEntries(files.map((name) => [name, ""])));
    const chosen = await p.newPool({ copyIgnored: ["build/gen/**", "*.log"] }).acquire({ base: p.base });
    expect(files.filter((name) => has(chosen, name))).toEqual(["build/gen/a.ts", "deep/x.log"]);
    const none = await p.newPool({ copyIgnored: false }).acquire({ base: p.base });
    expect(files.filter((name) => has(none, name))).toEqual([]);
  });

  test("copies are renewed after a task changes them, and after the user does", async () => {
    const p = await project({ ".gitignore": "node_modules\n.env\ngen\n" });
    p.write({ ".env": "A=1", "gen/api.ts": "api", "node_modules/x/i.js": "" });
    const pool = p.newPool();
    const first = await pool.acquire({ base: p.base });
    put(first, { ".env": "A=22", "gen/api.ts": "patched" });
    rmSync(join(first.path, "node_modules"), { recursive: true });
    first.release();
    const second = await pool.acquire({ base: p.base });
    expect([read(second, ".env"), read(second, "gen/api.ts"), has(second, "node_modules/x")]).toEqual([
      "A=1",
      "api",
      true,
    ]);
    second.release();
    p.write({ "node_modules/added/i.js": "" });
    const third = await p.newPool().acquire({ base: p.base });
    expect([third.path, has(third, "node_modules/added")]).toEqual([first.path, true]);
  });

  test("a file that the base tracks wins over an ignored one, and its edits land", async () => {
    const p = await project({ ".gitignore": "config\n" });
    const base = p.change({ ".gitignore": "", config: "tracked" });
    p.write({ config: "private" });
    const worktree = await p.newPool().acquire({ base });
    expect(read(worktree, "config")).toBe("tracked");
    put(worktree, { config: "edited" });
    expect(await changedPaths(worktree)).toEqual(["config"]);
  });

  test("workspace links and launchers lead to the worktree's code", async () => {
    const p = await project({ ".gitignore": "node_modules\n", "packages/lib/i.js": "" });
    const launcher = (root) => `NODE_PATH="${root}/node_modules:${p.dir}-other/x"`;
    p.write({ "node_modules/.bin/tool": launcher(p.dir), "../outside/i.js": "" });
    symlinkSync(p.dir, join(p.root, "alias"));
    const links = {
      relative: "../packages/lib",
      absolute: `${p.dir}/packages/lib`,
      aliased: `${p.root}/alias/packages/lib`,
    };
    for (const [name, target] of Object.entries({ ...links, outside: "../../outside" })) {
      symlinkSync(target, join(p.dir, "node_modules", name));
    }
    const worktree = await p.newPool().acquire({ base: p.base });
    const target = (name) => realpathSync(join(worktree.path, "node_modules", name));
    for (const name of Object.keys(links)) expect(target(name)).toBe(join(worktree.path, "packages/lib"));
    expect(target("outside")).toBe(join(p.root, "outside"));
    expect(read(worktree, "node_modules/.bin/tool")).toBe(launcher(worktree.path));
  });

  test.skipIf(lacks("python3")).each([".venv", "../shared-venv"])(
    "an editable install in the active environment %s imports the worktree's code",
    async (name) => {
      const p = await project({ "src/app.py": "print('checkout')" });
      const venv = join(p.dir, name);
      execFileSync("python3", ["-m", "venv", "--without-pip", venv], { env: p.env });
      const [python] = readdirSync(join(venv, "lib"));
      p.write({
        [`${name}/.gitignore`]: "*\n",
        [`${name}/lib/${python}/site-packages/app.pth`]: `${p.dir}/src\n`,
      });
      const active = { ...p.env, VIRTUAL_ENV: venv, PATH: `${venv}/bin:${p.env.PATH}` };
      const worktree = await p.newPool().acquire({ base: p.base });
      put(worktree, { "src/app.py": "print('worktree')" });
      const run = (env) =>
        execFileSync("python3", ["-Bc", "import app"], { cwd: worktree.path, env }).toString();
      expect(run(active)).toBe("checkout\n");
      expect(run(worktree.environment(active))).toBe("worktree\n");
    },
  );
});

describe("setup", () => {
  async function withSetup(work = (_worktree) => {}) {
    const p = await project({
      ".gitignore": "deps\n",
      "pkg/package.json": "1",
      "yarn.lock": "lock",
      "a.txt": "",
    });
    const runs = [];
    const setup = async (path) => {
      runs.push(read({ path }, "pkg/package.json"));
      put({ path }, { "deps/x": "", ".env": "" });
      await work({ path });
    };
    return { ...p, runs, setup, pool: p.newPool({ setup }) };
  }

  test("runs once, and again when a manifest differs or its output is gone", async () => {
    const p = await withSetup();
    for (const base of [p.base, p.change({ "a.txt": "edit" }), p.change({ "pkg/package.json": "2" })]) {
      const worktree = await p.pool.acquire({ base });
      expect([has(worktree, "deps/x"), has(worktree, ".env")]).toEqual([true, true]);
      worktree.release();
    }
    const worktree = await p
      .newPool({ setup: p.setup })
      .acquire({ base: p.change({ "pkg/package.json": "2" }) });
    await worktree.prepare(never);
    expect(p.runs).toEqual(["1", "2"]);
    put(worktree, { "pkg/package.json": "1", "mine.txt": "" });
    await worktree.prepare(never);
    expect(await changedPaths(worktree)).toEqual(["mine.txt", "pkg/package.json"]);
    rmSync(join(worktree.path, "deps"), { recursive: true });
    worktree.release();
    await p.newPool({ setup: p.setup }).acquire({ base: p.base });
    await p.newPool({ setup: p.setup, setupId: "another command" }).acquire({ base: p.base });
    expect(p.runs).toEqual(["1", "2", "1", "1", "1"]);
  });

  test("its change to a lockfile lands only when a task changed a manifest", async () => {
    const p = await withSetup((worktree) => put(worktree, { "yarn.lock": "rewritten" }));
    const worktree = await p.pool.acquire({ base: p.base });
    await worktree.prepare(never);
    expect(await worktree.snapshot()).toBeUndefined();
    put(worktree, { "pkg/package.json": "2" });
    await worktree.prepare(never);
    expect(await changedPaths(worktree)).toEqual(["pkg/package.json", "yarn.lock"]);
  });

  test("its failure passes through, and it is tried again", async () => {
    const failures = [new Error("No network")];
    const p = await withSetup(() => failures.length > 0 && Promise.reject(failures.pop()));
    await expect(p.pool.acquire({ base: p.base, key: "1" })).rejects.toThrow("No network");
    const worktree = await p.pool.acquire({ base: p.base, key: "1" });
    expect([p.runs.length, worktree.reused, await worktree.snapshot()]).toEqual([2, false, undefined]);
  });

  test("cut off in a kept worktree, it runs again and its files still do not land", async () => {
    let began = () => {};
    const beginning = new Promise((resolve) => {
      began = resolve;
    });
    const p = await withSetup((worktree) => {
      if (p.runs.length !== 2) return;
      put(worktree, { "half-made.txt": "" });
      return new Promise(() => began());
    });
    const cutOff = await p.pool.acquire({ base: p.base, key: "1" });
    put(cutOff, { "pkg/package.json": "2", "mine.txt": "" });
    void cutOff.prepare(never);
    await beginning;
    const pool = p.newPool({ setup: p.setup });
    await pool.recover(new Set(["1"]));
    expect(await changedPaths(await pool.acquire({ base: p.base, key: "1" }))).toEqual([
      "mine.txt",
      "pkg/package.json",
    ]);
    expect(p.runs).toEqual(["1", "2", "2"]);
  });
});
