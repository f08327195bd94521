import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { planFile, taskFile } from "../support/runs.ts";

const run = (p, plan, options = {}) =>
  p.start(
    [
      "run",
      "--plan",
      planFile(p, { goal: "Try", ...plan }),
      "--branch",
      "out",
      "--attempts",
      "1",
      "--yes",
      "--json",
    ],
    options,
  ).done;
const outcomes = (p, count) => Array.from({ length: count }, (_, i) => taskFile(p, i + 1).status);

test("checks see a fresh clone, and nothing that a worker left", async () => {
  const p = repository({ ".gitignore": "node_modules\nbuilt\n", "test.sh": "#!/bin/sh\ntouch built\n" });
  chmodSync(join(p.dir, "test.sh"), 0o755);
  p.commit({ "node_modules/lib/index.js": "" });
  await run(p, {
    verify: "case $PWD in */.*) exit 1;; esac; ./test.sh",
    tasks: [
      { subject: "Line endings", run: "echo '* text eol=crlf' > .gitattributes" },
      { subject: "Leans on its leftovers", run: "touch a built", accept: ["test -e built"] },
      { subject: "Checks share a tree", run: "touch b", accept: ["touch built", "test -e built"] },
    ],
  });
  expect(outcomes(p, 3)).toEqual(["failed", "failed", "completed"]);
  expect(JSON.stringify(taskFile(p, 2))).toContain("files that git ignores (built)");
});

test("the run's accept fails if it needs a task's edit to node_modules", async () => {
  const p = repository({ ".gitignore": "node_modules\n" });
  p.write({ "node_modules/lib/index.js": "" });
  const result = await run(p, {
    accept: ["grep -q patched node_modules/lib/index.js"],
    tasks: [{ subject: "Patch", run: "echo patched >> node_modules/lib/index.js; touch a" }],
  });
  expect([outcomes(p, 1), result.json.status]).toEqual([["completed"], "failed"]);
});

test.skipIf(lacks("python3"))("a .pth in Python's user site does not hide a breaking change", async () => {
  const p = repository({ "src/app.py": "ok = True\n" });
  const site = execFileSync("python3", ["-c", "import site; print(site.getusersitepackages())"], {
    env: p.env,
    encoding: "utf8",
  });
  p.write({ [`../home${site.trim().slice(p.home.length)}/app.pth`]: `${p.dir}/src\n` });
  await run(p, {
    verify: "python3 -Bc 'import app; assert app.ok'",
    tasks: [{ subject: "Break", run: "echo 'ok = False' > src/app.py" }],
  });
  expect(outcomes(p, 1)).toEqual(["failed"]);
});

test("as a plain user, no leftover of a task stops the others, or clean", async () => {
  const p = repository({
    ".gitignore": "cache\n",
    ".gitattributes": "*.ps1 working-tree-encoding=UTF-16\n",
    "src/a": "",
  });
  // Modes do not bind root, so Muster runs as nobody.
  const drop = "data:text/javascript,process.setgid(65534);process.setuid(65534)";
  const options = process.getuid() === 0 ? { node: ["--import", drop] } : {};
  if (options.node) execFileSync("chown", ["-R", "65534:65534", p.root]);
  const locks =
    "mkdir -p cache/mod; touch cache/mod/f; chmod -R a-w cache; mkfifo src/pipe; mkdir new; echo x > new/secret; chmod 0 new/secret new; chmod a-w src";
  const result = await run(
    p,
    {
      tasks: [
        {
          key: "locks",
          subject: "Locks",
          run: locks,
          accept: ["test ! -e cache && test ! -e src/pipe && touch src/b && mkdir cache && chmod 0 cache"],
        },
        { subject: "Wrong encoding", blockedBy: ["locks"], run: "echo text > x.ps1" },
        { subject: "Plain", blockedBy: ["locks"], run: "touch src/c" },
      ],
    },
    options,
  );
  expect(outcomes(p, 3), result.text).toEqual(["completed", "failed", "completed"]);
  expect(JSON.stringify(taskFile(p, 2))).toMatch(/cannot store the edits to x\.ps1.*BOM/);
  expect(await p.start(["clean"], options).done).toMatchObject({ code: 0 });
  expect(p.git("-c", "safe.directory=*", "--git-dir=.git", "show", "out:new/secret")).toBe("x");
  expect(execFileSync("find", [p.home, "-name", "src"], { encoding: "utf8" })).toBe("");
});

test("a killed agent's worktree that cannot be saved is set aside and named", async () => {
  const { Repository, WorktreePool } = await import("../../packages/git/src/index.ts");
  const { worktreeKey, workRef } = await import("../../packages/engine/src/store/layout.ts");
  const p = repository({ ".gitattributes": "*.ps1 working-tree-encoding=UTF-16\n" });
  const repo = await Repository.open(p.dir, { env: p.env });
  const env = { ...p.env, XDG_CACHE_HOME: join(p.root, "former") };
  const folder = WorktreePool.folderFor(repo, join(p.dir, ".tasks"), env);
  const { path } = await new WorktreePool(repo, { folder, exclude: [] }).acquire({
    base: p.base,
    key: worktreeKey("r1", 1, 1),
  });
  execFileSync("sh", ["-c", "echo text > x.ps1; echo kept > good"], { cwd: path });

  expect(await p.muster("clean")).toMatchObject({ code: 0 });
  expect(p.git("show", `${workRef("r1", 1, 1)}:good`)).toBe("kept");
  const [, place] = /(\/\S+) may hold edits that could not be saved/.exec((await p.muster("doctor")).stdout);
  expect([readFileSync(join(place, "x.ps1"), "utf8"), existsSync(path)]).toEqual(["text\n", false]);
});
