import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { load, outcomeOf, record } from "./record.mjs";

const versions = ["1.2.3", "v1.2.3+b.2", "1.2.3-rc.1", "0.0.4", "2.0.0", " =1.02.3 ", "version 3.1", null];
const ranges = ["^1.0.0", "~1.2 || >=2.1.0", "1.0 - 1.5", "<0.1", ">=1.2.3-rc.0", ">1.2.3", "*", "no"];
const inputs = [...versions, ...ranges, ["1.2.3+2", "1.2.3+1", "0.9.0", "1.9.0"], "prerelease", "major", ">"];
const thirds = [undefined, { loose: true, includePrerelease: true }, ">", "1.2.3"];

/** A class is constructed, and an object shows what it holds. @param {string} path */
async function behaviour(path) {
  const value = await load(path);
  if (typeof value !== "function")
    return Object.keys(value)
      .sort()
      .map((key) => [key, typeof value[key] === "function" ? "function" : outcomeOf(() => value[key])]);
  const isClass = /^class\b/.test(String(value));
  return inputs.flatMap((a) =>
    inputs.flatMap((b) =>
      thirds.map((c) => {
        const args = structuredClone([a, b, c]);
        return outcomeOf(() => (isClass ? String(new value(...args)) : value(...args)));
      }),
    ),
  );
}

const modules = ["classes", "functions", "internal", "ranges"].flatMap((folder) =>
  readdirSync(folder).map((name) => `${folder}/${name}`),
);

await record({
  ...Object.fromEntries([...modules, "index.js", "preload.js"].map((path) => [path, () => behaviour(path)])),
  "bin/semver.js": async () =>
    [["--help"], ["1.2.3", "0.9.0", "x", "-r", ">0.5"], ["-i", "minor", "1.2.3"], ["-c", "v2"], ["x"]].map(
      (args) => {
        const { status, stdout } = spawnSync(process.execPath, ["bin/semver.js", ...args], {
          encoding: "utf8",
        });
        return [status, stdout];
      },
    ),
});
