import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "./support/project.ts";
import { projectRoot } from "./support/scratch.ts";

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
