// What the sandbox adds to a command, beside the same command run plainly. Run: npx tsx bench/sandbox.ts
import { runCommand, Sandbox } from "../packages/host/src/index.ts";
import { makeScratch } from "../test/support/scratch.ts";

const RUNS = 51;
const scratch = makeScratch();
const command = { command: "true", cwd: scratch.dir, env: scratch.env };

async function report(name, run) {
  const times = [];
  for (let i = 0; i < RUNS; i++) {
    const began = performance.now();
    const result = await run();
    if (!result.ok) throw new Error(result.output);
    times.push(performance.now() - began);
  }
  console.log(`${name}: ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms, median of ${RUNS}`);
}

try {
  await report("plain", () => runCommand(command));
  for (const allowedDomains of [[], ["127.0.0.1"]]) {
    const began = performance.now();
    const sandbox = await Sandbox.open({ allowedDomains, allowWrite: [], denyRead: [] });
    console.log(`opening: ${(performance.now() - began).toFixed(0)} ms`);
    await report(allowedDomains.length ? "sandboxed, with an allow-list" : "sandboxed", () =>
      sandbox.run(command),
    );
    await sandbox.close();
  }
} finally {
  scratch.remove();
}
