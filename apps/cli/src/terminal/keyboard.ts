import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { isatty } from "node:tty";
import { inForeground } from "@muster/host";

/** The system stops a background job that touches its terminal, so such a job leaves the keyboard alone. */
const hasKeyboard = () => isatty(0) && inForeground();

/** Says whether typed keys appear. Unlike raw mode, this leaves Ctrl-C and Ctrl-Z to the terminal. */
export function echoKeys(shown: boolean): void {
  if (hasKeyboard()) spawnSync("stty", [shown ? "echo" : "-echo"], { stdio: [0, "ignore", "ignore"] });
}

/** Drops what has been typed and not yet read. */
export function dropTypedKeys(): void {
  if (!hasKeyboard()) return;
  // Only in raw mode can an unfinished line be read.
  process.stdin.setRawMode(true);
  let fd: number | undefined;
  try {
    fd = fs.openSync("/dev/tty", fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    while (fs.readSync(fd, Buffer.alloc(1024)) > 0);
  } catch {
    // The read fails once nothing is left.
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
    process.stdin.setRawMode(false);
  }
}
