import { spawnSync } from "node:child_process";

/** For `test.skipIf`: true when a program is missing. In CI nothing is skipped, so the test fails instead. */
export function lacks(...programs) {
  if (process.env.CI) return false;
  return programs.some((name) => spawnSync("sh", ["-c", 'command -v "$1"', "sh", name]).status !== 0);
}
