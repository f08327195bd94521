import { randomBytes } from "node:crypto";
import {
  describeProcess,
  invalid,
  isAlive,
  isProcessIdentity,
  MusterError,
  type ProcessIdentity,
} from "@muster/host";
import { isId, isRecord } from "../parsing/lenient.ts";
import { limits } from "../parsing/limits.ts";

/** What keeps a claim alive. An `open` claim never expires. */
export type Hold =
  { kind: "process"; process: ProcessIdentity } | { kind: "lease"; seconds: number } | { kind: "open" };

export interface Claim {
  taskId: number;
  owner: string;
  token: string;
  hold: Hold;
  expiresAt?: string;
  claimedAt: string;
}

export class LostClaim extends MusterError {
  override readonly name = "LostClaim";

  constructor(taskId: number, cause: string) {
    super(
      "refused",
      `The claim on task #${taskId} is lost: ${cause}. Claim the task again, or take another.`,
    );
  }
}

export function isLive({ hold, expiresAt }: Claim): boolean {
  if (hold.kind === "process") return isAlive(hold.process);
  return hold.kind === "open" || Date.now() < Date.parse(expiresAt ?? "");
}

/** The claim under `hold`, with a lease counted from now. */
export function heldBy(claim: Omit<Claim, "hold">, hold: Hold): Claim {
  if (hold.kind !== "lease") return { ...claim, hold, expiresAt: undefined };
  if (!(hold.seconds > 0 && hold.seconds <= limits.leaseSeconds)) {
    throw invalid(`A lease must be above 0 and at most ${limits.leaseSeconds} seconds.`);
  }
  return { ...claim, hold, expiresAt: new Date(Date.now() + hold.seconds * 1000).toISOString() };
}

export function newClaim(taskId: number, owner: string, hold: Hold): Claim {
  if (!owner.trim()) throw invalid("A claim needs an owner. Give a name.");
  const token = randomBytes(16).toString("hex");
  return heldBy({ taskId, owner, token, claimedAt: new Date().toISOString() }, hold);
}

export function describeHolder({ owner, hold, expiresAt }: Claim): string {
  if (hold.kind === "process") return `${owner} (${describeProcess(hold.process)})`;
  return hold.kind === "lease" ? `${owner} (lease until ${expiresAt})` : owner;
}

/** `name`, or `name-2` and so on when a live claim already has it. */
export function uniqueOwner(name: string, claims: readonly Claim[]): string {
  const taken = new Set(claims.filter(isLive).map((claim) => claim.owner));
  let owner = name;
  for (let suffix = 2; taken.has(owner); suffix++) owner = `${name}-${suffix}`;
  return owner;
}

function isHold(value: unknown): value is Hold {
  if (!isRecord(value)) return false;
  if (value.kind === "process") return isProcessIdentity(value.process);
  return value.kind === "open" || (value.kind === "lease" && typeof value.seconds === "number");
}

function isClaim(value: unknown): value is Claim {
  return (
    isRecord(value) &&
    isId(value.taskId) &&
    isHold(value.hold) &&
    [value.owner, value.token, value.claimedAt, value.expiresAt ?? ""].every(
      (text) => typeof text === "string",
    )
  );
}

/** A damaged lockfile is no claim: only a power cut leaves one, and that ended its holder. */
export function parseClaim(text: string | undefined): Claim | undefined {
  try {
    const value: unknown = text && JSON.parse(text);
    return isClaim(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
