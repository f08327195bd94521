import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/project.ts";
import { projectRoot } from "../support/scratch.ts";

function check(files) {
  const project = folder();
  project.write(files);
  const script = join(projectRoot, "scripts", "check-imports.mjs");
  return spawnSync(process.execPath, [script, project.dir], { encoding: "utf8" });
}

test("imports that point down pass", () => {
  const source = 'import { a } from "@muster/host";\nimport { b } from "./b.ts";';
  expect(check({ "packages/git/src/a.ts": source }).status).toBe(0);
});

test("every kind of wrong import fails the check and is named", () => {
  const { status, stdout } = check({
    "packages/host/src/up.ts": 'import {\n  a,\n} from "@muster/engine";',
    "packages/git/src/across.ts": 'export * from "@muster/board";',
    "packages/board/src/lazy.ts": 'await import("@muster/agent");',
    "packages/engine/src/deep.ts": 'import type { A } from "@muster/host/src/lock.ts";',
    "packages/agent/src/relative.ts": 'import "../../host/src/index.ts";',
    "packages/stray/src/index.ts": "",
  });
  expect(status).toBe(1);
  for (const name of ["up.ts", "across.ts", "lazy.ts", "deep.ts", "relative.ts", "stray has no layer"])
    expect(stdout).toContain(name);
});

test("folders may import those below them, and entry points may import any", () => {
  const { status, stdout } = check({
    "packages/git/src/index.ts": 'export * from "./queue/lane.ts";',
    "packages/git/src/queue/lane.ts": 'import "../runner/git.ts";\nimport "./parts/a.ts";',
    "packages/git/src/queue/parts/a.ts": 'import "../shared.ts";',
    "packages/git/src/queue/shared.ts": "",
    "packages/git/src/runner/git.ts": "",
    "packages/git/src/runner/git.test.ts": 'import "../index.ts";',
  });
  expect([status, stdout]).toEqual([0, "Imports point down in all 5 source files.\n"]);
});

test.each([
  [
    "a type import up the folders",
    { "model/a.ts": 'import type { B } from "../store/b.ts";', "store/b.ts": "" },
    'model/a.ts: "../store/b.ts" points up from model/ to store/. Move',
  ],
  ["an import of an entry point", { "api/a.ts": 'import "../index.ts";' }, '"../index.ts" is an entry point'],
  [
    "an undeclared folder",
    { "helpers/a.ts": "" },
    "helpers/ has no layer: add it to scripts/imports/layers.mjs",
  ],
  [
    "a cycle of files, closed by a type or a lazy import",
    {
      "api/a.ts": 'import { b } from "./ab.ts";',
      "api/ab.ts": 'await import("./c.ts");',
      "api/c.ts": 'export type { A } from "./a.ts";',
    },
    "cycle: api/a.ts -> api/ab.ts -> api/c.ts -> api/a.ts. Move",
  ],
  [
    "a cycle of sub-folders whose files make none",
    { "api/x/a.ts": 'import "../y/b.ts";', "api/y/c.ts": 'import "../x/d.ts";' },
    /cycle: api\/x\/ -> api\/y\/ -> api\/x\/.*\n {2}api\/x\/a.ts imports api\/y\/b.ts\n {2}api\/y\/c.ts imports api\/x\/d.ts/,
  ],
  [
    "a cycle between a file and a sub-folder",
    { "api/a.ts": 'import "./x/b.ts";', "api/x/b.ts": 'import "../a.ts";' },
    "cycle: api/a.ts -> api/x/ -> api/a.ts",
  ],
])("%s fails the check, with the remedy", (_, files, message) => {
  const inEngine = Object.entries(files).map(([path, text]) => [`packages/engine/src/${path}`, text]);
  const { status, stdout } = check(Object.fromEntries(inEngine));
  expect(status).toBe(1);
  expect(stdout).toMatch(message);
});

test("a file that turns the type checker off fails the check, in source, tests or scripts", () => {
  const files = ["packages/git/src/a.ts", "test/support/b.ts", "scripts/c.mjs"];
  const { status, stdout } = check(
    Object.fromEntries(files.map((file) => [file, "// @ts-nocheck: later\n"])),
  );
  expect(status).toBe(1);
  for (const file of files) expect(stdout).toContain(`${file} turns the type checker off`);
});
