import { expect, test } from "vitest";
import { mayHoldTests, weakenedTests } from "./weakened-tests.ts";

const js = 'test("a", () => glob("src/*"));\ntest("b", () => glob("*/x"));\n';
const rust = "#[test]\nfn a() {}\n";

test.each([
  ["a.test.js", js, js.replace(/^test/gm, "// test"), /deleted.*2 fewer/],
  ["a.test.js", 'it("a", f);\n', '/*\nit("a", f);\n*/\n', /deleted.*1 fewer/],
  ["a.test.js", js, js.replace('"a",', '"a", { skip: "flaky" },'), /skips.*1 added/],
  ["a.test.js", js, js.replace("test(", "test.skipIf(true)("), /skips.*1 added/],
  ["test_a.py", "def test_a(): pass\n", "# def test_a(): pass\n", /deleted/],
  ["src/lib.rs", rust, `#[ignore]\n${rust}`, /skips/],
  ["src/lib.rs", rust, undefined, /deleted/],
])("a weakened %s is noticed (%#)", (path, before, after, warning) => {
  expect(mayHoldTests(path)).toBe(true);
  expect(weakenedTests(path, before, after)).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ["a.test.js", js, js.replace('"a",', '"a", { skip: false },')],
  ["a.test.js", `// test("old")\n${js}/x/.test(y);`, js],
  ["src/lib.rs", rust, `struct Page { skip: usize }\n${rust}`],
])("a harmless change to %s is not (%#)", (path, before, after) => {
  expect(weakenedTests(path, before, after)).toEqual([]);
});
