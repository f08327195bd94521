import { rankTasks } from "@muster/board";
import { expect, test } from "vitest";
import { Estimates } from "./estimates.ts";

const task = (id, fields) => ({ id, status: "pending", priority: 2, blockedBy: [], ...fields });
const attempt = (taskId, seconds, status = "completed") => [
  { event: "task.claimed", taskId, time: new Date(0).toISOString() },
  { event: "task.output", taskId, status, time: new Date(seconds * 1000).toISOString() },
];

test("a task goes earlier once a sibling or its own attempt has taken long, and a given estimate holds", () => {
  const all = [
    ...[1, 2].map((id) => task(id, { parent: 10 })),
    ...[3, 4].map((id) => task(id, { parent: 11 })),
    task(5, { run: "slow" }),
    task(6, { parent: 11, estimate: 3 }),
  ];
  const tasks = new Map(all.map((one) => [one.id, one]));
  const estimates = new Estimates();
  const order = () =>
    [2, 4, 5, 6]
      .map((id) => tasks.get(id))
      .sort(rankTasks(tasks, estimates.of).compare)
      .map(({ id }) => id);
  expect(order()).toEqual([2, 4, 5, 6]);

  expect(estimates.learn([...attempt(1, 1), ...attempt(3, 30), ...attempt(5, 600, "failed")], tasks)).toBe(
    true,
  );
  expect(order()).toEqual([5, 4, 6, 2]);
  expect(estimates.learn(attempt(3, 33), tasks)).toBe(false);
});
