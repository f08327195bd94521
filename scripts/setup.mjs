// Installs and builds with nothing but Node and npm.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1" };

/** @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [extra] */
function run(program, args, extra) {
  const result = spawnSync(program, args, { cwd: root, env: { ...env, ...extra }, stdio: ["ignore", 2, 2] });
  if (result.status === 0) return;
  console.error(`Set-up failed at: ${program} ${args.join(" ")}\n${result.error?.message ?? "See above."}`);
  process.exit(1);
}

const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const lockfile = readFileSync(join(root, "pnpm-lock.yaml"), "utf8");
const installed = join(root, "node_modules", ".installed-lockfile");
if (!existsSync(installed) || readFileSync(installed, "utf8") !== lockfile) {
  // CI=true stops pnpm from asking before it replaces a node_modules that npm made.
  run("npx", ["--yes", packageManager, "install", "--frozen-lockfile", "--prod=false"], { CI: "true" });
  writeFileSync(installed, lockfile);
}
const bin = join(root, "node_modules", ".bin");
run(join(bin, "turbo"), ["run", "build", "--output-logs=errors-only"], {
  PATH: `${bin}:${process.env.PATH}`,
});
