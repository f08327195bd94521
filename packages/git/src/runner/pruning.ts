import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { awakeNow, readIfPresent } from "@muster/host";

const POLL_MS = 20;
const LONGEST_WAIT_MS = 120_000;

async function commandLine(pid: string): Promise<string> {
  if (process.platform !== "linux") {
    return new Promise((resolve) => execFile("ps", ["-o", "args=", "-p", pid], (_, text) => resolve(text)));
  }
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  } catch {
    return "";
  }
}

async function isPruning(pidFile: string): Promise<boolean> {
  const [, pid, host] = /^(\d+) (\S+)/.exec(readIfPresent(pidFile) ?? "") ?? [];
  return pid !== undefined && host === hostname() && /gc .*--prune=/.test(await commandLine(pid));
}

/**
 * Waits for a `git gc --prune=<date>` to end. It deletes what no ref held when it looked, so a commit that
 * is written meanwhile can lose its files after it has landed. A plain `git gc` spares recent objects.
 */
export async function awaitPruning(commonDir: string): Promise<void> {
  const pidFile = join(commonDir, "gc.pid");
  if (!existsSync(pidFile)) return;
  const end = awakeNow() + LONGEST_WAIT_MS;
  while ((await isPruning(pidFile)) && awakeNow() < end) await sleep(POLL_MS);
}
