import { expect, test } from "vitest";
import { Timeline } from "./timeline.ts";

/** Each event comes one millisecond after the one before. */
function spansOf(...events) {
  const timeline = new Timeline();
  for (const [at, event] of events.entries()) timeline.add({ time: new Date(at).toISOString(), ...event });
  return timeline.spans;
}
const claim = (taskId, rest = { attempt: 1 }) => ({
  event: "task.claimed",
  taskId,
  owner: `o${taskId}`,
  ...rest,
});
const output = { event: "task.output", taskId: 1, status: "completed" };
const landing = [
  { event: "task.landed", taskId: 1 },
  { event: "task.completed", taskId: 1 },
];

test("a claim passes through work, checks, waiting and landing", () => {
  const verifying = { event: "queue.verifying", tasks: [1] };
  const [span] = spansOf(claim(1), { event: "task.checking", taskId: 1 }, output, verifying, ...landing);
  expect(span.phases.map(({ phase, start }) => `${phase} ${start}`)).toEqual([
    "work 0",
    "checks 1",
    "waiting 2",
    "landing 3",
  ]);
  expect(span).toMatchObject({ end: 5, outcome: "completed" });
});

test("owners share a lane only when they do not overlap", () => {
  const spans = spansOf(claim(1), claim(2), output, ...landing, claim(3), claim(4));
  expect(spans.map(({ lane }) => lane)).toEqual([0, 1, 0, 2]);
});

test("a killed run's claims end when it was last heard, and an outside claim goes on", () => {
  const tool = { event: "agent.tool", taskId: 1 };
  const spans = spansOf(claim(1), claim(2, {}), tool, { event: "run.recovered" }, { event: "run.resumed" });
  expect(spans.map(({ end }) => end)).toEqual([2, undefined]);
});
