import { expect, test } from "vitest";
import { ticksOf, timeScale } from "./time-scale.ts";

test("a night's pause shrinks to a break, and gets no ticks", () => {
  const [minute, morning] = [60_000, 36_000_000];
  const scale = timeScale([
    { start: 0, end: minute },
    { start: morning, end: morning + minute },
  ]);
  expect(scale.at(minute)).toBeCloseTo(0.485, 2);
  expect(scale.at(morning)).toBeCloseTo(0.515, 2);
  expect(ticksOf(scale, 400)).toEqual([0, 30_000, 60_000, morning + 30_000, morning + minute]);
});
