import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** Starts the CLI at `cli`, which may be another commit's build, as the leader of its own process group. */
export function startBuild(cli, { dir, env }, args, node = []) {
  const options = { cwd: dir, env, stdio: ["ignore", "pipe", "pipe"], detached: true };
  const child = spawn(process.execPath, [...node, cli, ...args.map(String)], options);
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], stdout, stderr]) => ({ code, signal, stdout, text: stdout + stderr }),
  );
  return { child, done };
}
