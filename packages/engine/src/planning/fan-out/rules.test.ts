import fc from "fast-check";
import { expect, test } from "vitest";
import { stillOwed } from "../../checks/findings.ts";
import { whyStalled } from "../../model/waves.ts";
import { batchesOf } from "./batches.ts";
import { splitFiles } from "./split-files.ts";
import { changesToRepeat } from "./try-codemod.ts";

const paths = (count) => Array.from({ length: count }, (_, i) => `src/some/folder/file-${i}.js`);
const auto = { run: "x", forEach: { files: ".", batch: "auto" } };

test("auto batches fill the slots, and stay within what one command line takes", () => {
  expect(batchesOf(auto, paths(10), 4).map(({ length }) => length)).toEqual([3, 3, 3, 1]);
  const many = batchesOf(auto, paths(20_000), 4);
  expect(many).toHaveLength(8);
  expect(Math.max(...many.map((files) => files.join(" ").length))).toBeLessThan(100_000);
  expect(batchesOf({ ...auto, run: undefined }, paths(3), 1)).toHaveLength(3);
});

test("a split keeps every file once, in pieces that are all smaller", () => {
  const clues = fc.record({ exact: fc.boolean(), again: fc.boolean(), unproven: fc.boolean() });
  const cases = fc
    .integer({ min: 2, max: 80 })
    .chain((n) => fc.tuple(fc.constant(paths(n)), fc.subarray(paths(n)), clues));
  fc.assert(
    fc.property(cases, ([files, named, rest]) => {
      const pieces = splitFiles(files, { ...rest, named });
      expect(pieces.flatMap((piece) => piece.files).sort()).toEqual(files.toSorted());
      expect(pieces.every((piece) => piece.files.length > 0 && piece.files.length < files.length)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("named files stand alone at once, and a failure that names none is halved", () => {
  const files = paths(9);
  const sizes = (clues) => splitFiles(files, { named: [], ...clues }).map((piece) => piece.files.length);
  expect(sizes({ named: [files[2], files[5]] })).toEqual([7, 1, 1]);
  expect(sizes({ named: [files[2]], again: true })).toEqual([4, 4, 1]);
  expect(sizes({})).toEqual([4, 5]);
  expect(sizes({ named: files, unproven: true })).toEqual([4, 4, 1]);
});

test("waves go on while they gain, and stop when they repeat or stand still", () => {
  const waves = (...counts) => counts.map((findings, i) => ({ findings, digest: `${i}`, newFiles: i === 0 }));
  const judge = (all) => whyStalled(all.slice(0, -1), all.at(-1));
  expect(judge(waves(9, 8, 7, 6, 5, 4, 3))).toBeUndefined();
  expect(judge(waves(1, 1, 1, 1))).toBeUndefined();
  expect(judge(waves(2, 3, 2, 3, 2))).toMatch(/4 waves in a row/);
  expect(judge(waves(1, 1, 1, 1, 1, 1).map((wave) => ({ ...wave, newFiles: true })))).toBeUndefined();
  const [first] = waves(1);
  expect(judge([first, first])).toMatch(/came back/);
  expect(judge([first, { ...first, stalled: true }, first])).toBeUndefined();
});

test("a child owes the findings that it was given and any syntax error that it made, not those it revealed", () => {
  const [given, revealed] = ["given", "revealed"].map((message) => ({ path: "a.ts", line: 1, message }));
  const [moved, foreign] = [
    { ...given, line: 9 },
    { ...given, path: "b.ts" },
  ];
  const broken = { path: "c.ts", message: "';' expected", syntax: true };
  const terms = { files: ["a.ts"], given: [given], all: false };
  expect(stillOwed(terms, [moved, revealed, foreign, broken], ["a.ts"])).toEqual([moved]);
  expect(stillOwed(terms, [broken], ["a.ts", "c.ts"])).toEqual([broken]);
  expect(stillOwed({ ...terms, all: true }, [revealed, foreign], [])).toEqual([revealed]);
});

test("a codemod must repeat what the pilot did for its own files, but not what it did once for all", () => {
  const repeated = (own, ...others) =>
    changesToRepeat(
      ["src/a.js"],
      [{ path: "src/a.js", status: own }, ...others.map((path) => ({ path, status: "added" }))],
      "node mod.js",
    );
  expect(repeated("modified", "src/shared.js", "test/a.test.js")).toEqual(["src/a.js", "test/a.test.js"]);
  expect(repeated("deleted", "lib/other.ts", "mod.js")).toEqual(["src/a.js", "lib/other.ts"]);
});
