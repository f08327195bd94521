import { expect, test } from "vitest";
import { criticalPath, findCycle, rankTasks, renderGraph } from "../index.ts";
import { checkedTask } from "../storage/task-file.ts";

const graph = (tasks) =>
  new Map(tasks.map((task, at) => [at + 1, checkedTask({ id: at + 1, subject: "t", ...task })]));
const order = (tasks) => [...tasks.values()].sort(rankTasks(tasks).compare).map(({ id }) => id);

test("tasks rank by priority, then the longest remaining path, then id", () => {
  expect(order(graph([{}, {}, { blockedBy: [2] }, { priority: 0 }]))).toEqual([4, 2, 1, 3]);
  const estimated = graph([{ estimate: 1 }, { blockedBy: [1], estimate: 1 }, { estimate: 10 }, {}]);
  expect(order(estimated)).toEqual([3, 4, 1, 2]);
});

test("the critical path covers open tasks only", () => {
  const tasks = graph([
    { status: "completed", estimate: 99 },
    { unblockedBy: [1], estimate: 1 },
    { blockedBy: [2], estimate: 5 },
    { blockedBy: [2], estimate: 2 },
    { blockedBy: [3, 4], estimate: 1 },
  ]);
  expect(criticalPath(tasks)).toEqual({ ids: [2, 3, 5], length: 7, total: 9 });
  expect(criticalPath(graph([]))).toEqual({ ids: [], length: 0, total: 0 });
});

test("a hand-made cycle is found, and stops neither ranking nor drawing", () => {
  const tasks = graph([{ blockedBy: [2] }, { blockedBy: [1, 9] }, { blockedBy: [2] }, {}]);
  expect(findCycle(tasks)).toEqual([1, 2, 1]);
  expect(order(tasks)).toHaveLength(4);
  expect(criticalPath(tasks).ids).toEqual([2, 3]);
  expect(renderGraph([...tasks.values()], "text")).toMatch(/^Level 1\n.*#4.*\nHeld by a cycle\n.*#1/);
});

test("a chain 10,000 deep is ranked, searched and drawn", () => {
  const tasks = graph(Array.from({ length: 10_000 }, (_, at) => ({ blockedBy: at < 9999 ? [at + 2] : [] })));
  expect(findCycle(tasks)).toBeUndefined();
  expect(criticalPath(tasks).ids).toHaveLength(10_000);
  expect(renderGraph([...tasks.values()], "text").split("\n")).toHaveLength(20_000);
});

test("a subject stays text in every notation, and finished edges are drawn", () => {
  const tasks = [...graph([{ subject: '"]\n<b>%% \\ &\u001b 好' }, { unblockedBy: [1] }]).values()];
  expect(renderGraph(tasks, "mermaid").split("\n").slice(1, 4)).toEqual([
    '  t1["1: #34;#93; #60;b#62;#37;#37; #92; #38;#92;x1b 好"]:::pending',
    '  t2["2: t"]:::pending',
    "  t1 --> t2",
  ]);
  expect(renderGraph(tasks, "dot")).toContain(String.raw`label="#1: \"] <b>%% \\ &amp;\\x1b 好"`);
  expect(renderGraph(tasks, "dot")).toContain("t1 -> t2;");
});
