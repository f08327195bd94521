import { expect, test } from "vitest";
import { readEdges } from "./read-edges.ts";

test("edges are read from any spelling of a path, among other output", () => {
  const lines = [
    "warning: 3 packages",
    "\tat Main.run(Main.java:3)",
    "./a.go\t/work/tree/lib/b c.go",
    "/real/tree/a.go\tlib/../d.go",
    "a.go\td.go",
    "d.go\td.go",
    "d.go\t",
    "d.go\t/work/tree/made.go",
    "/work/tree2/a.go\td.go",
  ];
  const where = { roots: ["/work/tree", "/real/tree/"], files: new Set(["a.go", "lib/b c.go", "d.go"]) };
  expect(readEdges(lines.join("\r\n"), where)).toEqual({
    graph: new Map([["a.go", ["d.go", "lib/b c.go"]]]),
    pairs: 6,
    unknown: ["made.go", "/work/tree2/a.go"],
  });
});
