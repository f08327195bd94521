// biome-ignore-all lint/suspicious/noTemplateCurlyInString: tsconfig has such a placeholder
import { expect, test } from "vitest";
import { empty, type Files, importsOf } from "../tree.fixture.ts";

/** `expected` gives, for each specifier, the files that it means. */
async function check(importer: string, files: Files, expected: Record<string, string>) {
  const actual: Record<string, string> = {};
  for (const specifier of Object.keys(expected))
    actual[specifier] = await importsOf(importer, `import "${specifier}"`, files);
  expect(actual).toEqual(expected);
}

test("a relative path may lack its extension, name a folder or name the output", async () => {
  const files = {
    ...empty(
      "index.js s.js s/index.ts s/a.ts s/a.js s/b.tsx s/c.mts s/d.js s/d.d.ts s/e/index.jsx s/f.json s/g/main.js",
    ),
    "s/g/package.json": { main: "main" },
  };
  await check("s/x.ts", files, {
    "./a": "s/a.ts",
    "./a.js": "s/a.ts",
    "./b.js": "s/b.tsx",
    "./b?worker": "s/b.tsx",
    "./c.mjs": "s/c.mts",
    "./d": "s/d.d.ts s/d.js",
    "./e": "s/e/index.jsx",
    "./f": "s/f.json",
    "./g": "s/g/main.js",
    ".": "s/index.ts",
    "../": "index.js",
    "../../index.js": "",
    a: "",
  });
  await check("s/x.js", files, { "./a": "s/a.js", "./d": "s/d.js", "./b.js": "s/b.tsx" });
});

test("the nearest tsconfig applies, with all that it extends", async () => {
  const files = {
    ...empty(
      "shared/a.ts shared/ui/b.ts kit/b.ts one.ts app/src/c.ts app/made/d.ts web/lib/e.js web/lib/path.js vite/src/f.ts",
    ),
    "config/base.json": `\uFEFF{ // Shared
      "extends": "../app/tsconfig.json",
      "compilerOptions": { "paths": { "@/*": ["../gone/*", "../shared/*"], "@/ui/*": ["../kit/*"],
        "one": ["../one.ts"], "~/*": ["\${configDir}/src/*"], }, }, }`,
    "config/first.json": { compilerOptions: { paths: { one: ["../kit/b"] } } },
    "app/tsconfig.json": {
      extends: ["../config/first", "../config/base"],
      compilerOptions: { rootDirs: ["src", "made"] },
    },
    "web/jsconfig.json": { compilerOptions: { baseUrl: "lib", paths: { "$/*": ["*"] }, outDir: 3 } },
    "vite/tsconfig.json": { references: [{ path: "./tsconfig.app.json" }] },
    "vite/tsconfig.app.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
  };
  await check("app/src/x.ts", files, {
    "@/a": "shared/a.ts",
    "@/ui/b": "kit/b.ts",
    one: "one.ts",
    "~/c.js": "app/src/c.ts",
    "./d": "app/made/d.ts",
  });
  await check("web/x.js", files, { e: "web/lib/e.js", "$/e": "web/lib/e.js", "@/a": "", path: "" });
  await check("vite/src/x.ts", files, { "@/f": "vite/src/f.ts" });
});

test("a package's own exports and imports apply, with conditions and patterns", async () => {
  const files = {
    ...empty("esm.js cjs.js lib/a.js lib/secret/b.js node.js web.js"),
    "package.json": {
      name: "@acme/me",
      exports: { ".": { import: "./esm.js", require: "./cjs.js" }, "./*": "./lib/*.js", "./secret/*": null },
      imports: {
        "#env": { browser: "./web.js", node: "./node.js" },
        "#lib/*": "./lib/*.js",
        "#me": "@acme/me",
      },
    },
  };
  await check("test/x.js", files, {
    "@acme/me": "esm.js",
    "@acme/me/a": "lib/a.js",
    "@acme/me/secret/b": "",
    "#env": "node.js",
    "#lib/a": "lib/a.js",
    "#me": "esm.js",
    "#none": "",
  });
  expect(await importsOf("x.js", 'require("@acme/me")', files)).toBe("cjs.js");
  expect(
    await importsOf("x.svelte", '<script>import "$lib/a"</script>', { ...files, "src/lib/a.ts": "" }),
  ).toBe("src/lib/a.ts");
});

test.each([
  { "package.json": { workspaces: ["./p/*/", "!p/left"] } },
  { "package.json": { workspaces: { packages: ["p/*", "!p/left"] } } },
  { "pnpm-workspace.yaml": "packages:\n  - 'p/**' # all\n  - '!**/left/**'\n" },
])("only the members of a workspace resolve by name: %j", async (root) => {
  const files = {
    ...root,
    ...empty(
      "p/a/main.js p/a/main.d.ts p/a/deep/b.js p/left/index.js fixture/index.js linked/index.js p/c/index.js",
    ),
    "p/a/package.json": { name: "a", main: "main.js", types: "main.d.ts" },
    "p/c/package.json": { name: "c" },
    "p/broken/package.json": "{{{",
    "p/left/package.json": { name: "left" },
    "fixture/package.json": { name: "react" },
    "linked/package.json": {},
    "p/app/package.json": {
      dependencies: { near: "link:../../linked", alias: "workspace:c@*", c: "npm:other@1" },
    },
    "p/app/tsconfig.json": { extends: "a/base.json" },
    "p/a/base.json": { compilerOptions: { paths: { b: ["./deep/b"] } } },
  };
  await check("p/app/x.ts", files, {
    a: "p/a/main.d.ts p/a/main.js",
    "a/deep/b": "p/a/deep/b.js",
    b: "p/a/deep/b.js",
    near: "linked/index.js",
    alias: "p/c/index.js",
    c: "",
    left: "",
    react: "",
  });
});

test("an entry in untracked output means its source", async () => {
  const files = {
    ...empty(
      "p/a/src/index.ts p/a/src/tools/cut.tsx p/b/code/main.ts p/c/src/index.js p/d/ts/d.ts p/e/src/e.ts",
    ),
    "p/e/package.json": { name: "e", main: "e.js" },
    "package.json": { workspaces: ["p/*"] },
    "p/a/package.json": {
      name: "a",
      exports: {
        ".": { types: "./dist/index.d.mts", default: "./dist/esm/index.mjs" },
        "./*": "./dist/tools/*.js",
      },
    },
    "p/b/package.json": { name: "b", main: "made/main.js" },
    "p/b/tsconfig.json": { compilerOptions: { rootDir: "code", outDir: "made" } },
    "p/c/package.json": { name: "c", main: "dist/c.cjs.js" },
    "p/d/package.json": { name: "d", exports: { "@acme/source": "./ts/d.ts", default: "./dist/bundle.js" } },
    "tsconfig.json": { compilerOptions: { customConditions: ["@acme/source"] } },
  };
  await check("x.ts", files, {
    a: "p/a/src/index.ts",
    "a/cut": "p/a/src/tools/cut.tsx",
    "./p/a/dist/tools/cut.js": "p/a/src/tools/cut.tsx",
    "./p/a/tools/cut.js": "",
    e: "p/e/src/e.ts",
    b: "p/b/code/main.ts",
    c: "p/c/src/index.js",
    d: "p/d/ts/d.ts",
  });
});
