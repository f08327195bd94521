import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Pipe {
  read: number;
  write: number;
}

/** Pipes are made several at a time, since that takes a process. */
const BATCH = 16;
const spare: Pipe[] = [];

function makeBatch(): void {
  const folder = fs.mkdtempSync(join(tmpdir(), "muster-pipes-"));
  try {
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    execFileSync("mkfifo", paths, { stdio: "ignore", env: { PATH: "/usr/bin:/bin" } });
    for (const path of paths) {
      const read = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
      spare.push({ read, write: fs.openSync(path, "w") });
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * A real pipe for a command's output, where one is needed and can be had. What Node calls a pipe is a
 * socket, and on Linux a script that writes to `/dev/stdout` or `/dev/stderr` cannot open that.
 */
export function takePipe(): Pipe | undefined {
  if (process.platform !== "linux" || process.env.MUSTER_PORTABLE === "1") return undefined;
  try {
    if (spare.length === 0) makeBatch();
  } catch {
    // Node's socket serves every other command.
  }
  return spare.pop();
}
