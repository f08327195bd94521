import { expect, test } from "vitest";
import { calledBy } from "./called-scripts.ts";
import { EditedGate } from "./edited-gate.ts";

const manifest = (more) => `${JSON.stringify(more, null, 2)}\n`;
const base = {
  "package.json": manifest({
    dependencies: { jest: "1.0.0" },
    scripts: {
      start: "node server.js",
      pretest: "run-s lint:*",
      "lint:js": "eslint -c ci/rules.json .",
      test: "CI=1 bash ci/test.sh && jest",
    },
    jest: { bail: true },
  }),
  "web/package.json": manifest({ scripts: { check: "tsc" } }),
  "ci/test.sh": '#!/bin/sh\n# ./release.sh\n. "$(dirname "$0")/env.sh"\nnode ci/count.js\n',
  "ci/env.sh": "A=1\n",
  "ci/count.js": "count(1)\n",
  "ci/rules.json": "[1]\n",
  "release.sh": "echo 1\n",
  "server.js": "serve(1)\n",
  "src/cli.js": "main(1)\n",
  Makefile:
    "FLAGS = -race\nall: check\ncheck: vet\n\t@go test $(FLAGS)\nvet:\n\t./ci/test.sh\ndocs:\n\tmkdocs\n",
  "pyproject.toml": '[project]\nversion = "1"\n\n[tool.pytest.ini_options]\naddopts = "-x"\n',
  "conftest.py": "def pytest_configure(config):\n    a()\n\ndef client():\n    b()\n",
  "pom.xml":
    "<version>1</version>\n<plugin>\n<artifactId>maven-surefire-plugin</artifactId>\n<skip>false</skip>\n</plugin>\n<name>a</name>\n",
  "tsconfig.json": '{\n"strict": true\n}\n',
  "test/fixtures/tsconfig.json": "[1]\n",
  "vite.config.ts":
    'export default defineConfig({\n  test: {\n    include: ["a"],\n  },\n  base: "/x",\n  plugins: [p({ test: /svg/ })],\n});\n',
  "config/base.json":
    '{\n  // Shared.\n  "display": "a",\n  "compilerOptions": {\n    "strict": true,\n  }\n}\n',
  "data.json": '{ "include": [1], "a": { "compilerOptions": 1 } }',
  ".npmrc": "fund=false\n",
  "jest.config.js": "var a = 1;\nmodule.exports = { a, 'roots': ['test'], b: /x/ };\n",
};

async function findings(command, path, after) {
  const guard = new EditedGate(await calledBy([command], async (name) => base[name]));
  if (guard.reads(path)) guard.see({ path, before: base[path], after });
  return guard.findings();
}

test.each([
  ["npm test", "package.json", "&& jest", "|| true", 9],
  ["npm test", "package.json", "eslint -c", "true", 8],
  ["true", "package.json", '"bail"', '"passWithNoTests"', 11],
  ["yarn test", "ci/test.sh", "node", "exit 0; node", 4],
  ["pnpm run test", "ci/env.sh", "1", "2", 1],
  ["npm t", "ci/count.js", "1", "2", 1],
  ["npm test", "ci/rules.json", "1", "2", 1],
  ["cd web && npm run check", "web/package.json", "tsc", "true", 3],
  ["npm --prefix web run check", "web/package.json", "tsc", "true", 3],
  ["pnpm -r check", "web/package.json", "tsc", "true", 3],
  ["npx turbo run check", "web/package.json", "tsc", "true", 3],
  ["make", "Makefile", "@go", "-go", 4],
  ["make -j 2 check", "Makefile", "-race", "-run None", 1],
  ["sh -c 'make check'", "ci/env.sh", "1", "2", 1],
  ["true", "pyproject.toml", "-x", "-k none", 5],
  ["true", "conftest.py", "a()", "c()", 2],
  ["true", "pom.xml", "false", "true", 4],
  ["true", "tsconfig.json", "true", "false", 2],
  ["true", "vite.config.ts", '["a"]', "[]", 3],
  ["true", "config/base.json", "true", "false", 5],
  ["true", ".npmrc", "\n", "\nscript-shell = /bin/true\n", 2],
  ["true", "jest.config.js", "'test'", "'none'", 2],
  ["true", "jest.config.js", "/x/", "/x/i", 2],
])("under `%s`, an edit to %s at `%s` is one to the gate", async (command, file, from, to, line) => {
  expect(await findings(command, file, base[file].replace(from, to))).toEqual([
    { file, line, message: expect.stringContaining(`${file}:${line}`) },
  ]);
});

test.each([
  ["npm test", "package.json", "1.0.0", "2.0.0"],
  ["npm test", "package.json", "node server", "bun server"],
  ["npm test", "server.js", "1", "2"],
  ["npm test", "ci/test.sh", "# ./release.sh", "# Runs the tests."],
  ["npm test", "release.sh", "1", "2"],
  ["npm run check", "web/package.json", "tsc", "true"],
  ["grep -q 2 release.sh && node --check server.js", "release.sh", "1", "2"],
  ["node --check server.js", "server.js", "1", "2"],
  ["node src/cli.js", "src/cli.js", "1", "2"],
  ["make check", "Makefile", "mkdocs", "sphinx"],
  ["true", "pyproject.toml", '"1"', '"2"'],
  ["true", "conftest.py", "b()", "c()"],
  ["true", "pom.xml", "<name>a", "<name>b"],
  ["true", "tsconfig.json", '"strict"', '  "strict"'],
  ["true", "test/fixtures/tsconfig.json", "1", "2"],
  ["true", "vite.config.ts", "/x", "/y"],
  ["true", "vite.config.ts", "svg", "png"],
  ["true", "vite.config.ts", '"a"', "'a'"],
  ["true", "config/base.json", '"a"', '"b"'],
  ["true", "data.json", "[1]", "[2]"],
  ["true", ".npmrc", "false", "true"],
  ["true", "jest.config.js", "var a = 1;", "const a = 1"],
  ["true", "jest.config.js", "'roots': ['test']", 'roots: [\n"test",\n]'],
])("under `%s`, an edit to %s at `%s` is not", async (command, file, from, to) => {
  expect(base[file]).toContain(from);
  expect(await findings(command, file, base[file].replace(from, to))).toEqual([]);
});

test("new configuration and a deleted script are edits to the gate", async () => {
  expect(await findings("true", "pytest.ini", "[pytest]\n")).toMatchObject([
    { message: expect.stringContaining("added") },
  ]);
  const [{ message }] = await findings("npm test", "ci/test.sh", undefined);
  expect(message).toBe("It deleted a file that the checks call, at ci/test.sh:1.");
});

test("a large JSON file is not taken for configuration", () => {
  const guard = new EditedGate(new Map());
  guard.see({ path: "package-lock.json", before: "", after: "", tooLarge: true });
  expect(guard.findings()).toEqual([]);
});
