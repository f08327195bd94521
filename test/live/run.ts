// One small goal on a real model, paid for with MUSTER_LIVE_API_KEY. Run: npm run test:live
import { startCli } from "../support/cli.ts";
import { makeScratch } from "../support/scratch.ts";

const BUDGET_USD = 1;
const GOAL = "Rename the function `add` to `sum` in src/, callers included. Behaviour must not change.";
const files = {
  "src/math.mjs": "export function add(a, b) {\n  return a + b;\n}\n",
  "src/cart.mjs":
    'import { add } from "./math.mjs";\n\nexport const total = (prices) => prices.reduce(add, 0);\n',
  "check.mjs":
    'import assert from "node:assert";\nimport { total } from "./src/cart.mjs";\n\nassert.equal(total([1, 2, 3]), 6);\n',
  "muster.config.json": JSON.stringify({ verify: "node check.mjs", protect: ["check.mjs"], maxSteps: 20 }),
};

const { MUSTER_LIVE_API_KEY: key, MUSTER_LIVE_BASE_URL: url } = process.env;
if (!key?.trim()) {
  console.log(
    `Not run: set MUSTER_LIVE_API_KEY to try Muster on a real model, with a budget of $${BUDGET_USD}.`,
  );
  process.exit(0);
}

const scratch = makeScratch();
scratch.init(files);
const env = { ANTHROPIC_API_KEY: key, ...(url && { ANTHROPIC_BASE_URL: url }) };
const args = ["run", GOAL, "--yes", "--budget", BUDGET_USD, "--branch", "result"];
const { child, done } = startCli(scratch, args, { env });
// Muster has a process group of its own, which Ctrl-C would not reach.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
child.stdout.pipe(process.stdout);
child.stderr.pipe(process.stderr);

function problemWith(code) {
  if (code !== 0) return `Muster exited with ${code}`;
  const source = ["math", "cart"].map((name) => scratch.git("show", `result:src/${name}.mjs`));
  if (source.some((text) => /\badd\b/.test(text) || !/\bsum\b/.test(text)))
    return "the function is not renamed everywhere";
  return undefined;
}

const problem = problemWith((await done).code);
if (problem) {
  console.error(`Failed: ${problem}. The repository and its transcripts are in ${scratch.dir}`);
  process.exitCode = 1;
} else {
  scratch.remove();
  console.log("Passed: the function is renamed, and the check passes.");
}
