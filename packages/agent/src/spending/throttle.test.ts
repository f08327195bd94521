import { expect, onTestFinished, test, vi } from "vitest";
import { done, scratchFile, startAgents, worksFor } from "../agents.fixture.ts";
import { createMeter, DEFAULT_WORKER_MODEL, Ledger, modelTable } from "../index.ts";
import { Throttle } from "./throttle.ts";

test("16 agents finish on an API that admits 2 at a time, with few requests turned away", async () => {
  const { team, server, meterEvents } = await startAgents(worksFor(4), {
    server: { maxConcurrent: 2, latencyMs: 15 },
  });
  expect(await Promise.all(team(16, () => ({ maxSteps: 5 })))).toEqual(Array(16).fill(done));
  expect(server.peakConcurrency).toBe(2);
  expect(meterEvents.map(({ kind }) => kind)).toContain("throttled");
  expect(server.requests.filter(({ status }) => status === 429).length).toBeLessThan(60);
});

test("the limit falls to what the API takes, is probed ever more rarely, and recovers", () => {
  const throttle = new Throttle(16);
  for (let level = 16; level > 2; level--) throttle.turnedAway(level);
  expect(throttle.limit).toBe(2);
  let probes = 0;
  for (let request = 0; request < 1000; request++) {
    if (throttle.limit <= 2) throttle.served(throttle.limit);
    else {
      probes++;
      throttle.turnedAway(throttle.limit);
    }
  }
  expect(probes).toBeGreaterThan(3);
  expect(probes).toBeLessThan(12);
  for (let request = 0; request < 300; request++) throttle.served(throttle.limit);
  expect(throttle.limit).toBe(16);
});

test("the first request warms the cache for its siblings, and at least 85% of input is read from it", async () => {
  const { team, server, ledger } = await startAgents(worksFor(14), { server: { latencyMs: 5 } });
  await Promise.all(team(20));
  expect(server.requests.filter(({ usage }) => usage.cache_read_input_tokens === 0)).toHaveLength(1);
  const { input, output, cacheRead, cacheWrite, cost } = server.usage();
  expect(cacheRead / (input + cacheRead + cacheWrite)).toBeGreaterThan(0.85);
  const { total, byAccount } = ledger.totals();
  expect(total).toEqual({
    requests: 300,
    inputTokens: input,
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
    costUsd: expect.closeTo(cost, 9),
  });
  expect(Object.values(byAccount).map(({ requests }) => requests)).toEqual(Array(20).fill(15));
});

async function meterOnFakeClock() {
  const meter = createMeter({
    ledger: new Ledger(scratchFile("l")),
    models: modelTable(),
    maxConcurrency: 4,
  });
  const request = {
    account: "1",
    model: DEFAULT_WORKER_MODEL,
    prefix: "p",
    inputTokens: 9,
    prefixTokens: 0,
    maxTokens: 9,
    preferredTokens: 9,
  };
  const admit = (signal = new AbortController().signal) => meter.admit(request, signal);
  const first = await admit();
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  return { meter, admit, first };
}

test("one response's retry-after holds back every agent", async () => {
  const { meter, admit, first } = await meterOnFakeClock();
  await meter.settle(first, { fault: { kind: "busy", message: "" }, waitMs: 5000 });
  const admitted = vi.fn();
  const next = admit().then(admitted);
  await vi.advanceTimersByTimeAsync(4900);
  expect(admitted).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(200);
  await next;
});

test("a waiter that is aborted leaves the queue, and a failed warm-up passes to the next", async () => {
  const { meter, admit, first } = await meterOnFakeClock();
  const stop = new AbortController();
  const [leaving, staying] = [admit(stop.signal), admit()];
  stop.abort("gone");
  await expect(leaving).rejects.toBe("gone");
  await meter.settle(first, { fault: { kind: "transient", message: "" } });
  expect(await staying).toMatchObject({ maxTokens: 9 });
});
