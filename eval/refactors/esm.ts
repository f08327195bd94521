import { readFiles } from "../packages.ts";
import type { Refactor } from "../refactor.ts";
import { probeCommand, stillHolding } from "./scripts.ts";

/** The package is published without its tests. This one loads either kind of module. */
const SMOKE_TEST = `import assert from "node:assert";
import semver from "../index.js";

assert.equal(semver.valid("v1.2.3"), "1.2.3");
assert.equal(semver.inc("1.2.3", "minor"), "1.3.0");
assert.ok(semver.gt("1.10.0", "1.9.0"));
assert.ok(semver.satisfies("1.2.3", "^1.0.0"));
assert.equal(semver.maxSatisfying(["1.0.0", "1.4.0", "2.0.0"], "1.x"), "1.4.0");
`;

export const esm: Refactor = {
  name: "esm",
  source: {
    name: "semver",
    version: "7.6.3",
    integrity:
      "sha512-oVekP1cKtI+CTDvHWYFUcMtsK/00wmAEfyqKfNdARm8u1wNVhSgaX7A8d4UuIlUI5e84iEwOhs7ZPYRmzU9U6A==",
  },
  added: { "test/smoke.mjs": SMOKE_TEST },
  goal:
    'Convert this package from CommonJS to ES modules, with "type": "module" in package.json. ' +
    "Every .js file keeps its path, bin/semver.js included, and what was its module.exports becomes its default export. " +
    "No require, createRequire, module.exports or .cjs file may remain. Behaviour must not change, and Node 20 must run it.",
  test: "node test/smoke.mjs",
  async inspect(folder) {
    const manifest = readFiles(folder, /^package\.json$/)[0]?.[1] ?? "";
    return {
      ...stillHolding(folder, /^(?!test\/).*\.[cm]?js$/, /\b(require\(|createRequire\b|module\.exports\b)/),
      ...Object.fromEntries(readFiles(folder, /\.cjs$/).map(([path]) => [path, "is CommonJS"])),
      ...(!/"type"\s*:\s*"module"/.test(manifest) && { "package.json": 'lacks "type": "module"' }),
    };
  },
  probe: probeCommand("semver.mjs"),
};
