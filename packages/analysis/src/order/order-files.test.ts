import fc from "fast-check";
import { expect, test } from "vitest";
import type { ImportGraph } from "../imports/graph.ts";
import { orderFiles } from "./order-files.ts";

/** `"a>b,c b>c"`: a imports b and c, and b imports c. */
const graphOf = (text: string): ImportGraph =>
  new Map(text.split(" ").map((line) => [line.split(">")[0] ?? "", line.split(">")[1]?.split(",") ?? []]));

/** Each part's files, beside those of the parts that it waits for. */
function order(files: string, edges: string, batch = 1) {
  const parts = orderFiles(files.split(" "), graphOf(edges), { batch, largestCycle: 2 });
  const nameOf = (index: number) => parts[index]?.files.join("+");
  return Object.fromEntries(parts.map(({ after }, i) => [nameOf(i), after.map(nameOf).sort().join(" ")]));
}

const named = (prefix: string, length: number) => Array.from({ length }, (_, i) => `${prefix}${i}`);

function reachable<T>(start: T, next: (node: T) => readonly T[] | undefined): Set<T> {
  const seen = new Set(next(start));
  for (const node of seen) for (const other of next(node) ?? []) seen.add(other);
  return seen;
}

test("a file waits for what it imports, and for nothing else", () => {
  expect(order("a b c d e", "a>b,c b>d c>d,c")).toEqual({ a: "b c", b: "d", c: "d", d: "", e: "" });
});

test("a cycle is one part, marked when it is large", () => {
  const graph = graphOf("a>b b>a,c c>d d>e e>c");
  expect(orderFiles(["a", "b", "c", "d", "e"], graph, { batch: 9, largestCycle: 2 })).toEqual([
    { files: ["c", "d", "e"], after: [], largeCycle: true },
    { files: ["a", "b"], after: [0], largeCycle: false },
  ]);
});

test("a file waits through barrels, which merge no files and do not queue their own members", () => {
  const edges = "app>outer outer>index index>a,b,outer a>index b>index";
  expect(order("app a b", edges)).toEqual({ app: "a b", a: "", b: "" });
  expect(order("a b", "a>b b>other other>a")).toEqual({ a: "b", b: "" });
});

test("a batch holds files that belong together, and a huge one holds a level", () => {
  const [files, edges] = ["a b c d e f w x y z", "w>a,d x>b,e y>a,d z>b,e"];
  expect(order(files, edges, 2)).toEqual({ "a+d": "", "b+e": "", "c+f": "", "w+y": "a+d", "x+z": "b+e" });
  expect(order(files, edges, Infinity)).toEqual({ "a+b+c+d+e+f": "", "w+x+y+z": "a+b+c+d+e+f" });
});

test("a chain of 10,000 is ordered, whether or not its middle is chosen", () => {
  const files = named("f", 10_000);
  const graph = new Map(files.map((file, i) => [file, files.slice(i + 1, i + 2)]));
  const options = { batch: 1, largestCycle: 8 };
  expect(orderFiles(files, graph, options).flatMap((part) => part.files)).toEqual(files.toReversed());
  expect(orderFiles(["f0", "f9999"], graph, options)[1]).toMatchObject({ files: ["f0"], after: [0] });
});

test("a hub with thousands on each side adds no waits, while a small barrel still does", () => {
  const [users, members] = [named("user", 5000), named("member", 5000)];
  const graph = new Map(users.map((user) => [user, ["hub"]]));
  graph.set("hub", members).set("app", ["barrel"]).set("barrel", ["member1"]);
  const parts = orderFiles(["app", ...users, ...members], graph, { batch: 1, largestCycle: 8 });
  expect(parts.filter(({ after }) => after.length > 0).map(({ files }) => files)).toEqual([["app"]]);
});

test("any graph gives each file one part, after its imports and after no stranger", () => {
  const all = named("f", 12);
  const file = fc.constantFrom(...all);
  const pairs = fc.array(fc.tuple(file, file), { maxLength: 24, size: "max" });
  fc.assert(
    fc.property(pairs, fc.subarray(all), fc.integer({ min: 1, max: 4 }), (edges, files, batch) => {
      const graph = new Map(all.map((f) => [f, edges.filter(([from]) => from === f).map(([, to]) => to)]));
      const options = { batch, largestCycle: 3 };
      const parts = orderFiles(files, graph, options);
      const backwards = new Map([...graph].reverse().map(([from, to]) => [from, to.toReversed()]));
      expect(orderFiles(files.toReversed(), backwards, options)).toEqual(parts);
      expect(parts.flatMap((part) => part.files).sort()).toEqual(files.toSorted());

      const directly = (from: string) =>
        reachable(from, (f) => graph.get(f)?.filter((to) => files.includes(to)));
      const anyhow = (from: string) => reachable(from, (f) => graph.get(f));
      for (const [index, { files: own, after }] of parts.entries()) {
        expect(after.every((other) => other < index)).toBe(true);
        const waits = [...reachable(index, (i) => parts[i]?.after)].flatMap((i) => parts[i]?.files ?? []);
        for (const a of own) {
          const cycle = files.filter((b) => a === b || (directly(a).has(b) && directly(b).has(a))).sort();
          if (cycle.length > 1) expect(own).toEqual(cycle);
          else expect(own.length).toBeLessThanOrEqual(batch);
          expect([...directly(a)].filter((b) => !cycle.includes(b) && !waits.includes(b))).toEqual([]);
          if (batch === 1) expect(waits.filter((b) => !anyhow(a).has(b))).toEqual([]);
        }
      }
    }),
    { numRuns: 300 },
  );
});
