import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { cloneFlag, withExactArguments } from "@muster/host";
import { remove } from "../runner/paths.ts";

/** `cp` is several times faster than Node here, and shares blocks where the file system can. */
export async function copyFolder(from: string, to: string, env: NodeJS.ProcessEnv, signal: AbortSignal) {
  const cp = (...flags: string[]) => {
    const { command, args } = withExactArguments('exec cp -RPp "$@"', [...flags, from, to]);
    return promisify(execFile)("/bin/sh", ["-c", command, "cp", ...args], { env, signal });
  };
  try {
    await cp(cloneFlag);
  } catch {
    signal.throwIfAborted();
    await remove(to);
    await cp();
  }
}
