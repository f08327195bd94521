import { readFileSync } from "node:fs";
import type { ConnectCluster } from "@muster/engine";

export function release(): string {
  // The path is from the bundle, in apps/cli/dist.
  const manifest: { version: string } = JSON.parse(
    readFileSync(new URL("../../../package.json", import.meta.url), "utf8"),
  );
  return manifest.version;
}

/** BullMQ and the Redis client load only for a run that asks for them. */
export const connectCluster: ConnectCluster = async (run) =>
  (await import("@muster/cluster")).connectCluster(run, release());

/** Any process on the machine can read a command line, so one that holds a password is overwritten. */
export function hideCommandLine(name: string): void {
  if (process.argv.some((word) => /^(--redis=)?rediss?:\/\/.*@/.test(word))) process.title = `muster ${name}`;
}
