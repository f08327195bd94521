import { globMatcher, literalGlob, overlapTest } from "@muster/host";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseTasks } from "./choose.ts";

const overlaps = overlapTest(["src/a.js", "src/b.ts", "app/i.tsx"]);

test.each([
  ["src", "src/new/x.js", true],
  ["src/**", "src/new/*.js", true],
  ["src/a.*", "**/*.js", true],
  ["src/*.js", "src/*.ts", false],
  ["src", "src2/a.js", false],
  [literalGlob("app/[id].tsx"), "app/i.tsx", false],
  [literalGlob("*"), "app", false],
  [literalGlob("!x"), literalGlob("!x"), true],
])("whether %s and %s overlap is %s", (a, b, expected) => {
  expect([overlaps([a], [b]), overlaps([b], [a])]).toEqual([expected, expected]);
});

test("a literal glob matches its own name and no other", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab*?[]{}()!\\"), minLength: 1, maxLength: 4 });
  const property = fc.property(name, name, (a, b) => {
    const matches = globMatcher([literalGlob(a)]);
    expect([matches(a), matches(b)]).toEqual([true, a === b]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no chosen task takes files from a running one or from one ahead of it, and no slot is wasted", () => {
  const lists = fc.array(fc.subarray(["a", "b", "c", "d", "e"], { maxLength: 2 }), { maxLength: 12 });
  const property = fc.property(lists, fc.nat(3), fc.nat(5), (all, started, freeSlots) => {
    const tasks = all.map((files, id) => ({ id, files }));
    const ready = tasks.slice(started);
    const free = ready.filter(
      ({ id, files }) =>
        !all
          .slice(0, id)
          .flat()
          .some((file) => files.includes(file)),
    );
    const chosen = chooseTasks({ ready, running: tasks.slice(0, started), freeSlots, overlaps });
    expect(chosen).toEqual(free.slice(0, freeSlots).map(({ id }) => id));
  });
  fc.assert(property, { seed: 1 });
});
