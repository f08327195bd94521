import { checkedTask } from "@muster/board";
import fc from "fast-check";
import { expect, test } from "vitest";
import { partitionByOwners } from "./by-owners.ts";
import { below, stack } from "./parts.ts";

/** A file belongs to its folder. Each step is a task's files and the earlier tasks that it waited for. */
function cut(steps: [files: string[], after: number[]][]) {
  const tasks = steps.map(([, after], at) =>
    checkedTask({
      id: at + 1,
      subject: "A task",
      status: "completed",
      unblockedBy: after.filter((id) => id <= at),
    }),
  );
  const commits = steps.map(([files], at) => ({
    commit: String(at),
    message: "",
    merged: undefined,
    tasks: [at + 1],
    files,
  }));
  const { pieces, parts } = partitionByOwners(
    commits,
    new Map(tasks.map((task) => [task.id, task])),
    (path) => (path.includes("/") ? [`@${path[0]}`] : []),
  );
  return { pieces, parts: stack(parts) };
}

const shapeOf = ({ parts }: ReturnType<typeof cut>) =>
  Object.fromEntries(parts.map((part) => [part.name, [...below(part)].map(({ name }) => name).sort()]));

test("two codemods in a row leave each owner's part standing alone", () => {
  const files = ["a/1", "b/1", "top"];
  expect(
    shapeOf(
      cut([
        [files, []],
        [files, [1]],
      ]),
    ),
  ).toEqual({ a: [], b: [], unowned: [] });
});

test("an owner whose work comes both before and after another's gets a part for each", () => {
  expect(
    shapeOf(
      cut([
        [["l/new"], []],
        [["a/1"], [1]],
        [["l/old"], [2]],
      ]),
    ),
  ).toEqual({ l: [], a: ["l"], "l-2": ["a", "l"] });
});

test.each([
  ["in one commit", [["x", "x/d/y.js", "m.txt", "x.js"]]],
  [
    "the file first",
    [
      ["x", "m.txt"],
      ["x/d/y.js", "x.js"],
    ],
  ],
  [
    "the folder first",
    [
      ["x/d/y.js", "x.js"],
      ["x", "m.txt"],
    ],
  ],
])("a file and the folder that replaces it share a part of both owners: %s", (_, history) => {
  const commits = history.map((files) => ({ commit: "", message: "", merged: undefined, tasks: [], files }));
  const { pieces, parts } = partitionByOwners(commits, new Map(), (path) => [
    path.endsWith(".js") ? "@b" : "@a",
  ]);
  const held = parts.map((part) => [
    part.owners?.join(),
    part.pieces.flatMap((at) => pieces[at].files).sort(),
  ]);
  expect(Object.fromEntries(held)).toEqual({ "@a": ["m.txt"], "@b": ["x.js"], "@a,@b": ["x", "x/d/y.js"] });
});

test("every change of a file is in one part, of its owners alone, above the file's earlier changes", () => {
  const files = fc.uniqueArray(fc.constantFrom("a/1", "a/2", "b/1", "c/1", "top"), {
    minLength: 1,
    maxLength: 3,
  });
  const steps = fc.array(fc.tuple(files, fc.uniqueArray(fc.integer({ min: 1, max: 8 }), { maxLength: 2 })), {
    maxLength: 9,
  });
  const property = fc.property(steps, (history) => {
    const { pieces, parts } = cut(history);
    const changesIn = (places: number[]) =>
      places.flatMap((at) => pieces[at]?.files.map((path) => `${pieces[at]?.commit} ${path}`) ?? []);
    const all = history.flatMap(([paths], at) => paths.map((path) => `${at} ${path}`));
    expect(changesIn(parts.flatMap((part) => part.pieces)).sort()).toEqual(all.toSorted());
    for (const part of parts) {
      const held = changesIn([part, ...below(part)].flatMap((other) => other.pieces));
      for (const change of changesIn(part.pieces)) {
        expect(part.owners).toEqual(change.includes("/") ? [`@${change[2]}`] : []);
        const earlier = all.filter((other) => other < change && other.slice(2) === change.slice(2));
        expect(held).toEqual(expect.arrayContaining(earlier));
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
