import { spawn } from "node:child_process";
import { join } from "node:path";
import { projectRoot, type Scratch } from "./scratch.ts";

export const cliPath = join(projectRoot, "apps", "cli", "dist", "muster.js");

interface CliOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
  /** Flags for Node itself. */
  node?: string[];
}

/** It also has `json`, which parses `stdout` when it is read. */
interface CliResult {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  text: string;
}

/** Starts the built CLI in a scratch folder, as the leader of its own process group. */
export function startCli(
  scratch: Scratch,
  args: (string | number)[],
  { env = {}, cwd = scratch.dir, input, node = [] }: CliOptions = {},
) {
  const child = spawn(process.execPath, [...node, cliPath, ...args.map(String)], {
    cwd,
    env: { ...scratch.env, ...env },
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    detached: true,
  });
  child.stdin?.end(input);
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  }
  const done = new Promise<CliResult>((resolve) => {
    child.on("close", (code, signal) => {
      const result = { code, signal, ...seen, text: seen.stdout + seen.stderr };
      resolve(Object.defineProperty(result, "json", { get: () => JSON.parse(seen.stdout) }));
    });
  });
  return { child, seen, done };
}
