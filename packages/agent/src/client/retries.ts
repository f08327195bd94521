import { setTimeout as sleep } from "node:timers/promises";
import { awakeNow } from "@muster/host";
import { type Admission, type Fault, isOpening, pauseFor } from "../spending/meter-protocol.ts";

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;

const backoff = (failures: number): number =>
  Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);

interface Retried {
  admission: Admission;
  signal: AbortSignal;
  onRetry(message: string): void;
}

/**
 * Repeats `send` until it meets no fault, or one that this very request will always meet.
 * A fault that every agent would meet is thrown as a pause. The meter decides when an outage is too long.
 */
export async function withRetries(
  request: Retried,
  send: (admission: Admission) => Promise<Fault | undefined>,
): Promise<Fault | undefined> {
  const { admission, signal } = request;
  let failing: Admission["failing"];
  let firstFailure: number | undefined;
  for (let count = 1; ; count++) {
    const fault = await send({ ...admission, failing });
    if (!fault) return undefined;
    signal.throwIfAborted();
    const pause = pauseFor(fault, admission.model);
    if (pause) throw pause;
    // A rejected opening costs nothing to ask again, and by then the meter knows whether others met the same.
    const mayBeShared = count === 1 && isOpening(admission);
    if (fault.kind === "overflow" || (fault.kind === "rejected" && !mayBeShared)) return fault;
    firstFailure ??= awakeNow();
    request.onRetry(`Trying again after: ${fault.message}`);
    await sleep(backoff(count), undefined, { signal }).catch(() => signal.throwIfAborted());
    failing = { count, seconds: (awakeNow() - firstFailure) / 1000, fault };
  }
}
