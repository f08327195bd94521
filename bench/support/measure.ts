import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { makeScratch, projectRoot } from "../../test/support/scratch.ts";

export type Scratch = ReturnType<typeof makeScratch>;

export const cli = join(projectRoot, "apps", "cli", "dist", "muster.js");

/** The value of `--size`, which shrinks a benchmark for a quick trial. */
export function sizeOption(usual: number): number {
  const { size = String(usual) } = parseArgs({ options: { size: { type: "string" } } }).values;
  if (/^[1-9]\d*$/.test(size)) return Number(size);
  throw new Error(`--size must be a positive whole number, not "${size}".`);
}

export function inScratch<T>(work: (scratch: Scratch) => T): T {
  const scratch = makeScratch();
  try {
    return work(scratch);
  } finally {
    scratch.remove();
  }
}

/** Times a whole process. One that ends in any other way than `status` is no measurement. */
export function timed(scratch: Scratch, program: string, args: readonly string[], status = 0) {
  const began = performance.now();
  const options = { cwd: scratch.dir, env: scratch.env, maxBuffer: 1 << 28 };
  const result = spawnSync(program, args, options);
  const ms = performance.now() - began;
  if (result.status === status) return { ms, stdout: result.stdout.toString() };
  const cause = result.error?.message ?? result.stderr.toString().slice(-2000);
  throw new Error(`${program} ${args.join(" ")} ended with ${result.status ?? result.signal}: ${cause}`);
}

/** Runs a plan on the branch `result`, and measures Muster's own process. */
export function runPlan(scratch: Scratch, plan: object, status = 0) {
  const file = join(scratch.root, "plan.json");
  const hook = join(scratch.root, "usage.cjs");
  const usage = join(scratch.root, "usage.txt");
  writeFileSync(file, JSON.stringify({ goal: "Benchmark", verify: "", sandbox: "off", ...plan }));
  writeFileSync(
    hook,
    `process.on("exit", () => {
      const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
      require("node:fs").writeFileSync(${JSON.stringify(usage)}, maxRSS + " " + (userCPUTime + systemCPUTime));
    });`,
  );
  const args = ["--require", hook, cli, "run", "--plan", file, "--branch", "result", "--yes", "--json"];
  const { ms } = timed(scratch, process.execPath, args, status);
  const [kilobytes = 0, microseconds = 0] = readFileSync(usage, "utf8").split(" ").map(Number);
  const landed = Number(scratch.git("rev-list", "--count", "main..result"));
  return { ms, landed, megabytes: kilobytes / 1024, cpuMs: microseconds / 1000 };
}

export function requireEqual(what: string, actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`${what}: expected ${expected}, found ${actual}.`);
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** A figure beside its target. A miss is printed, not thrown: a busy machine is no failure. */
export const against = (value: number, most: number, unit: string, digits = 2): string =>
  `${value.toFixed(digits)}${unit} (target: at most ${most}${unit}, ${value <= most ? "met" : "MISSED"})`;
