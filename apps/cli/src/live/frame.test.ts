import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { fold, noActivity, timeLeft } from "./activity.ts";
import { renderFrame } from "./frame.ts";
import { painter } from "./paint.ts";

const at = (seconds, event, taskId, rest = {}) => ({
  time: new Date(seconds * 1000).toISOString(),
  event,
  taskId,
  ...rest,
});
const claims = (count, subject = "Move callers") =>
  Array.from({ length: count }, (_, i) => at(i, "task.claimed", i + 1, { owner: `agent-${i + 1}`, subject }));
const scene = (events, rest = {}) => ({
  activity: fold(noActivity(), events),
  gauges: { goal: "Goal", jobs: 64, chain: 1, clockStart: 0, costUsd: 1.5, budgetUsd: 20 },
  now: 100_000,
  width: 79,
  height: 18,
  paint: painter({ NO_COLOR: "1" }),
  ...rest,
});

test("64 workers fit a small terminal, oldest claim first, with the rest counted", () => {
  const lines = renderFrame(scene(claims(64)));
  expect(lines).toHaveLength(18);
  expect(lines[1]).toBe("  agent-1  1:40  #1  Move callers");
  expect(lines.slice(-3)).toEqual([
    "  … and 50 more at work",
    "64 working",
    `${"─".repeat(23)} 0/64 done · 1:40 · $1.50 of $20.00`,
  ]);
});

test("a long check shows its time and last line", () => {
  const checks = [{ id: "a", pid: 1, label: "verify `npm test`", elapsedMs: 75_000, lastLine: "55 failing" }];
  expect(renderFrame(scene([], { gauges: undefined, checks }))).toContain(
    "verify `npm test` 1:15  55 failing",
  );
});

test("no text and no size makes a frame overflow or carry a control character", () => {
  const piece = fc.constantFrom(
    "a",
    " ",
    "迁移",
    "👩‍👩‍👧",
    "e\u0301",
    "\x1b[2J",
    "\r\n",
    "\t",
    "\x9b",
    "\u202e",
  );
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  const size = fc.record({
    width: fc.integer({ min: 1, max: 130 }),
    height: fc.integer({ min: 1, max: 14 }),
  });
  const property = fc.property(text, size, (message, { width, height }) => {
    const events = [
      ...claims(5, message),
      at(9, "task.claimed", 6, { owner: message, attempt: 2 }),
      at(9, "agent.tool", 1, { message }),
      at(9, "task.failed", 2, { message }),
      at(9, "task.output", 3, { status: "completed" }),
      at(9, "lead.tool", undefined, { message }),
    ];
    const lines = renderFrame(scene(events, { width, height }));
    expect(lines.length).toBeLessThanOrEqual(height);
    for (const line of lines) expect(stringWidth(line)).toBeLessThanOrEqual(width);
    expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
});

test("work that comes back from the merge queue leaves it, and folding changes no earlier state", () => {
  const queued = fold(noActivity(), [...claims(1), at(5, "task.output", 1, { status: "completed" })]);
  const again = fold(queued, [at(6, "task.released", 1), at(7, "task.claimed", 1, { attempt: 2 })]);
  expect(again.tasks.get(1)).toMatchObject({ status: "in_progress", attempt: 2, queue: undefined });
  expect(queued.tasks.get(1).queue).toBe("waiting");
});

test("the time left is shared among the slots, but is never shorter than the longest chain", () => {
  const waiting = [2, 3, 4, 5].map((id) => at(0, "task.created", id));
  expect(timeLeft(fold(noActivity(), waiting), { jobs: 2, chain: 1 }, 0)).toBeUndefined();
  const activity = fold(noActivity(), [...waiting, ...claims(1), at(60, "task.completed", 1)]);
  expect(timeLeft(activity, { jobs: 2, chain: 1 }, 60_000)).toBe(120_000);
  expect(timeLeft(activity, { jobs: 2, chain: 4 }, 60_000)).toBe(240_000);
  const overdue = fold(activity, [at(60, "task.claimed", 2)]);
  expect(timeLeft(overdue, { jobs: 1, chain: 1 }, 240_000)).toBe(3 * 120_000 + 12_000);
});
