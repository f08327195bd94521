import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boundedSearch } from "../matching/bounded-search.ts";
import { decodeName, encodeName, readRawBytes, showRawBytes, withExactArguments } from "./file-names.ts";
import { decodeFile, editorText, encodeFile, formatOf } from "./text-file.ts";

const bytes = (text: string) => Buffer.from(text, "latin1");
const wide = (text: string) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from("\ufeffdéjà €\r\n")],
  ["UTF-16LE", wide("\ufeffdéjà €\r\n")],
  ["UTF-16LE", wide("déjà €\r\n")],
  ["UTF-16BE", wide("\ufeffdéjà €\n").swap16()],
  ["UTF-16BE", wide("déjà €\n").swap16()],
  ["UTF-32LE", wide([..."\ufeffdéjà €\n"].map((character) => `${character}\0`).join(""))],
  ["Windows-1252", bytes("d\xe9j\xe0 \x80\r\n")],
])("%s reads as in an editor (%#)", (encoding, data) => {
  expect([formatOf(data).encoding, editorText(data)]).toEqual([encoding, "déjà €\n"]);
});

test.each([
  ["Shift JIS", "// \x83e\x83X\x83g\n"],
  ["Windows-1251", "// \xef\xf0\xe8\xe2\xe5\xf2\n"],
])("%s is not taken for Western text", (_name, data) =>
  expect(formatOf(bytes(data)).encoding).toBe("unknown"),
);

test("any file and any name come back byte for byte, also through JSON", () => {
  const piece = fc.constantFrom(..."a\0\n\x80\x9d\xe9\xff", "\xc3\xa9", "\xf0\x9f\x92\x80", "\xed\xb2\x80");
  const mark = fc.constantFrom("", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff");
  const property = fc.property(mark, fc.array(piece), (start, pieces) => {
    const data = bytes(start + pieces.join(""));
    if (!formatOf(data).encoding.startsWith("UTF-32")) expect(encodeFile(decodeFile(data))).toEqual(data);
    expect(encodeName(JSON.parse(JSON.stringify(decodeName(data))))).toEqual(data);
    expect(encodeName(readRawBytes(showRawBytes(decodeName(data))))).toEqual(data);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a shell gets the exact bytes of its arguments", () => {
  const names = ["caf\udce9 '$(x)'\n", "é\\351%s"];
  const { command, args } = withExactArguments(`printf '%s|' "$@"`, names);
  expect(decodeName(execFileSync("sh", ["-c", command, "sh", ...args]))).toBe(`${names.join("|")}|`);
});

test("a search that would never end leaves timers running, and can be cancelled", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new Error("cancelled")), 300);
  const search = boundedSearch(/^(a+)+$/, [{ name: "f", text: `${"a".repeat(99)}!` }], controller);
  await expect(search.next()).rejects.toThrow("cancelled");
});

test("a bounded search finds just what the pattern matches", async () => {
  const texts = ["", "a", "ab", "b", "AB", "abb", "b a"];
  for (const pattern of [/ab?/, /^ab*$/, /ab{0}/, /\bab+/, /ab|b/, /ab/i, /a?b/, /b a/]) {
    const found = [];
    for await (const { name } of boundedSearch(
      pattern,
      texts.map((text) => ({ name: text, text })),
    ))
      found.push(name);
    expect(found).toEqual(texts.filter((text) => pattern.test(text)));
  }
});
