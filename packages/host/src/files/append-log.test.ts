import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { program, scratchForTest } from "../processes.fixture.ts";
import { appendLines, logLength, readLines } from "./append-log.ts";

test("a follower gets each line once", () => {
  const log = join(scratchForTest().dir, "logs/log");
  expect([readLines(log), logLength(log)]).toEqual([{ lines: [], offset: 0 }, 0]);
  const length = appendLines(log, ["é", ""]);
  expect(readLines(log)).toEqual({ lines: ["é", ""], offset: length });
  appendLines(log, ["next"]);
  expect(readLines(log, length).lines).toEqual(["next"]);
});

test("wherever a log is torn, its whole lines stay and the next append is clean", () => {
  const log = join(scratchForTest().dir, "log");
  const line = fc.constantFrom("", "a", "😀é", "x".repeat(4095), "€".repeat(3000));
  const property = fc.property(fc.array(line, { minLength: 1 }), fc.nat(), (lines, cut) => {
    fs.rmSync(log, { force: true });
    fs.truncateSync(log, cut % appendLines(log, lines, { sync: false }));
    const whole = lines.slice(0, fs.readFileSync(log, "latin1").split("\n").length - 1);
    expect(readLines(log)).toEqual({ lines: whole, offset: logLength(log) });
    appendLines(log, ["after"], { sync: false });
    expect(fs.readFileSync(log, "utf8").split("\n")).toEqual([...whole, "after", ""]);
  });
  fc.assert(property, { seed: 1 });
});

test("an append with no room adds none of its lines", async () => {
  const scratch = scratchForTest();
  scratch.write({ log: "old\n" });
  const writer = program(
    scratch,
    `try { host.appendLines("log", ["fits", "x".repeat(9000)]); } catch (error) { console.log(error.code); }`,
  )({}, "ulimit -f 1");
  expect(await writer.line()).toBe("EFBIG");
  expect(readLines(join(scratch.dir, "log")).lines).toEqual(["old"]);
});
