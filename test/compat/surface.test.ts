// All that the release offered is still offered.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/project.ts";
import { projectRoot, until } from "../support/scratch.ts";
import { fixturePath } from "./snapshot.ts";
import { surfaceOf } from "./surface.ts";

const { routes, ...released } = JSON.parse(readFileSync(fixturePath("surface.json"), "utf8"));

test("the released commands, flags, schema keys, MCP tools and library values are all there", async () => {
  const today = await surfaceOf(projectRoot);
  const lost = Object.entries(released).flatMap(([part, lines]) =>
    lines.filter((line) => !today[part].includes(line)).map((line) => `${part}: ${line}`),
  );
  expect(lost).toEqual([]);
});

test("the released HTTP routes all answer", async () => {
  const project = folder();
  await project.muster("add", "A task");
  const ui = project.start(["ui", "--json"]);
  const url = new URL(await until(() => /http:[^"]+/.exec(ui.seen.stdout)?.[0]));
  const headers = { authorization: `Bearer ${url.hash.replace("#token=", "")}` };
  const unanswered = [];
  for (const route of [...routes, "GET /api/never-there"]) {
    const [method, path] = route.split(" ");
    const response = await fetch(url.origin + path.replace(":id", "1"), { method, headers });
    await response.body.cancel();
    // With no run, some rightly refuse.
    if (![200, 400, 409].includes(response.status)) unanswered.push(route);
  }
  expect(unanswered).toEqual(["GET /api/never-there"]);
});

test("the released library types keep their names and members, and code written for them compiles", () => {
  const old = readFileSync(fixturePath("library.d.ts"), "utf8");
  const { types } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
  const named = (kinds) =>
    [...old.matchAll(new RegExp(`^export (?:${kinds}) (\\w+)`, "gm"))].map(([, name]) => name);
  const lines = [
    'import type * as Old from "./old.js";',
    'import type * as New from "./new.js";',
    "type Fits<Wanted, Given extends Wanted> = Given;",
    ...named("interface|type|declare class").map(
      (name) => `type KeysOf${name} = Fits<keyof New.${name}, keyof Old.${name}>;`,
    ),
    ...named("declare function").map(
      (name) => `type Calls_${name} = Fits<typeof Old.${name}, typeof New.${name}>;`,
    ),
    "type Statuses = Fits<New.Status, Old.Status>;",
    "type Errors = Fits<Old.MusterError, New.MusterError>;",
  ];
  expect(lines.length).toBeGreaterThan(25);
  const project = folder();
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "preserve",
    lib: ["es2022", "dom"],
    types: [],
  };
  project.write({
    "old.d.ts": old,
    "new.d.ts": `export * from ${JSON.stringify(join(projectRoot, types.replace(/\.d\.ts$/, ".js")))};`,
    "check.ts": lines.join("\n"),
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  const tsc = spawnSync(join(projectRoot, "node_modules/.bin/tsc"), ["-p", project.dir], {
    encoding: "utf8",
  });
  expect([tsc.status, tsc.stdout]).toEqual([0, ""]);
});
