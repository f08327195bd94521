import { comparePidSpaces, ownPidSpace, type PidSpace } from "./pid-space.ts";
import { processTable, tableOf } from "./table.ts";

/** Names one process for good, even after its pid is reused. */
export interface ProcessIdentity extends PidSpace {
  pid: number;
  started: string;
}

let own: ProcessIdentity | undefined;

export function ownIdentity(): ProcessIdentity {
  own ??= { pid: process.pid, ...ownPidSpace(), started: processTable().get(process.pid)?.started ?? "" };
  return own;
}

/** Whether the process is on another machine or in another container, where it cannot be seen. */
export const isForeign = (identity: ProcessIdentity): boolean =>
  comparePidSpaces(identity, ownIdentity()) === "foreign";

/** Whether its pid belongs to this process table. */
export const isLocal = (identity: ProcessIdentity): boolean =>
  comparePidSpaces(identity, ownIdentity()) === "here";

/** A foreign process counts as alive, since nothing here can show that it is not. */
export function isAlive(identity: ProcessIdentity): boolean {
  const self = ownIdentity();
  if (!isLocal(identity)) return isForeign(identity);
  if (identity.pid === self.pid && identity.started === self.started) return true;
  return tableOf(identity.started).get(identity.pid)?.started === identity.started;
}

export function isProcessIdentity(value: unknown): value is ProcessIdentity {
  return (
    typeof value === "object" &&
    value !== null &&
    "pid" in value &&
    typeof value.pid === "number" &&
    "host" in value &&
    typeof value.host === "string" &&
    "started" in value &&
    typeof value.started === "string"
  );
}

/** The identity in a line of JSON, or undefined when the line is damaged. */
export function parseIdentity(text: string): ProcessIdentity | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isProcessIdentity(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const describeProcess = (identity: ProcessIdentity): string =>
  isForeign(identity) ? `pid ${identity.pid} on ${identity.host}` : `pid ${identity.pid}`;
