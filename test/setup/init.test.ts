import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cliPath } from "../support/cli.ts";
import { sdk } from "../support/mcp.ts";
import { folder, repository } from "../support/project.ts";
import { taskFile } from "../support/runs.ts";
import { projectRoot } from "../support/scratch.ts";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const tested = { "package.json": '{"scripts": {"test": "node --test"}}' };

test.each([
  ["npm", { ...tested, "package-lock.json": "{}" }, "npm test", "npm ci"],
  ["pnpm", { ...tested, "pnpm-lock.yaml": "" }, "pnpm test", "pnpm install --frozen-lockfile"],
  ["yarn", { ...tested, "yarn.lock": "" }, "yarn test", "yarn install --frozen-lockfile"],
  ["Cargo", { "Cargo.toml": "" }, "cargo test", "cargo fetch"],
  ["Go", { "go.mod": "" }, "go test ./...", "go mod download"],
  ["Python", { "uv.lock": "", "tests/test_a.py": "" }, "uv run pytest", "uv sync --frozen"],
  ["make", { Makefile: "deps:\n\ttrue\ncheck: all\n\ttrue\n" }, "make check", "make deps"],
])("init finds the commands of a %s project that has no commit yet", async (_name, files, verify, setup) => {
  const project = folder();
  project.write(files);
  project.write({ [`../bin/${verify.split(" ")[0]}`]: "" });
  const env = { PATH: join(project.root, "bin") };
  expect((await project.start(["init"], { env }).done).stdout).toContain(`verify: ${verify}`);
  expect(readJson(project.dir, "muster.config.json")).toEqual({ verify, setup });
});

test("init writes at the repository's top, says when it found nothing, and never replaces a config", async () => {
  const project = repository({ "src/a.txt": "" });
  const first = await project.start(["init", "--json"], { cwd: join(project.dir, "src") }).done;
  expect(first.json).toEqual({ path: join(project.dir, "muster.config.json"), config: {} });
  expect(first.stderr).toContain("No test command was found");
  project.write({ "muster.config.json": '{"jobs": 2}', "go.mod": "" });
  const second = await project.muster("init");
  expect([second.code, readJson(first.json.path)]).toEqual([1, { jobs: 2 }]);
  expect(second.stderr).toContain("go test ./...");
});

test("the shipped schemas accept real files and catch mistakes", async () => {
  const fits = (name, value) =>
    new (sdk("validation/ajv").AjvJsonSchemaValidator)().getValidator(
      readJson(dirname(cliPath), "schemas", `${name}.json`),
    )(value).valid;
  const project = folder();
  await project.muster("add", "First", "--run", "true", "--files", "src/**");
  const tasks = [
    { key: "a", subject: "A" },
    { subject: "B", blockedBy: ["a"], forEach: { files: "*.js" } },
  ];
  expect(fits("task", taskFile(project, 1))).toBe(true);
  expect(fits("task", { id: 1, subject: "A", mine: true })).toBe(true);
  expect(fits("task", { id: 1, subject: "A", status: "asleep" })).toBe(false);
  expect(fits("plan", { goal: "Go", verify: "npm test", tasks })).toBe(true);
  expect(fits("plan", { tasks: [{ subject: "A", blockedby: ["a"] }] })).toBe(false);
  expect(fits("config", readJson(projectRoot, "examples", "tally", "muster.config.json"))).toBe(true);
  expect(fits("config", { $schema: "config.json", jobs: 8 })).toBe(true);
  expect(fits("config", { jobs: 0 })).toBe(false);
});

test("every command's help has an example of that command", async () => {
  const project = folder();
  const { stdout } = await project.muster("--help");
  const listed = stdout.slice(0, stdout.indexOf("Examples:")).matchAll(/^ {2}([a-z]+) /gm);
  const names = [...listed].map(([, name]) => name).filter((name) => name !== "help");
  expect(names).toEqual(expect.arrayContaining(["run", "add", "init", "mcp", "doctor"]));
  for (const name of names) {
    const help = await project.muster(name, "--help");
    expect(help.stdout.split("Examples:")[1] ?? "", name).toContain(`muster ${name}`);
  }
});
