import { expect, test } from "vitest";
import { parseCodeOwners } from "./codeowners.ts";

test.each([
  ["*", ["a", ".env", "x/y/z"], []],
  ["*.js", ["a.js", "x/.b.js"], ["a.jsx", "a.JS"]],
  ["/build/logs/", ["build/logs/a", "build/logs/x/a"], ["build/logs", "x/build/logs/a"]],
  ["docs/*", ["docs/start.md"], ["docs/app/start.md", "x/docs/start.md"]],
  ["/*", ["a"], ["x/a"]],
  ["apps/", ["apps/a", "x/apps/y/a"], ["apps", "myapps/a"]],
  ["**/logs", ["logs", "build/logs/a", "x/y/logs/z/a"], ["catalogs/a"]],
  ["/apps/github", ["apps/github", "apps/github/a"], ["apps/github2/a", "Apps/github/a"]],
  ["a/**/b", ["a/b", "a/x/y/b", "a/x/b/c"], ["x/a/b", "a/xb"]],
  ["a/**", ["a/b", "a/x/y"], ["a", "x/a/b"]],
  ["/src/*/test/", ["src/x/test/a"], ["src/x/y/test/a"]],
  ["a?c", ["abc", "a😀c"], ["ac", "a/c"]],
  ["my\\ docs/", ["my docs/a"], ["my/a"]],
  ["/app/(auth)/{a,b}", ["app/(auth)/{a,b}"], ["app/auth/a", "app/(auth)/a"]],
  ["/app/\\[id\\]/", ["app/[id]/page"], ["app/i/page"]],
  ["c#/", ["c#/a"], ["c/a"]],
  ["/", [], ["a"]],
  [`${"*a".repeat(40)}*b`, [], ["a".repeat(200)]],
])("the pattern %s matches as on GitHub", (pattern, matched, unmatched) => {
  const { ownersOf, skipped } = parseCodeOwners(`${pattern} @a`);
  expect(skipped).toEqual([]);
  expect([...matched, ...unmatched].filter((path) => ownersOf(path).length > 0)).toEqual(matched);
});

test("the last match wins, also one without owners, and comments and line ends do not count", () => {
  const lines = [
    "\ufeff* @All",
    "# *.js @no",
    "  *.js\t@b @Org/a  x@example.com #not @c",
    "/apps/ @d",
    "/apps/free # open",
  ];
  const { ownersOf, skipped } = parseCodeOwners(lines.join("\r\n"));
  expect(["a", "a.js", "apps/a.js", "apps/free/a.js"].map(ownersOf)).toEqual([
    ["@all"],
    ["@b", "@org/a", "x@example.com"],
    ["@d"],
    [],
  ]);
  expect(skipped).toEqual([]);
});

test.each(["!a @b", "*.[ch] @b", "\\#a @b", "a b", "a @b, @c", "a @b team", "a\u00a0@b", "[Docs]"])(
  "the invalid line %j is skipped and named",
  (line) => {
    const { ownersOf, skipped } = parseCodeOwners(`* @all\n${line}`);
    expect(["a", "a.c", "#a"].flatMap(ownersOf)).toEqual(["@all", "@all", "@all"]);
    expect(skipped).toEqual([{ line: 2, cause: expect.any(String) }]);
  },
);
