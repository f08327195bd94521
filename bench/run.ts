// Runs every benchmark in this folder, or the one named. Run: npm run bench [name] [-- --size N]
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";

const names = readdirSync(import.meta.dirname)
  .flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? [])
  .filter((name) => name !== "run");
const [wanted, ...options] = process.argv.slice(2);
if (wanted !== undefined && !names.includes(wanted)) {
  console.error(
    `There is no benchmark "${wanted}". Name one of these, before any option: ${names.join(", ")}.`,
  );
  process.exit(2);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, ${process.platform}, ` +
    `Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`,
);
for (const name of wanted === undefined ? names : [wanted]) {
  console.log(`\n## ${name}`);
  const file = join(import.meta.dirname, `${name}.ts`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", file, ...options], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
