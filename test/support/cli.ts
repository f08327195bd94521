// @ts-nocheck: the type-checked benchmarks import this test helper, which has no annotations.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "./scratch.ts";

export const cliPath = join(projectRoot, "apps", "cli", "dist", "muster.js");

/** Starts the built CLI in a scratch folder, as the leader of its own process group. */
export function startCli(scratch, args, { env = {}, cwd = scratch.dir, input = undefined, node = [] } = {}) {
  const child = spawn(process.execPath, [...node, cliPath, ...args.map(String)], {
    cwd,
    env: { ...scratch.env, ...env },
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    detached: true,
  });
  child.stdin?.end(input);
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  }
  const done = new Promise((resolve) => {
    child.on("close", (code, signal) => {
      const result = { code, signal, ...seen, text: seen.stdout + seen.stderr };
      resolve(Object.defineProperty(result, "json", { get: () => JSON.parse(seen.stdout) }));
    });
  });
  return { child, seen, done };
}
