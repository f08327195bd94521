import { expect, test } from "vitest";
import { RewrittenSnapshots } from "./snapshots.ts";

function messages(...files) {
  const guard = new RewrittenSnapshots();
  for (const [path, before, after] of files) if (guard.reads(path)) guard.see({ path, before, after });
  return guard.findings().map(({ message }) => message);
}

const snap = "__snapshots__/a.test.js.snap";
const entry = (name, value) => `exports[\`${name} 1\`] = \`\n${value}\n\`;\n\n`;
const [a, b] = [entry("a", "one"), entry("b", "two")];
const inline = (value) => `go();\nexpect(a).toMatchInlineSnapshot(${value});`;
const insta = (source, value) => `---\nsource: ${source}\nexpression: a\n---\n${value}\n`;

test.each([
  [snap, a + b, a + entry("b", "three"), `It rewrote the snapshot at ${snap}:6.`],
  [snap, a + b, a, `It deleted the snapshot that was at ${snap}:5.`],
  ["testdata/a.golden", "a\nb\n", "a\nc\n", "It rewrote the snapshot at testdata/a.golden:2."],
  ["a.snap", insta("a.rs", 1), insta("a.rs", 2), "It rewrote the snapshot at a.snap:5."],
  ["a.test.js", inline("`1`"), inline("`2`"), "It rewrote the snapshot at a.test.js:2."],
  ["a.test.js", inline("`1`"), inline(""), "It deleted the snapshot that was at a.test.js:2."],
  ["a.rs", 'assert_snapshot!(a, @"1");', 'assert_snapshot!(a, @"2");', "It rewrote the snapshot at a.rs:1."],
])("a changed snapshot in %s is noticed (%#)", (path, before, after, message) => {
  expect(messages([path, before, after])).toEqual([message]);
});

test("a snapshot that is new, moved, renamed or indented is not rewritten", () => {
  expect(messages([snap, b, `// Vitest Snapshot v1\n${a}${b}`])).toEqual([]);
  expect(messages([snap, a + b, entry("c", "one")], [`b/${snap}`, undefined, b])).toEqual([]);
  expect(messages(["a.snap", insta("a.rs", 1), insta("b.rs", 1)])).toEqual([]);
  expect(messages(["a.test.js", inline("`\n a\n`"), inline("\n`\n    a\n  `,\n")])).toEqual([]);
});
