import fc from "fast-check";
import { expect, test } from "vitest";
import { clip, clipStart, oneLine, printable } from "./text.ts";

test("control characters are shown, not obeyed", () => {
  expect(printable("a\x1b[2J\r\n\tb\r\u202e\x9b")).toBe("a\\x1b[2J\n\tb\\x0d\\u202e\\x9b");
  expect(oneLine("a\n  b\r\u2028c")).toBe("a b \\u2028c");
});

test("clipped text keeps to its limit and splits no character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "😀") });
  const property = fc.property(text, fc.nat(12), fc.constantFrom(clip, clipStart), (whole, limit, cut) => {
    const short = cut(whole, limit);
    expect(short.length).toBeLessThanOrEqual(limit);
    expect(short.isWellFormed()).toBe(true);
    expect(short === whole).toBe(whole.length <= limit);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
