import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { TimeLimit } from "./time-limit.ts";

beforeAll(() => void vi.useFakeTimers());
afterAll(() => void vi.useRealTimers());

function limited(seconds) {
  const limit = new TimeLimit(seconds);
  const meter = limit.watching({
    async admit(waitMs, signal) {
      signal.throwIfAborted();
      vi.advanceTimersByTime(waitMs);
    },
    settle: async () => {},
  });
  const request = async (waitMs, replyMs, fault = undefined) => {
    const ticket = await meter.admit(waitMs, limit.signal);
    vi.advanceTimersByTime(replyMs);
    await meter.settle(ticket, { fault });
  };
  return { signal: limit.signal, request };
}

test("tools and answered requests use up the time, and waits, failed requests and backoff do not", async () => {
  const { signal, request } = limited(10);
  vi.advanceTimersByTime(3000);
  await request(60_000, 60_000, { kind: "transient" });
  vi.advanceTimersByTime(60_000);
  await request(60_000, 4000);
  vi.advanceTimersByTime(2999);
  expect(signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(signal.aborted).toBe(true);
});

test("a reply that passes the limit arrives whole, and no request follows it", async () => {
  const { signal, request } = limited(10);
  await request(0, 11_000);
  expect(signal.aborted).toBe(false);
  await expect(request(0, 0)).rejects.toMatchObject({ name: "AbortError" });
});

test("an excused wait uses up no time, however long", async () => {
  const limit = new TimeLimit(10);
  vi.advanceTimersByTime(3000);
  await limit.excusing(Promise.resolve().then(() => vi.advanceTimersByTime(60_000)));
  vi.advanceTimersByTime(6999);
  expect(limit.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(limit.signal.aborted).toBe(true);
});
