import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "./fold.ts";
import { overlaps } from "./geometry.ts";
import { layOut } from "./lay-out.ts";

const cards = (...list) => new Map(list.map((card) => [card.id, { dependsOn: [], ...card }]));

test("every task is placed, overlaps no other, and lies to the right of its dependencies", () => {
  const picks = fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 220, size: "max" });
  const check = (all) => {
    const outline = all.map((some, i) => [i + 1, i === 0 ? [] : [...new Set(some.map((n) => 1 + (n % i)))]]);
    const { nodes } = layOut(outline);
    const at = new Map(nodes.map((node) => [node.id, node]));
    expect(at.size).toBe(outline.length);
    expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
    const backwards = outline.filter(([id, from]) => from.some((other) => at.get(other).x >= at.get(id).x));
    expect(backwards).toEqual([]);
  };
  const large = Array.from({ length: 400 }, (_, i) => [i >> 1, i * 7919]);
  fc.assert(fc.property(picks, check), { seed: 8, numRuns: 4, examples: [[large]] });
});

test("a chain of 2,000 tasks wraps into rows", () => {
  const { nodes } = layOut(Array.from({ length: 2000 }, (_, i) => [i + 1, i === 0 ? [] : [i]]));
  expect(new Set(nodes.map(({ y }) => y)).size).toBe(20);
});

test("a cycle made by hand is still drawn", () => {
  for (const size of [3, 200]) {
    const outline = Array.from({ length: size }, (_, i) => [i + 1, [((i + 1) % size) + 1]]);
    expect(layOut(outline).edges).toHaveLength(size);
  }
});

test("a folded parent takes its children's edges, and unfolded children start after its dependencies", () => {
  const board = cards(
    { id: 1 },
    { id: 2, dependsOn: [1, 3] },
    { id: 3, parent: 2 },
    { id: 4, dependsOn: [3] },
  );
  expect(Object.fromEntries(fold(board, new Set()).outline)).toEqual({ 1: [], 2: [1], 4: [2] });
  expect(Object.fromEntries(fold(board, new Set([2])).outline)).toEqual({ 1: [], 2: [1, 3], 3: [1], 4: [3] });
});

test("tasks whose parents are missing or form a loop stay visible", () => {
  const board = cards({ id: 1, parent: 2 }, { id: 2, parent: 1 }, { id: 3, parent: 9 });
  expect(fold(board, new Set()).outline.map(([id]) => id)).toEqual([1, 2, 3]);
});
