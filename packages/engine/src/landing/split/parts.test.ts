import fc from "fast-check";
import { expect, test } from "vitest";
import { below, partition, stack } from "./parts.ts";

test("every commit is in one part, above all that changed its files before, on a single line of parts", () => {
  const file = fc.constantFrom("a/1", "a/2", "b/1", "b/2", "c/1", "d/1", "top", "other");
  const history = fc.array(fc.uniqueArray(file, { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 10,
  });
  const property = fc.property(history, (changes) => {
    const pieces = changes.map((files) => ({ commit: "", message: "", merged: undefined, tasks: [], files }));
    const parts = stack(partition(pieces, new Map(), ["a", "b", "c", "d"]));
    expect(parts.flatMap((part) => part.pieces).sort()).toEqual([...changes.keys()]);
    for (const [place, part] of parts.entries()) {
      const under = below(part);
      const on = parts.slice(0, place).findLast((other) => under.has(other));
      expect(under).toEqual(new Set(on ? [on, ...below(on)] : []));
      const held = [part, ...under].flatMap((other) => other.pieces);
      for (const at of part.pieces) {
        const earlier = [...changes.keys()].filter(
          (i) => i < at && changes[i].some((path) => changes[at].includes(path)),
        );
        expect(held).toEqual(expect.arrayContaining(earlier));
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
