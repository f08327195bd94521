import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { cloneOf } from "../support/clone.ts";
import { call, stall } from "../support/messages-server.ts";
import { folder } from "../support/project.ts";
import { done, planFile, scripted } from "../support/runs.ts";
import { projectRoot, until } from "../support/scratch.ts";

const manifest = (name, dependencies = {}) =>
  JSON.stringify({ name, version: "1.0.0", main: "index.js", dependencies });
const caller = (name) => `exports.${name} = () => require("core").legacy("${name}");\n`;
const suite = `const { test } = require("node:test");
const assert = require("node:assert");
for (const file of require("node:fs").readdirSync(__dirname + "/src")) {
  const name = file.slice(0, -3);
  test(name + " greets", () => assert.match(require("./src/" + file)[name](), /^hello/));
}
test("red from the start", () => assert.fail());
`;
const greet = 'exports.greet = (name) => "hello " + name;\n';

test("a pnpm workspace is migrated while main moves, a test is red from the start and the clone is deleted", async () => {
  const origin = folder();
  const env = { PATH: [join(projectRoot, "node_modules", ".bin"), process.env.PATH].join(delimiter) };
  origin.write({
    ".gitignore": "node_modules\njunit.xml\n",
    ".npmrc": "offline=true\nupdate-notifier=false\n",
    "package.json": manifest("workspace"),
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "packages/core/package.json": manifest("core"),
    "packages/core/index.js": 'exports.legacy = (name) => "hello " + name;\n',
    "packages/app/package.json": manifest("app", { core: "workspace:*" }),
    "packages/app/app.test.js": suite,
    "packages/app/src/a.js": caller("a"),
    "packages/app/src/b.js": caller("b"),
  });
  execFileSync("pnpm", ["install", "--lockfile-only"], { cwd: origin.dir, env: { ...origin.env, ...env } });
  origin.init({});
  const plan = planFile(origin, {
    goal: "Replace legacy with greet",
    setup: "pnpm install --frozen-lockfile",
    verify:
      "node --test --test-reporter=junit --test-reporter-destination=junit.xml packages/app/app.test.js",
    accept: ["! git grep -q legacy"],
    tasks: [
      { key: "add", subject: "Add greet", run: `printf '%s' '${greet}' >> packages/core/index.js` },
      {
        key: "callers",
        subject: "Call greet",
        blockedBy: ["add"],
        forEach: { files: "packages/app/src/*.js", matching: "legacy" },
        run: 'sed s/legacy/greet/ "$1" > "$1.x" && mv "$1.x" "$1"',
      },
      { key: "drop", subject: "Remove legacy", blockedBy: ["callers"] },
    ],
  });
  let wiped = false;
  const server = await scripted(({ turn }) => {
    if (turn === 0) return call("write_file", { path: "packages/core/index.js", content: greet });
    return wiped ? done("Removed it.") : stall();
  });
  const file = join(origin.root, "run.tar");
  const options = { env: { ...env, ...server.env } };
  const flags = [
    "--junit",
    "junit.xml",
    "--checkpoint",
    file,
    "--budget",
    5,
    "--jobs",
    1,
    "--sandbox",
    "off",
  ];

  const first = cloneOf(origin);
  const run = first.start(["run", "--plan", plan, "--yes", "--branch", "result", ...flags], options);
  await until(() => server.requests.length === 2 || run.child.exitCode !== null);
  expect(run.child.kill("SIGKILL"), run.seen.stdout + run.seen.stderr).toBe(true);
  await run.done;
  first.remove();
  wiped = true;

  const main = origin.commit({
    "packages/app/src/a.js": caller("a").replace('("a")', '("again")'),
    "packages/app/src/c.js": caller("c"),
  });
  const second = cloneOf(origin);
  const muster = async (...args) => {
    const result = await second.start([...args, "--json"], options).done;
    expect(result.code, result.text).toBe(0);
    return result.json;
  };
  await muster("resume", "--from", file);
  const synced = await muster("sync", "origin/main");
  expect(synced.newTasks.map(({ subject }) => subject)).toEqual([
    "Remove legacy",
    "Call greet: packages/app/src/a.js",
    "Call greet: packages/app/src/c.js",
  ]);
  const { status, reportPath } = await muster("resume");

  expect(status).toBe("completed");
  expect(second.git("merge-base", "result", main)).toBe(main);
  expect(second.git("rev-list", "--count", `${main}..result`)).toBe("5");
  expect(second.git("grep", "-ho", 'greet(".*")', "result", "--", "packages/app/src")).toBe(
    'greet("again")\ngreet("b")\ngreet("c")',
  );
  expect(second.git("show", "result:packages/core/index.js")).toBe(greet.trim());
  expect(readFileSync(reportPath, "utf8")).toContain("red from the start");
  // Only the reply that the wipe cut off was asked for again.
  expect(server.requests.map(({ turn }) => turn)).toEqual([0, 1, 1]);
});
