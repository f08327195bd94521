import { expect, test } from "vitest";
import { killRun } from "./kill-run.ts";
import { aimed, atRandom } from "./killers.ts";
import { BRANCH_MOVED } from "./witness.ts";

/** Each needs one part of recovery: the journal's replay, the ending of orphans, and the look at trailers. */
const aims = [
  { how: "alone", matching: "^sync journal: .*task\\.created" },
  { how: "alone", matching: "^start shell: .*/calls'" },
  { how: "alone", matching: BRANCH_MOVED },
];

test("a run that is killed again and again keeps every invariant and comes to the same tree", async () => {
  const { points } = await killRun({ name: "short", kills: 12, killer: aimed(aims, atRandom("short", 300)) });
  expect(points.slice(0, 3)).toEqual(["sync journal", "start shell", "end git update-ref"]);
  expect(points.length).toBeGreaterThanOrEqual(5);
}, 300_000);
