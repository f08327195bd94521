import { expect, test } from "vitest";
import { detectCommands } from "./detect-commands.ts";

const manifest = (test) => JSON.stringify({ scripts: { test } });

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
  expect((await detectCommands(Object.keys(files), async (path) => files[path])).verify).toBe(verify);
});

test("a pnpm project with no lockfile is set up without one", async () => {
  const text = JSON.stringify({ packageManager: "pnpm@10.0.0", scripts: { test: "jest" } });
  expect((await detectCommands(["package.json"], async () => text)).setup).toBe("pnpm install --no-lockfile");
});
