import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchBoard } from "../board.fixture.ts";
import { limits } from "../index.ts";

const blockersOf = (tasks) =>
  Object.fromEntries([...tasks].map(({ id, blockedBy }) => [id, blockedBy.toSorted((a, b) => a - b)]));

test("a group's edges are the same in whatever order its facts arrive", () => {
  const { board } = scratchBoard();
  // 2 is atomic and holds 3 and 4; 4 holds 5. 7 holds 8.
  const facts = [
    [2, { atomic: true }],
    [2, { addBlockedBy: [1] }],
    [3, { parent: 2 }],
    [4, { parent: 2 }],
    [5, { parent: 4 }],
    [4, { addBlockedBy: [3] }],
    [6, { addBlockedBy: [5] }],
    [7, { addBlockedBy: [3] }],
    [8, { parent: 7 }],
  ];
  const property = fc.property(fc.shuffledSubarray(facts, { minLength: facts.length }), (order) => {
    const tasks = board.preview((tx) => {
      for (let count = 0; count < 8; count++) tx.create({ subject: "t" });
      for (const [id, patch] of order) tx.update(id, patch);
      return tx.all();
    });
    expect(blockersOf(tasks)).toEqual({
      1: [],
      2: [1, 3, 4],
      3: [1],
      4: [1, 3, 5],
      5: [1, 3],
      6: [2, 5],
      7: [2, 3, 8],
      8: [2, 3],
    });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an implied edge goes with its cause, and cannot be removed by itself", async () => {
  const { board, add, update, log } = scratchBoard();
  await add();
  await add({ atomic: true, blockedBy: [1] });
  await add({ parent: 2 });
  await add({ blockedBy: [3] });
  await expect(update(3, { removeBlockedBy: [1] })).rejects.toThrow("because of a group");
  await expect(update(2, { removeBlockedBy: [3] })).rejects.toThrow("as its parent");
  await update(2, { atomic: false, removeBlockedBy: [1] });
  expect(blockersOf(board.read().tasks.values())).toEqual({ 1: [], 2: [3], 3: [], 4: [3] });
  expect(log()).toEqual(expect.arrayContaining(["task.unblocked 3", "task.updated 4"]));
});

test("a task that depends on a finished member still waits for the atomic parent", async () => {
  const { add, set } = scratchBoard();
  await add({ atomic: true });
  await add({ parent: 1 });
  await set(2, "completed");
  expect(await add({ blockedBy: [2] })).toMatchObject({ blockedBy: [1], unblockedBy: [2] });
});

test("a cycle through a group is refused", async () => {
  const { add, update } = scratchBoard();
  await add({ atomic: true });
  await add({ parent: 1 });
  await add({ blockedBy: [2] });
  await expect(add({ parent: 1, blockedBy: [3] })).rejects.toThrow("cycle");
  await expect(update(1, { parent: 2 })).rejects.toThrow("cycle");
  await expect(update(1, { parent: 1 })).rejects.toThrow("cycle");
});

test("deleting a child frees its parent, and a parent stays until its children finish", async () => {
  const { board, add } = scratchBoard();
  await add();
  await add({ blockedBy: [1] });
  await add({ parent: 2 });
  await add({ parent: 2 });
  await board.transact((tx) => tx.delete(3));
  expect(board.get(2).blockedBy).toEqual([1, 4]);
  await expect(board.transact((tx) => tx.delete(2))).rejects.toThrow("unfinished children (4)");
  await board.transact((tx) => [tx.setStatus(1, "completed"), tx.setStatus(4, "completed"), tx.delete(2)]);
  expect(board.get(4)).toMatchObject({ parent: undefined, blocks: [] });
  expect(board.get(1).blocks).not.toContain(2);
});

test("a parent takes 10,000 children, and nesting has a limit", () => {
  const { board } = scratchBoard();
  const [parent, last] = board.preview((tx) => {
    tx.create({ subject: "first" });
    tx.create({ subject: "parent", blockedBy: [1], atomic: true });
    for (let count = 0; count < 10_000; count++) tx.create({ subject: "child", parent: 2 });
    return [tx.get(2), tx.get(10_002)];
  });
  expect([parent.blockedBy.length, last.blockedBy]).toEqual([10_001, [1]]);
  const nest = (levels) => (tx) => {
    for (let id = 0; id <= levels; id++) tx.create({ subject: "level", parent: id || undefined });
  };
  board.preview(nest(limits.groupNesting));
  expect(() => board.preview(nest(limits.groupNesting + 1))).toThrow("at most 32 deep");
});
