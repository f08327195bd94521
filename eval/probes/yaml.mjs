import { readdirSync } from "node:fs";
import { load, outcomeOf, record } from "./record.mjs";

const texts = [
  ...["", "~", "null", "NULL", "true", "False", "<<", "text", "aGk=", "aGVsbG8h", "a"],
  ...["0", "-12", "0b101", "0x1F", "017", "1_000", "1:30", "1.5", "-1e+3", "1:30.5", "-.inf", ".NaN"],
  ...["2001-12-14", "2001-12-14T21:59:43.10-05:00", "2001-12-14 21:59:43Z", "/a+/gi", "/(/"],
];
const pair = { kind: 2, mappings: [{ key: { value: "k" }, value: { value: "v" } }], startPosition: 0 };
const data = [null, ...texts, [{ a: 1 }, { b: 2 }], [{ a: 1 }, { a: 2 }], pair, { kind: 3, items: [pair] }];
const values = [
  ...[null, undefined, true, false, 0, -0, 255, 1.5, NaN, Infinity, -Infinity, "text"],
  ...[new Date(86_400_000), /a/gim, Buffer.from("hello"), Buffer.from("hi!!"), [1], { a: 1 }],
];

/** @param {string} path */
async function behaviour(path) {
  const { tag, kind, resolve, construct, predicate, represent } = await load(path);
  const writers = typeof represent === "function" ? [represent] : Object.values(represent ?? {});
  return [
    tag,
    kind,
    data.map((each) => outcomeOf(() => resolve(structuredClone(each)) && construct(structuredClone(each)))),
    values.map((value) =>
      outcomeOf(() => predicate?.(value) && writers.map((write) => write(value, "lowercase"))),
    ),
  ];
}

const types = readdirSync("build/type", { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".js"),
);

await record({
  ...Object.fromEntries(
    types.map((name) => [`src/type/${name.replace(/js$/, "ts")}`, () => behaviour(`build/type/${name}`)]),
  ),
  async "src/index.ts"() {
    const { load: parse, dump } = await load("build/index.js");
    return [
      texts.map((text) => outcomeOf(() => parse(`a: ${text}`).mappings[0].value?.value)),
      [...texts, ...values].map((value) => outcomeOf(() => dump({ value }))),
    ];
  },
});
