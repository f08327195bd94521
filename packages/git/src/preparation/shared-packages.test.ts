import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "@muster/host";
import { describe, expect, test } from "vitest";
import { lacksOverlays, largePackages } from "../../../../test/support/overlays.ts";
import { changedPaths, LISTING, never, project, read } from "../project.fixture.ts";

async function sharing(options = {}) {
  const p = await project({ ".gitignore": "node_modules/\n.venv/\n", "lib/a.js": "tracked\n" });
  p.write({
    ...largePackages,
    "node_modules/@app/placeholder": "",
  });
  symlinkSync(join(p.dir, "lib"), join(p.dir, "node_modules/@app/lib"));
  const pool = p.newPool({ sharesPackages: async () => true, ...options });
  const run = async ({ path: cwd }, script, { packages } = pool) => {
    const { ok, output } = await packages.around(cwd, never, (launcher) =>
      runCommand({ command: `set -e; ${script}`, cwd, env: p.env, launcher }),
    );
    if (!ok) throw new Error(output);
    return output.trimEnd();
  };
  const layers = () => readdirSync(p.folder).filter((name) => name.startsWith("packages-"));
  return { ...p, pool, run, layers, acquire: (more = {}) => pool.acquire({ base: p.base, ...more }) };
}

const holdsBlob = (worktree) => existsSync(join(worktree.path, "node_modules/big/blob"));

describe.skipIf(await lacksOverlays())("packages that are shared by overlay", () => {
  test("no write reaches the user, another worktree or a check, and the user's reach no worktree", async () => {
    const p = await sharing();
    const [one, other] = await Promise.all([p.acquire(), p.acquire()]);
    expect([holdsBlob(one), holdsBlob(other), p.layers().length]).toEqual([false, false, 1]);
    const users = () => p.sh({ path: p.dir }, `cd node_modules; ${LISTING}`);
    const [fresh, before] = [await p.run(other, LISTING), users()];
    for (const deed of [
      "echo edited > node_modules/dep/index.js; rm node_modules/big/blob; mkdir node_modules/.cache",
      "rm -r node_modules; mkdir node_modules",
      "chmod 700 node_modules/dep; mv node_modules/big node_modules/moved",
      "rm -r node_modules",
    ]) {
      await p.run(one, deed);
      expect(await p.run(one, LISTING), deed).not.toBe(fresh);
      expect(await changedPaths(one)).toEqual([]);
      expect(await p.run(other, LISTING), deed).toBe(fresh);
      await one.freshen(never);
      expect(await p.run(one, LISTING), deed).toBe(fresh);
    }
    expect(users()).toBe(before);
    expect(holdsBlob(one)).toBe(false);
    p.write({ "node_modules/dep/index.js": "the user's update\n" });
    expect(await p.run(await p.acquire(), "cat node_modules/dep/index.js")).toBe("installed");
    await p.pool.removeAll();
    expect(readdirSync(p.folder)).toEqual([]);
  });

  test("links and editable installs lead into the worktree, and commands run as usual", async () => {
    const p = await sharing();
    p.write({
      "node_modules/.vite/deps/a": "",
      ".venv/pyvenv.cfg": "",
      ".venv/bin/tool": `#!${p.dir}/.venv/bin/python\n`,
      ".venv/lib/site-packages/app.pth": `${p.dir}/lib\n`,
      ".venv/lib/site-packages/blob": largePackages["node_modules/big/blob"],
    });
    const worktree = await p.acquire();
    const { path } = worktree;
    expect(p.pool.packages.foldersIn(path)).toEqual([".venv", "node_modules"]);
    const paths = "realpath node_modules/@app/lib; cat .venv/bin/tool .venv/lib/*/app.pth; ls .venv/lib/*";
    expect(await p.run(worktree, paths)).toBe(
      `${path}/lib\n#!${path}/.venv/bin/python\n${path}/lib\napp.pth\nblob`,
    );
    expect(await p.run(worktree, "id -u; pwd -P; echo $PPID")).toBe(
      `${process.getuid()}\n${path}\n${process.pid}`,
    );
    const rename = `fs.renameSync("lib", "src"); fs.renameSync("node_modules/.vite/deps", "node_modules/.vite/old")`;
    await p.run(worktree, `node -e '${rename}'`);
    expect(await changedPaths(worktree)).toEqual(["lib/a.js", "src/a.js"]);
    expect(readFileSync("/proc/self/mountinfo", "utf8")).not.toContain(p.root);
  });

  test("a worktree that ceases to share keeps what its worker did, until the next check", async () => {
    const p = await sharing();
    const worktree = await p.acquire();
    await p.run(worktree, "echo edited > node_modules/dep/index.js; rm -r node_modules/@app");
    const seen = await p.run(worktree, LISTING);
    await p.pool.packages.unshare(worktree.path, never);
    expect(p.sh(worktree, LISTING)).toBe(seen);
    expect(await worktree.freshen(never)).toEqual([]);
    expect([read(worktree, "node_modules/dep/index.js"), holdsBlob(worktree)]).toEqual(["installed\n", true]);
  });

  test("after a crash, a kept worktree has its packages, even if the layer is gone", async () => {
    const p = await sharing();
    (await p.acquire({ key: "kept" })).release({ keep: true });
    const next = p.newPool({ sharesPackages: async () => true });
    await next.recover(new Set(["kept"]));
    const worktree = await next.acquire({ base: p.base, key: "kept" });
    expect(await p.run(worktree, "cat node_modules/dep/index.js", next)).toBe("installed");
    expect(holdsBlob(worktree)).toBe(false);
    rmSync(join(p.folder, p.layers()[0]), { recursive: true });
    expect(await p.run(worktree, "cat node_modules/dep/index.js; realpath node_modules/@app/lib", next)).toBe(
      `installed\n${worktree.path}/lib`,
    );
  });

  test("a kept cache outlives a task, and other writes beside it do not", async () => {
    const p = await sharing({ keepCaches: ["node_modules/.cache"] });
    const worktree = await p.acquire();
    await p.run(worktree, "cd node_modules; mkdir .cache; echo kept > .cache/a; rm dep/index.js");
    await worktree.freshen(never);
    expect(await p.run(worktree, "cd node_modules; cat .cache/a dep/index.js")).toBe("kept\ninstalled");
  });

  test("a shared file lands if it is added by force", async () => {
    const p = await sharing();
    const worktree = await p.acquire();
    await p.run(worktree, "git add -f node_modules/dep");
    expect(await changedPaths(worktree)).toEqual(["node_modules/dep/index.js"]);
  });

  test("a folder that is small, nested or partly tracked is copied, as is one that a git filter may need", async () => {
    const p = await sharing();
    p.write({ ".venv/pyvenv.cfg": "", "lib/node_modules/blob": largePackages["node_modules/big/blob"] });
    p.git("checkout", "-q", "--detach");
    p.git("add", "-f", "node_modules/dep");
    const tracking = p.commit({});
    p.git("rm", "-qr", "--cached", "node_modules");
    const worktree = await p.acquire({ base: tracking });
    expect([p.pool.packages.foldersIn(worktree.path), holdsBlob(worktree)]).toEqual([[], true]);
    p.git("config", "filter.tidy.clean", "node_modules/.bin/tool");
    const filtered = await p.newPool({ sharesPackages: async () => true }).acquire({ base: p.base });
    expect(holdsBlob(filtered)).toBe(true);
  });
});
