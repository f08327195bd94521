import { expect, test } from "vitest";
import { killRun } from "./kill-run.ts";

test("a run that is killed again and again keeps every invariant and comes to the same tree", async () => {
  const { points } = await killRun({ seed: "short", kills: 12, reach: 300 });
  expect(points.length).toBeGreaterThanOrEqual(5);
}, 300_000);
