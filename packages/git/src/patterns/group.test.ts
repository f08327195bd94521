import fc from "fast-check";
import { expect, test } from "vitest";
import { describePatterns } from "./describe.ts";
import { editsOf } from "./edits.ts";
import { ExtensionRenames } from "./extension-renames.ts";
import { Grouping } from "./group.ts";
import { group, linesOf, patchOf } from "./patterns.fixture.ts";

const counts = (found) => [
  found.patterns.map(({ count }) => count),
  found.exceptions.map(({ summary }) => summary),
];
const values = ["1", "f(x, y)", "'a b'", "a.b[0]", "[]", "{ k: g(2) }", "-n * 2"];
const each = (rewrite) => values.map((value, i) => rewrite(value, `name${i}`));
const varToConst = each((value, name) => [`var ${name} = ${value};\n`, `const ${name} = ${value};\n`]);

test.each([
  ["a keyword", varToConst],
  [
    "a name, once or twice in a line",
    each((v, n) => [`old(${v}${n < "name3" ? ", old" : ""})\n`, `now(${v}${n < "name3" ? ", now" : ""})\n`]),
  ],
  [
    "a call around its arguments",
    each((v, n) => [`assert.equal(${n}, ${v});\n`, `expect(${n}).toBe(${v});\n`]),
  ],
  ["the order of arguments", each((v, n) => [`equal(${v}, ${n}(z));\n`, `equal(${n}(z), ${v});\n`])],
  [
    "three lines into one",
    each((v, n) => [`${n}(function () {\n  return ${v};\n});\n`, `${n}(() => ${v});\n`]),
  ],
  ["one line into four", each((v, n) => [`go(${n}, ${v});\n`, `go(\n  ${n},\n  ${v},\n);\n`])],
  [
    "a path's ending",
    each((_, n) => [`import ${n} from "./x/${n}";\n`, `import ${n} from "./x/${n}.js";\n`]),
  ],
  ["quotes", each((_, n) => [`say('${n} x', '${n}');\n`, `say("${n} x", "${n}");\n`])],
  ["escaped quotes", each((_, n) => [`say('${n}\\'s');\n`, `say("${n}'s");\n`])],
  ["line endings", each((v, n) => [`${n} = ${v}\r\n`, `${n} = ${v}\n`])],
])("rewriting %s is one pattern, in separate files and in adjacent lines", (_, files) => {
  expect(counts(group(files))).toEqual([[values.length], []]);
  const joined = [0, 1].map((side) => files.map((file) => file[side]).join(""));
  expect(counts(group([joined]))).toEqual([[values.length], []]);
});

test.each([
  ["var s = 'on';", "const s = 'off';", "“on” → “off”"],
  ["var s = 'a b';", "const s = 'a  b';", "“a b” → “a  b”"],
  ["var s = 10;", "const s = 100;", "`10` → `100`"],
  ["var s = a < b;", "const s = a <= b;", "`<` → `<=`"],
  ["var s = f(a, b);", "const s = f(b, a);", "`$1, $2` → `$2, $1`"],
  ["var s = ok;", "const s = !ok;", "adds `!`"],
  ["var s = ok;", "const s = o\u200bk;", "`ok` → `o\u200bk`"],
])("%s to %s stands alone, and its summary is what is unusual", (before, after, summary) => {
  expect(counts(group([...varToConst, [`${before}\n`, `${after}\n`]]))).toEqual([[values.length], [summary]]);
});

const ordinary = [
  ...varToConst,
  ...each((_, n) => [`f('${n}');\n`, `f("${n}");\n`]),
  ...each((_, n) => [`g(${n},b);\n`, `g(${n}, b);\n`]),
  ...each((_, n) => [`import a from "./${n}";\n`, `import a from "./${n}.js";\n`]),
].map(([before, after]) => patchOf("a.js", before, after));
ordinary.push(
  ...each((_, n) => patchOf("a.sh", `echo '${n}'\n`, `echo "${n}"\n`)),
  ...each((_, n) => patchOf("a.sh", `echo  ${n}\n`, `echo ${n}\n`)),
  ...each((_, n) => patchOf("a.sh", `${n} $OLD\n`, `${n} $NEW\n`)),
);
const loneAmongOrdinary = (file, before, after) => {
  const grouping = new Grouping();
  for (const patch of [...ordinary, patchOf(file, `${before}\n`, `${after}\n`)]) grouping.add(patch);
  return grouping.finish().exceptions.map(({ example }) => example.after);
};

test.each([
  ["b.js", "var m = `var x`;", "const m = `const x`;"],
  ["b.js", "var m = `var`;", "const m = `const`;"],
  ["b.js", "var re = /a,b/;", "const re = /a, b/;"],
  ["b.js", "return /[/'],b/.test(s);", "return /[/'], b/.test(s);"],
  ["b.js", "h(`a,b`,c);", "h(`a, b`, c);"],
  ["b.js", "h(`\x24{a},\x24{b}`);", "h(`\x24{a}, \x24{b}`);"],
  ["b.js", "q(`name = 'bob'`);", 'q(`name = "bob"`);'],
  ["b.js", 'var u = "https://x.com/api";', 'const u = "https://x.com/api.js";'],
  ["b.js", 'import u from "https://x.com/api";', 'import u from "https://x.com/api.js";'],
  ["b.js", 'open("./data");', 'open("./data.js");'],
  ["b.js", 'import a from "./x/y";', 'import a from "./x.js/y";'],
  ["b.sh", "rm -rf $D/*", "rm -rf $D /*"],
  ["b.sh", "rm -rf $OLD/*", "rm -rf $NEW /*"],
  ["b.sh", "rm -rf /$OLD", "rm -rf / $NEW"],
  ["b.sh", "rm -rf '$HOME'", 'rm -rf "$HOME"'],
  ["Makefile", "\trm -rf $(D)/*", "\trm -rf $(D) /*"],
  ["b.yml", "run: rm a,b", "run: rm a, b"],
  ["b.c", "f('x');", 'f("x");'],
])("in %s, %s to %s hides in no pattern", (file, before, after) => {
  expect(loneAmongOrdinary(file, before, after)).toEqual([after]);
});

test.each([
  ["var r = a / f(b,c) / d;", "const r = a / f(b, c) / d;"],
  ["var r = `a \x24{f(b,c)} d`,e;", "const r = `a \x24{f(b, c)} d`, e;"],
  ["<a>{f(b,c)}</a><i>{f(b,c)}</i>", "<a>{f(b, c)}</a><i>{f(b, c)}</i>"],
  ['require("../z");', 'require("../z.js");'],
])("%s to %s is still ordinary", (before, after) => {
  expect(loneAmongOrdinary("b.tsx", before, after)).toEqual([]);
});

test("an import that is inserted next to changed lines is a pattern of its own", () => {
  const files = varToConst.map(([before, after]) => [before, `import { f } from "f";\n${after}`]);
  expect(counts(group(files))).toEqual([[values.length, values.length], []]);
});

test("an edit that only combines two patterns counts with the rarer", () => {
  const renames = [1, 2].map((i) => [`old(${i});\n`, `now(${i});\n`]);
  const found = group([...varToConst, ...renames, ["var a = old;\n", "const a = now;\n"]]);
  expect(counts(found)).toEqual([[values.length, 3], []]);
});

test("a line that leaves its block stands alone where indentation has meaning", () => {
  const file = (last) => [
    "if a:\n  if b:\n    c()\n    d()\n",
    `if a:\n    if b:\n        c()\n${last}d()\n`,
  ];
  const files = [file("        "), file("        "), file("")];
  expect(counts(group(files, "py"))).toEqual([[5, 3], ["indentation: 4 spaces → 0 spaces"]]);
  expect(counts(group(files, "js"))).toEqual([[9], []]);
});

test("Python's continuation lines may move by any amount", () => {
  const files = [3, 7, 9].map((n) => [`f(a,\n${" ".repeat(n)}b)\n`, "f(a,\n    b)\n"]);
  expect(counts(group(files, "py"))).toEqual([[3], []]);
});

test("files that got a new extension and were edited are renames, however many there are", () => {
  const grouping = new Grouping();
  const renames = new ExtensionRenames(grouping.add);
  const whole = (side, path, text) => ({
    [side]: { path, mode: "100644" },
    blobs: path,
    hunks: [{ beforeLine: 1, afterLine: 1, before: [], after: [], [side]: linesOf(text) }],
  });
  for (const [i, [before, after]] of [...varToConst, ["one();\n", "other;\n"]].entries()) {
    renames.add(whole("before", `${i}.js`, before));
    renames.add(whole("after", `${i}.ts`, after));
  }
  renames.flush();
  expect(counts(grouping.finish())).toEqual([
    [7, 7],
    ["deleted file", "new file"],
  ]);
});

test("code that is joined to a comment does not pass for wrapped lines", () => {
  const wraps = each((v, n) => [`${n} =\n  ${v};\n`, `${n} = ${v};\n`]);
  const found = group([...wraps, ["a(); // why\ncheck();\n", "a(); // why check();\n"]]);
  expect(counts(found)).toEqual([[values.length], ["removes `⏎`"]]);
});

test("a shape is the same in every call", () => {
  expect(group(varToConst.slice(0, 1)).exceptions[0].shape).toBe(
    group(varToConst.slice(1)).patterns[0].shape,
  );
});

test("the example of a huge line shows where it changed", () => {
  const line = (middle) => `${"a,".repeat(200_000)}${middle}${",b".repeat(200_000)}\n`;
  const { text, whole } = describePatterns(group([[line("yes"), line("no")]]), { maxBytes: 2000 });
  expect(text).toMatch(/^- ….*a,yes,b.*\n\+ ….*a,no,b/m);
  expect(whole).toBe(false);
});

test("a description keeps within its bytes, starts with the lone edits and says what it lacks", () => {
  const lone = Array.from({ length: 40 }, (_, i) => [`x = ${i}\n`, `x = "é\x1b[2J\u200b${i}!"\n`]);
  const found = group([...varToConst, ...lone]);
  const all = describePatterns(found, { maxBytes: 100_000 });
  expect(all.whole).toBe(true);
  expect(all.text).toMatch(
    /Lone edit at 7\.js:1.*\n- x = 0\n\+ x = "é\\x1b\[2J\\u\{200b\}0!"\n.*@@ 7 edits in 7 files/s,
  );
  for (const maxBytes of [20, 100, 700, 2000]) {
    const { text, whole } = describePatterns(found, { maxBytes });
    expect([whole, Buffer.byteLength(text) <= maxBytes]).toEqual([false, true]);
    expect(text).toMatch(/left out/i);
  }
});

test("every changed line belongs to exactly one pattern", () => {
  const pieces = [
    "a",
    "b",
    "f",
    "1",
    "(",
    ")",
    "{",
    "}",
    ",",
    "'",
    '"',
    " ",
    "\t",
    "//",
    "/",
    "`",
    "$",
    "\0",
    "\n",
    "\n",
    "\r\n",
    "\udce9",
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" })
    .map((some) => some.join(""));
  const spliced = fc.tuple(text, text, text, text).map(([a, b, c, d]) => [a + b + d, a + c + d]);
  const property = fc.property(
    fc.array(spliced, { maxLength: 4 }),
    fc.constantFrom("js", "py", "sh"),
    (files, extension) => {
      const edits = files.flatMap(([before, after]) => {
        const found = editsOf(patchOf(`a.${extension}`, before, after));
        // The edits alone turn the old text into the new, so none is missing and no two overlap.
        const [old, made] = [linesOf(before), []];
        let next = 0;
        for (const edit of found) {
          expect(edit.beforeLine).toBeGreaterThan(next);
          made.push(...old.slice(next, edit.beforeLine - 1));
          expect(edit.afterLine).toBe(made.length + 1);
          made.push(...edit.after);
          next = edit.beforeLine - 1 + edit.before.length;
          expect(edit.before).toEqual(old.slice(edit.beforeLine - 1, next));
        }
        expect([...made, ...old.slice(next)].join("")).toBe(after);
        return found;
      });
      const { patterns, exceptions } = group(files, extension);
      const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
      const all = [...patterns, ...exceptions];
      expect(sum(all, ({ count }) => count)).toBe(edits.length);
      expect(sum(all, ({ lines }) => lines.added)).toBe(sum(edits, ({ after }) => after.length));
      expect(sum(all, ({ lines }) => lines.removed)).toBe(sum(edits, ({ before }) => before.length));
    },
  );
  fc.assert(property, { seed: 15, numRuns: 200 });
});

test("a mutation that is planted in a codemod's output always stands alone", () => {
  const codemods = [
    [(x, y) => `var ${x} = ${y};\n`, (x, y) => `const ${x} = ${y};\n`],
    [(x, y) => `assert.equal(${x}, ${y});\n`, (x, y) => `expect(${y}).toBe(${x});\n`],
    [(x, y) => `on(${x}, function () {\n  return ${y};\n});\n`, (x, y) => `on(${x}, () => ${y});\n`],
    [(x, y) => `put(${x}, ${y})\n`, (x, y) => `put(\n  ${x},\n  ${y},\n);\n`],
  ];
  const call = ({ f, p, q, operator, number, string }) =>
    `${f}(${p}, ${q}, "${string}") ${operator} ${number}`;
  const mutations = [
    { string: "off" },
    { number: 99 },
    { operator: "/" },
    { f: "other" },
    { p: "q", q: "p" },
  ];
  const statement = fc.record({
    name: fc.constantFrom("a", "b", "c", "p"),
    f: fc.constantFrom("f", "g.h"),
    operator: fc.constantFrom("+", "<", "==="),
    number: fc.nat(3),
    string: fc.constantFrom("on", "a b", "./x/y"),
  });
  const statements = fc.array(statement, { minLength: 3, maxLength: 12 });
  const property = fc.property(
    fc.constantFrom(...codemods),
    statements,
    fc.constantFrom(...mutations),
    fc.nat(),
    fc.boolean(),
    ([old, now], rows, mutation, place, withImport) => {
      const at = place % rows.length;
      const write = (form, row, change = {}) => form(row.name, call({ p: "p", q: "q", ...row, ...change }));
      const before = rows.map((row) => write(old, row)).join("");
      const after = (planted) =>
        (withImport ? 'import "new";\n' : "") +
        rows.map((row, i) => write(now, row, i === planted ? mutation : {})).join("");
      const { exceptions } = group([
        [before, after(-1)],
        [before, after(at)],
        [before, after(-1)],
      ]);
      expect(new Set(exceptions.flatMap(({ files }) => files))).toEqual(new Set(["1.js"]));
      const shown = exceptions.map(({ example }) => example.after).join("\n");
      expect(shown).toContain(call({ p: "p", q: "q", ...rows[at], ...mutation }));
    },
  );
  fc.assert(property, { seed: 15, numRuns: 200 });
});
