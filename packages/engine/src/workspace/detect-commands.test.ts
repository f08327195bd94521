import { expect, test } from "vitest";
import { folder } from "../../../../test/support/project.ts";
import { detectCommands } from "./detect-commands.ts";

const manifest = (test) => JSON.stringify({ scripts: { test } });

function detect(files, programs = ["npm", "pnpm", "yarn", "cargo", "go", "make", "python3", "uv"]) {
  const bin = folder();
  bin.write(Object.fromEntries(programs.map((name) => [name, ""])));
  return detectCommands(Object.keys(files), async (path) => files[path], { PATH: bin.dir });
}

test.each([
  ["npm test", { "package.json": `\uFEFF${manifest("jest")}` }],
  ["pnpm test", { "package.json": manifest("jest"), "pnpm-lock.yaml": "" }],
  ["yarn test", { "package.json": manifest("jest"), "yarn.lock": "" }],
  ["cargo test", { "package.json": "{ broken", "Cargo.toml": "" }],
  ["go test ./...", { "go.mod": "" }],
  ["make check", { Makefile: "test := 1\ncheck: all\n" }],
  ["python3 -m pytest", { "tests/test_a.py": "" }],
  ["uv run pytest", { "pyproject.toml": "[tool.pytest]", "uv.lock": "" }],
  [undefined, { "package.json": manifest('echo "Error: no test specified" && exit 1') }],
  [undefined, { Makefile: "all:\n", "a.py": "" }],
])("the test command is %s for %j", async (verify, files) => {
  expect((await detect(files)).verify).toBe(verify);
});

test("a pnpm project with no lockfile is set up without one", async () => {
  const text = JSON.stringify({ packageManager: "pnpm@10.0.0", scripts: { test: "jest" } });
  expect((await detect({ "package.json": text })).setup).toBe("pnpm install --no-lockfile");
});

test.each([
  ["pnpm", "npm test", { "package.json": manifest("jest"), "pnpm-lock.yaml": "" }],
  ["yarn", "npm test", { "package.json": manifest("jest"), "yarn.lock": "" }],
  ["poetry", "python3 -m pytest", { "tests/test_a.py": "", "poetry.lock": "" }],
  ["cargo", "cargo test", { "Cargo.toml": "" }],
])("without %s the test command is %s, with a warning", async (program, verify, files) => {
  const warning = expect.stringContaining(`uses ${program}, which is not on the PATH`);
  expect(await detect(files, ["npm", "python3"])).toMatchObject({ verify, warning });
});
