import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "../../test/support/scratch.ts";
import { readFiles } from "../packages.ts";
import type { Files, Refactor } from "../refactor.ts";
import { probeCommand } from "./scripts.ts";

const OPTIONS = { target: "es2020", module: "commonjs", lib: "es2020", rootDir: "src", outDir: "build" };
/** The hidden checks give these themselves, since an agent can edit tsconfig.json. */
const FLAGS = ["--ignoreConfig", ...Object.entries(OPTIONS).flatMap(([name, value]) => [`--${name}`, value])];
const SOURCES = /^src\/.*\.ts$/;

/** The package's own tests need libraries that it does not pin. */
const SMOKE_TEST = `const assert = require("node:assert");
const yaml = require("../build/index.js");

assert.equal(yaml.safeLoad("a: [1, 2]").mappings[0].value.items.length, 2);
assert.equal(yaml.safeDump({ a: 1, b: [true, null, 1.5] }), "a: 1\\nb:\\n  - true\\n  - null\\n  - 1.5\\n");
`;

/** Errors under src/type, and syntax errors anywhere, since one of those hides every type error. */
function compilerErrors(folder: string, files: string[]): Files {
  const tsc = join(projectRoot, "node_modules/typescript/bin/tsc");
  const args = [tsc, ...FLAGS, "--strict", "--noEmit", "--pretty", "false", ...files];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  const errors = [...stdout.matchAll(/^(.+?)\(\d+,\d+\): error (TS\d+): (.*)/gm)];
  if (status !== 0 && errors.length === 0 && files.length > 0)
    throw new Error(`tsc failed: ${stdout}${stderr}`);
  return Object.fromEntries(
    errors
      .filter(([, path = "", code = ""]) => path.startsWith("src/type/") || /^TS1\d{3}$/.test(code))
      .map(([, path, code, text]) => [path, `has error ${code}: ${text}`]),
  );
}

function escapesIn(text = ""): number {
  const code = text.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
  return (code.match(/\bany\b/g)?.length ?? 0) + (text.match(/@ts-/g)?.length ?? 0);
}

export const strict: Refactor = {
  name: "strict",
  source: {
    name: "yaml-ast-parser",
    version: "0.0.43",
    integrity:
      "sha512-2PTINUwsRqSd+s8XxKaJWQlUuEMHJQyEuh2edBbW8KNJz0SJPwUSD2zRWqezFEdN7IzAgeuYHFUCF7o8zRdZ0A==",
  },
  without: ["dist", "test"],
  added: {
    "test/smoke.js": SMOKE_TEST,
    "tsconfig.json": `${JSON.stringify({ compilerOptions: { ...OPTIONS, lib: [OPTIONS.lib], types: [], strict: false }, include: ["src"] }, null, 2)}\n`,
  },
  goal:
    "Make `tsc -p . --strict --noEmit` report no error in any file under src/type/. Errors in other files may stay. " +
    "No file may gain an `any` or a @ts- comment. " +
    "Every file keeps its path, and behaviour must not change.",
  test: "tsc -p . && node test/smoke.js",
  async inspect(folder, original) {
    const [files, before] = [readFiles(folder, SOURCES), new Map(readFiles(original, SOURCES))];
    const loosened = files.filter(([path, text]) => escapesIn(text) > escapesIn(before.get(path)));
    return {
      ...compilerErrors(
        folder,
        files.map(([path]) => path),
      ),
      ...Object.fromEntries(loosened.map(([path]) => [path, "has a new `any` or @ts- comment"])),
    };
  },
  probe: `rm -rf build; find src -name '*.ts' -exec tsc ${FLAGS.join(" ")} --noCheck {} + && ${probeCommand("yaml.mjs")}`,
};
