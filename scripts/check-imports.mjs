// Imports point down the layers only, and only through each package's index.ts.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const base = ["host", "board", "git", "agent"];
/** @type {Record<string, string[]>} */
const allowed = {
  "packages/host": [],
  "packages/board": ["host"],
  "packages/git": ["host"],
  "packages/agent": ["host"],
  "packages/engine": base,
  "packages/cluster": [...base, "engine"],
  "apps/cli": [...base, "engine", "cluster"],
  "apps/dashboard": [],
};
const importPattern = /\b(?:(?:import|export)\s+(type\s)?[^;"']*?\bfrom\s*|import\s*\(?\s*)["']([^"']+)["']/g;
const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));

/** @param {string} unit @param {string} file @param {string} target @param {boolean} typeOnly */
function faultOf(unit, file, target, typeOnly) {
  if (target.startsWith(".")) {
    const outside = relative(join(root, unit), resolve(dirname(file), target)).startsWith("..");
    return outside ? "reaches outside its package" : undefined;
  }
  const [scope, name = "", ...deep] = target.split("/");
  if (scope !== "@muster") return undefined;
  if (deep.length > 0 && target !== "@muster/engine/tasks") return "bypasses the package's index.ts";
  if (unit === "apps/dashboard" && typeOnly) return undefined;
  return allowed[unit]?.includes(name) ? undefined : `is not a layer below ${unit}`;
}

const faults = [];
let checked = 0;
for (const group of ["packages", "apps"].filter((name) => existsSync(join(root, name)))) {
  for (const unit of readdirSync(join(root, group)).map((name) => `${group}/${name}`)) {
    const source = join(root, unit, "src");
    if (!existsSync(source)) continue;
    if (!allowed[unit]) faults.push(`${unit} has no layer: add it to scripts/check-imports.mjs`);
    for (const name of readdirSync(source, { recursive: true, encoding: "utf8" })) {
      if (!/\.tsx?$/.test(name) || /\.(test|fixture)\.tsx?$/.test(name)) continue;
      const file = join(source, name);
      checked++;
      for (const [, type, target = ""] of readFileSync(file, "utf8").matchAll(importPattern)) {
        const fault = faultOf(unit, file, target, Boolean(type));
        if (fault) faults.push(`${relative(root, file)}: "${target}" ${fault}`);
      }
    }
  }
}
console.log(faults.length > 0 ? faults.join("\n") : `Imports point down in all ${checked} source files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
