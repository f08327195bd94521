import { expect, it } from "vitest";
import { namedFiles } from "./named-files.ts";

const files = [
  "a.js",
  "b.js",
  "c.js",
  "errors.js",
  "src/my file (1).js",
  "src/é.js",
  "[id].tsx",
  "x/i.js",
  "y/i.js",
];
const named = (output: string) => namedFiles(output, { roots: ["/my repo"], files: new Set(files) });

it.each([
  ["ok a.js\nok b.js\nERR c.js", ["c.js"]],
  ["ok a.js / ok b.js / ERR c.js", ["c.js"]],
  ["ok 1 a.js\nnot ok 2 b.js", ["b.js"]],
  ["Processing errors.js\na.js: 0 errors\nError in c.js.", ["c.js"]],
  ["✓ a.js throws an error on bad input\n✗ b.js", ["b.js"]],
  ["reading a.js\n[error] b.js", ["b.js"]],
  ["reading a.js\nb.js:1:1: differs from a.js\nfailed: c.js", ["b.js", "c.js"]],
  [
    "reading a.js\nTypeError: no\n    at run (/my repo/b.js:1:2)\n    at file:///my%20repo/src/%C3%A9.js:1:2",
    ["b.js", "src/é.js"],
  ],
  ['reading a.js\nTraceback:\n  File "/my repo/src/my file (1).js", line 3', ["src/my file (1).js"]],
  ["Error: Command failed: mod a.js b.js\ncannot parse 'b.js'", ["b.js"]],
])("blames only what went wrong in %j", (output, expected) => {
  expect(named(output)).toEqual(expected);
});

it.each([
  ["see `a.js`, ./b.js and [id].tsx", ["a.js", "b.js", "[id].tsx"]],
  ["--- a/x/i.js\n+++ b/x/i.js", ["x/i.js"]],
  ['changed "src/\\303\\251.js"', ["src/é.js"]],
  ["ok a.js\nreading b.js\nKilled", ["b.js"]],
  ["data.js a.json a.js.map node_modules/z/a.js /other/a.js i.js", []],
])("names what is mentioned when nothing is blamed in %j", (output, expected) => {
  expect(named(output)).toEqual(expected);
});
