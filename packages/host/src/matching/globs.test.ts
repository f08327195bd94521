import fc from "fast-check";
import { expect, test } from "vitest";
import { globBase, globMatcher } from "./globs.ts";

test.each([[["/db/"]], [["/db"]], [["./db/"]], [["/db/*.sql"]], [["/", "!/src"]]])(
  "%j starts at the root",
  (globs) => expect(["db/1.sql", "src/db/1.sql"].filter(globMatcher(globs))).toEqual(["db/1.sql"]),
);

test.each([
  ["app/(auth)/**", "app/(auth)/login/page.tsx", "app/auth/page.tsx"],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", "app/[id]/x/page.tsx"],
  ["app/[user-id]/*.{ts,tsx}", "app/[user-id]/page.ts", "app/u/page.ts"],
  ["app/[...slug]/**", "app/[...slug]/page.tsx", "app/slug/page.tsx"],
  ["app/[[...x]]/", "app/[[...x]]/page.tsx", "app/[...x]/page.tsx"],
  ["**/[[...x]]/*.[jt]sx", "app/[[...x]]/page.tsx", "app/[[...x]]/page.mdx"],
  ["app/@modal/(.)photo/**", "app/@modal/(.)photo/[id]/page.tsx", "app/@modal/.photo/page.tsx"],
  ["app/{(shop),(auth)}/**", "app/(shop)/page.tsx", "app/(blog)/page.tsx"],
  ["{{cookiecutter.name}}/**", "{{cookiecutter.name}}/setup.py", "cookiecutter.name/setup.py"],
  ["{% if a, b %}x/*", "{% if a, b %}x/y", "x/y"],
  ["c++/**", "c++/a.cc", "cc/a.cc"],
  ["routes/$route.*", "routes/$route.tsx", "routes/route.tsx"],
  ["a|b/*", "a|b/c", "a"],
  ["./!bang/*", "!bang/c", "other/c"],
  ["my docs/*(1).md", "my docs/copy(1).md", "my docs/copy.md"],
  ["caf\u00e9/*", "cafe\u0301/a", "cafe/a"],
  ["cafe\u0301", "caf\u00e9/a", "cafe/a"],
  ["caf?/*", "caf\udce9/a", "caf/a"],
  ["caf\\xE9/*", "caf\udce9/a", "caf\udce8/a"],
  ["./packages/*/", "packages/a/src/x.ts", "apps/a/x.ts"],
  ["src//./*.js", "src/a.js", "src/a/b.js"],
  ["*.[jt]s", "a.ts", "a.cs"],
  ["[!a-c][[:digit:]]", "d1", "a1"],
  ["v{1..12}/**", "v11/a", "v13/a"],
  ["{src/**,lib/*}/*.js", "src/a/b/c.js", "lib/a/b/c.js"],
  ["**/!(*.d).ts", "a/b.ts", "a/b.d.ts"],
  ["!(test)*.js", "a.js", "tests.js"],
  ["+(a|b)?(.min).@(js|css)", "abba.min.js", "abc.js"],
  ["*.(js|ts)", "a.ts", "a.cs"],
  ["\\[id\\]/\\*.*", "[id]/*.js", "i/a.js"],
  ["**/*", ".hidden/new\nline", undefined],
])("%j matches %j and not %j", (glob, path, other) => {
  expect([path, other ?? path].filter(globMatcher([glob]))).toEqual(other ? [path] : [path, path]);
});

test("an exclusion takes real names too, and still names a path that starts with its mark", () => {
  const paths = ["app/(auth)/a", "app/b", "!bang/c", "bang/d"];
  expect(paths.filter(globMatcher(["app", "!app/(auth)/**"]))).toEqual(["app/b"]);
  expect(paths.filter(globMatcher(["app/b", "!bang"]))).toEqual(["app/b", "!bang/c"]);
});

test("any folder's name, typed as it is, matches what is in the folder", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab[]{}()!@+|,.$^- "), minLength: 1, maxLength: 8 });
  const property = fc.property(name, (folder) => {
    fc.pre(folder !== ".");
    expect(globMatcher([`x/${folder}/**/*.{js,ts}`])(`x/${folder}/y/z.ts`)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  `${"*a".repeat(40)}b*`,
  `${"+(".repeat(12)}a|aa${")".repeat(12)}b*`,
  `${"!(*".repeat(12)}a${")".repeat(12)}b*`,
  `${"{a,a}".repeat(40)}b*`,
  `${"{".repeat(50_000)}*`,
  `${"{a,".repeat(5000)}${"}".repeat(5000)}b*`,
])("a glob on which backtracking would never end is answered (%#)", (glob) => {
  expect(globMatcher([glob])("a".repeat(100))).toBe(false);
});

test.each([
  ["./app/(auth)/out/*.xml", "app/(auth)/out"],
  ["app/[id]/out/*.xml", "app"],
  ["{a/b,c}/x.xml", ""],
  ["reports/", "reports"],
])("all that %s matches is in %j", (glob, base) => expect(globBase(glob)).toBe(base));
