import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { folder } from "../support/project.ts";
import { scripted } from "../support/runs.ts";
import { projectRoot } from "../support/scratch.ts";

const exec = promisify(execFile);
const board = join(projectRoot, ".tasks");
const boardText = () =>
  readdirSync(board).flatMap((name) =>
    name.startsWith("task_") ? readFileSync(join(board, name), "utf8") : name,
  );

test("the quick start modernises the example with no git identity, no model and no change to the clone", async () => {
  const scratch = folder();
  const server = await scripted(() => undefined);
  const before = boardText();
  const env = { ...scratch.env, ...server.env, TMPDIR: scratch.dir, MUSTER_DIR: board };
  const { stdout } = await exec(process.execPath, ["scripts/quick-start.mjs"], { cwd: projectRoot, env });

  const [, path, branch] = /\nRepository: (.+)\nBranch: (.+)\n$/.exec(stdout);
  const git = (...args) => scratch.git("-C", path, ...args);
  expect(new Set(stdout.match(/task\.claimed +#\d+/g)).size).toBe(16);
  expect(git("rev-list", "--count", `main..${branch}`)).toBe("16");
  expect(git("status", "--porcelain")).toBe("");
  git("merge", "--ff-only", branch);
  expect(git("show", "HEAD:src/invoice.js")).toMatch(/^import .*^class Invoice .*^export default Invoice/ms);
  const tests = await exec(process.execPath, ["--test", "--test-reporter=tap"], {
    cwd: path,
    env: scratch.env,
  });
  expect(tests.stdout).toMatch(/# pass 7\n# fail 0/);
  expect(server.requests).toEqual([]);
  expect(boardText()).toEqual(before);
});

test("the example plan refactors the same project by fan-out", async () => {
  const project = folder();
  cpSync(join(projectRoot, "examples", "tally"), project.dir, { recursive: true });
  project.init({});
  const env = { PATH: `${join(projectRoot, "node_modules", ".bin")}:${project.env.PATH}` };
  const plan = join(projectRoot, "examples", "plan.yaml");
  const run = await project.start(["run", "--plan", plan, "--yes", "--json"], { env }).done;
  expect(run.code, run.text).toBe(0);
  expect(project.git("show", `${run.json.branch}:src/account.js`)).toContain("export default Account");
});
