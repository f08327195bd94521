import { expect, onTestFinished, test, vi } from "vitest";
import { afterAwake } from "./awake-clock.ts";

test("a timer counts the time before and after a sleep, and not the sleep", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const expire = vi.fn();
  afterAwake(6000, expire);
  vi.advanceTimersByTime(1000);
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + 3_600_000);
  vi.advanceTimersByTime(4500);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(500);
  expect(expire).toHaveBeenCalledOnce();
});
