import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { hostname } from "node:os";

/** Where a pid has its meaning. The host's name alone cannot say: it changes, and containers share it. */
export interface PidSpace {
  host: string;
  /** The running kernel. */
  boot?: string;
  /** The pid namespace, which tells containers on one kernel apart. */
  pids?: string;
  /** Outlasts a reboot, but copies of one disk image share it. */
  machine?: string;
}

function ifKnown(read: () => string): string | undefined {
  try {
    return read().trim() || undefined;
  } catch {
    return undefined;
  }
}

export function ownPidSpace(): PidSpace {
  const host = hostname();
  if (process.platform === "darwin") {
    const ask = () => spawnSync("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"], { encoding: "utf8" });
    return { host, boot: ifKnown(() => ask().stdout) };
  }
  return {
    host,
    boot: ifKnown(() => fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8")),
    pids: ifKnown(() => fs.readlinkSync("/proc/self/ns/pid")),
    // A part is enough to tell machines apart, and the whole is not meant to be written down.
    machine: ifKnown(() => fs.readFileSync("/etc/machine-id", "utf8").slice(0, 12)),
  };
}

/** `here` has this process table, `rebooted` was this machine before a restart, and `foreign` is out of sight. */
export function comparePidSpaces(space: PidSpace, own: PidSpace): "here" | "rebooted" | "foreign" {
  if (!space.boot || !own.boot) return space.host === own.host ? "here" : "foreign";
  if (space.boot === own.boot) return space.pids === own.pids ? "here" : "foreign";
  return space.host === own.host && space.machine === own.machine ? "rebooted" : "foreign";
}
