import { expect, test } from "vitest";
import { NewSuppressions } from "./suppressions.ts";

function places(...files) {
  const guard = new NewSuppressions();
  for (const [path, before, after] of files) if (guard.reads(path)) guard.see({ path, before, after });
  return guard.findings().map(({ file, line }) => `${file}:${line}`);
}

test.each([
  ["a.ts", "// @ts-ignore"],
  ["a.ts", "/* @ts-expect-error: later */"],
  ["a.js", "// @ts-nocheck"],
  ["a.ts", "f(x as any);"],
  ["a.tsx", "<p>Don't {(x as any).y}</p>"],
  ["a.ts", "const y = x as unknown as Y;"],
  ["a.ts", "const y = <any>x;"],
  ["a.js", "f(); // eslint-disable-line no-undef -- old"],
  ["a.js", "/* eslint-disable */"],
  ["a.js", "/* eslint no-undef: off */"],
  ["a.ts", "// biome-ignore lint/style/useConst: old"],
  ["a.js", "/* istanbul ignore next */"],
  ["a.py", "f()  # type: ignore[arg-type]"],
  ["a.py", "f()  # why not  # noqa"],
  ["a.py", "# pylint: disable=invalid-name"],
  ["a.py", "f()  # pragma: no cover"],
  ["a.go", "f() //nolint:errcheck"],
  ["a.go", "// #nosec G101"],
  ["a.rs", "#[allow(dead_code)]"],
  ["a.rs", "#![cfg_attr(test, allow(clippy::all))]"],
  ["A.java", '@SuppressWarnings("unchecked")'],
  ["a.rb", "f # rubocop:disable Style/For"],
  ["a.py", "# mypy: allow-untyped-defs"],
  ["a.py", "# pyright: reportUnusedImport=false"],
  ["a.go", "//go:build ignore"],
  ["a.c", '#pragma clang diagnostic ignored "-Wunused-variable"'],
  ["a.cs", "#pragma warning disable CS0168"],
])("in %s, `%s` is a suppression", (path, line) => {
  expect(places([path, "a\n", `a\n${line}\n`])).toEqual([`${path}:2`]);
});

test.each([
  ["a.ts", 'const text = "// @ts-ignore, x as any";'],
  ["a.ts", "const text = `\n// eslint-disable\n`;"],
  ["a.ts", "const pattern = /as any/;"],
  ["a.ts", "// As good as any, and needs no @ts-ignore."],
  ["a.tsx", "<p>As good as any other</p>"],
  ["a.ts", "const list: Array<any> = [];"],
  ["a.py", '"""\n# noqa\n"""'],
  ["a.rs", "let a = [b.expect(c), allow(d)];"],
  ["README.md", "// @ts-ignore"],
])("in %s, `%s` is none", (path, line) => {
  expect(places([path, "a\n", `a\n${line}\n`])).toEqual([]);
});

test("one that moved, was indented or silences less is not new", () => {
  const line = "f(x)  # noqa: E1, E2\n";
  expect(places(["a.py", line, `if a:\n    ${line}`])).toEqual([]);
  expect(places(["a.py", line, ""], ["b.py", "", line])).toEqual([]);
  expect(places(["a.py", line, undefined], ["b.py", undefined, line.replace("x", "y")])).toEqual([]);
  expect(places(["a.py", line, "g(x)  # noqa: E2\n"])).toEqual([]);
  expect(places(["a.py", "f()  # noqa\n", "f()  # noqa: E1\n"])).toEqual([]);
});

test("one that silences more is new, and one more is found among the old", () => {
  expect(places(["a.py", "f()  # noqa: E1\n", "f()  # noqa\n"])).toEqual(["a.py:1"]);
  expect(places(["a.ts", "f(a as any);\n", "g(b as any);\nf(a as any);\n"])).toEqual(["a.ts:1"]);
});

test.each([
  ["a.js", "/* eslint no-var: 0 */"],
  ["a.py", "# noqa: E1, E2"],
  ["a.rs", "#![allow(dead_code, unused)]"],
  ["A.java", '@SuppressWarnings("unchecked")'],
  ["a.cs", "#pragma warning disable CS0168"],
  ["a.ts", "as any"],
])("in %s, `%s` is quoted once, as it is written", (path, text) => {
  const guard = new NewSuppressions();
  guard.see({ path, before: "a\n", after: `a ${text}\nb\n` });
  expect(guard.findings().map(({ message }) => message)).toEqual([
    `It added the suppression \`${text}\` at ${path}:1.`,
  ]);
});
