import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { awakeNow } from "../basics/awake-clock.ts";
import { errorCode, refused } from "../basics/errors.ts";
import { createExclusively, readIfPresent } from "../files/durable-file.ts";
import {
  describeProcess,
  isAlive,
  isLocal,
  ownIdentity,
  type ProcessIdentity,
  parseIdentity,
} from "./identity.ts";

export type LockResult = { held: true; release(): void } | { held: false; holder: ProcessIdentity };

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const stamp = () => JSON.stringify({ ...ownIdentity(), nonce: randomUUID() });

function liveHolder(text: string | undefined): ProcessIdentity | undefined {
  const holder = text === undefined ? undefined : parseIdentity(text);
  return holder && isAlive(holder) ? holder : undefined;
}

/** The live process that holds the lock at `path`, if any. */
export const lockHolder = (path: string): ProcessIdentity | undefined => liveHolder(readIfPresent(path));

/** proper-lockfile locks with an empty folder. A linked file names its holder in the same atomic step. */
const stampedFs = {
  ...fs,
  mkdirSync(path: string) {
    if (fs.existsSync(path) || !createExclusively(path, stamp(), { sync: false })) {
      throw Object.assign(new Error("held"), { code: "ELOCKED" });
    }
  },
  rmdirSync(path: string) {
    // If someone deleted this process's lock by hand, the file is now another's.
    const holder = parseIdentity(readIfPresent(path) ?? "");
    if (holder?.pid === process.pid && isLocal(holder)) fs.rmSync(path, { force: true });
  },
};

/**
 * Removes a dead holder's lock. Only the contender that creates the next generation's file may do so, and
 * only while the lock is still the dead one. A generation is passed over only if its creator died too.
 * Returns the live contender that got there first, if one did.
 */
function recover(path: string, dead: string): ProcessIdentity | undefined {
  const prefix = `${path}.recover-${createHash("sha1").update(dead).digest("hex").slice(0, 12)}`;
  for (let generation = 0; ; generation++) {
    if (createExclusively(`${prefix}.${generation}`, stamp(), { sync: false })) {
      if (readIfPresent(path) === dead) fs.rmSync(path, { force: true });
      for (let old = generation; old >= 0; old--) fs.rmSync(`${prefix}.${old}`, { force: true });
      return undefined;
    }
    const text = readIfPresent(`${prefix}.${generation}`);
    if (text === undefined) return undefined;
    const rival = liveHolder(text);
    if (rival) return rival;
  }
}

/** Takes the lock unless a live process has it. A dead holder's lock is recovered at once. */
export async function tryLock(path: string): Promise<LockResult> {
  const { default: lockfile } = await import("proper-lockfile");
  for (;;) {
    try {
      const release = lockfile.lockSync(path, {
        lockfilePath: path,
        realpath: false,
        fs: stampedFs,
        // Timed takeover can grant one lock to several processes, so it is off.
        stale: Number.POSITIVE_INFINITY,
        update: LONGEST_TIMER_MS,
        onCompromised: () => {},
      });
      return { held: true, release };
    } catch (error) {
      if (errorCode(error) !== "ELOCKED") throw error;
    }
    const text = readIfPresent(path);
    if (text === undefined) continue;
    const holder = liveHolder(text) ?? recover(path, text);
    if (holder) return { held: false, holder };
  }
}

/** Runs `work` under the lock. It gives up, naming the holder, when one process keeps it for `timeoutMs`. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, timeoutMs = 10_000): Promise<T> {
  let waitingOn: string | undefined;
  let since = awakeNow();
  for (let tries = 1; ; tries++) {
    const lock = await tryLock(path);
    if (lock.held) {
      try {
        const result = work();
        return result instanceof Promise ? await result : result;
      } finally {
        lock.release();
      }
    }
    const current = readIfPresent(path);
    if (current !== waitingOn) [waitingOn, since] = [current, awakeNow()];
    if (awakeNow() - since > timeoutMs) {
      throw refused(
        `${path} is locked by ${describeProcess(lock.holder)}, so nothing was written. ` +
          "Let that process finish or end it, then try again. If its machine is gone, delete the file.",
      );
    }
    await sleep(1 + Math.random() * Math.min(tries * 2, 30));
  }
}
