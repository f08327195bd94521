// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are source code
import { expect, test } from "vitest";
import { requestsIn } from "./scan.ts";

const found = async (path: string, ...lines: string[]) =>
  (await requestsIn(path, lines.join("\n"), async () => {})).map(({ specifier }) => specifier).join(" ");

test("every form of import is found", async () => {
  const lines = [
    "\uFEFFimport 'a'; import b, { from } from \"b\" with { type: 'json' }",
    "import type { C } from /* why */ 'c'; export * as d from'd'; export type {\n E,\n} from 'e'",
    "import f = require('f'); const { g } = require(`g`); type H = import('h').H",
    "const text = `${await import(/* chunk */ 'i', { with: {} })}`; [...require('j')]",
  ];
  expect(await found("x.ts", ...lines)).toBe("a b c d e f g h i j");
});

test("comments, strings, patterns, JSX text, methods and computed names are not imports", async () => {
  const lines = [
    "// import 'no'",
    "/* require('no') */ const s = \"import 'no'\", t = `\nimport x from 'no'\n${`require('no')`}`",
    "const pattern = /import 'no'|[/*`]/, half = a / 2; require('a') / 2",
    "Array.from('no'); loader.require('no'); loader?.import('no'); require('no' + x); import(`no/${x}`)",
    "const p = <p title=\"require('no')\">Don't import 'no' from 'no' ` /* {require('b')}</p>",
    "require('c')",
  ];
  expect(await found("x.js", ...lines)).toBe("a b c");
});

test("generics and casts are not taken for JSX", async () => {
  const lines = [
    "const id = <T,>(x: T) => import('a')",
    "type F = <T>(x: import('b').B) => T; interface G { <T extends X>(x: T): void }",
    "const list = <List<Row> rows={rows} />; import('c')",
  ];
  expect(await found("x.tsx", ...lines)).toBe("a b c");
  expect(await found("x.ts", "const a = <A>b; import('a')")).toBe("a");
});

test("a file with syntax errors gives what it can", async () => {
  const lines = ["import { from 'a'", "const s = 'unclosed", "<<<<<<< HEAD", "}}) import b from 'b'"];
  expect(await found("x.ts", ...lines)).toBe("a b");
  expect(await found("x.js", ...lines)).toBe("a b");
  expect(await found("x.js", "import a from 'a'", "const p = <p>unclosed", "require('b')")).toBe("a b");
});

test("only the scripts of a component are read", async () => {
  const lines = [
    "<template>import 'no'</template><!-- <script>import 'no'</script> -->",
    '<script src="a" /><script setup lang="ts" generic="T extends Array<U>">import "b"</script>',
    "<script>import 'c'</script>",
  ];
  expect(await found("x.vue", ...lines)).toBe("a b c");
});
