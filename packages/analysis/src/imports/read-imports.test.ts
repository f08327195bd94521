import { expect, test } from "vitest";
import { readImports } from "./read-imports.ts";
import { treeOf } from "./tree.fixture.ts";

test("imports are followed from the wanted files only, and other languages are named", async () => {
  const tree = treeOf({
    "a.js": 'import "./b"; import "./b.js"; import "./a.js"; import "./c.css"; import "./gone"',
    "b.js": 'import "./a"',
    "c.css": "",
    "far.js": 'import "./a"',
    "main.go": "",
    "x.py": "import y",
    "y.py": "",
  });
  const { graph, unread } = await readImports(tree, ["a.js", "main.go", "x.py"]);
  expect(Object.fromEntries(graph)).toEqual({
    "a.js": ["b.js", "c.css"],
    "b.js": ["a.js"],
    "x.py": ["y.py"],
    "y.py": [],
  });
  expect(unread).toEqual(["main.go"]);
  expect(tree.reads).toEqual([
    ["a.js", "x.py"],
    ["b.js", "y.py"],
  ]);
});

const chain = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`${i}.js`, `import "./${i + 1}"`]));

test("a long chain does not cost a read for each link", async () => {
  const tree = treeOf(chain);
  expect((await readImports(tree, ["10.js"])).graph.size).toBe(2990);
  expect(tree.reads.length).toBeLessThan(30);
});

test("a cancel ends the reading", async () => {
  const [tree, controller] = [treeOf(chain), new AbortController()];
  const read = (paths: readonly string[]) => {
    controller.abort(new Error("Cancelled"));
    return tree.read(paths);
  };
  await expect(readImports({ ...tree, read }, tree.files, controller.signal)).rejects.toThrow("Cancelled");
  expect(tree.reads).toHaveLength(1);
});
