import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program, scratchForTest } from "../processes.fixture.ts";
import { createExclusively, listFolder, readIfPresent, writeDurably } from "./durable-file.ts";

test("a write makes its folders, takes its mode and leaves nothing else", () => {
  const folder = join(scratchForTest().dir, "a/b");
  expect([listFolder(folder), readIfPresent(join(folder, "f"))]).toEqual([[], undefined]);
  for (const text of ["old", "né"]) writeDurably(join(folder, "f"), text, { mode: 0o600 });
  expect([listFolder(folder), readIfPresent(join(folder, "f"))]).toEqual([["f"], "né"]);
  expect(fs.statSync(join(folder, "f")).mode & 0o777).toBe(0o600);
});

test("a reader sees only whole files, during writes and after the writer is killed", async () => {
  const scratch = scratchForTest();
  const writer = program(
    scratch,
    `for (let i = 0; ; i++) { host.writeDurably("f", String(i % 10).repeat(200000)); if (i === 0) console.log("begun"); }`,
  )();
  await writer.line();
  const seen = new Set();
  const check = () => {
    const text = readIfPresent(join(scratch.dir, "f"));
    expect(text === text[0].repeat(200_000)).toBe(true);
    seen.add(text[0]);
  };
  while (seen.size < 10 && writer.child.exitCode === null) await new Promise(setImmediate).then(check);
  await writer.kill();
  check();
  expect(seen.size).toBe(10);
});

test("a write with no room gives a remedy and keeps the old file", async () => {
  const scratch = scratchForTest();
  scratch.write({ f: "old" });
  const writer = program(
    scratch,
    `try { host.writeDurably("f", "x".repeat(9000)); } catch (error) { console.log(host.explainSystemError(error).message); }`,
  )({}, "ulimit -f 1");
  expect(await writer.line()).toMatch(/size limit was reached. Raise it/);
  expect([listFolder(scratch.dir), readIfPresent(join(scratch.dir, "f"))]).toEqual([["f"], "old"]);
});

test("a write that cannot take the file's place leaves nothing behind", () => {
  const scratch = scratchForTest();
  scratch.write({ "f/inner": "" });
  expect(() => writeDurably(join(scratch.dir, "f"), "text")).toThrow();
  expect(listFolder(scratch.dir)).toEqual(["f"]);
});

test("an exclusive create succeeds once", () => {
  const { dir } = scratchForTest();
  expect(["first", "second"].map((text) => createExclusively(join(dir, "f"), text))).toEqual([true, false]);
  expect([listFolder(dir), readIfPresent(join(dir, "f"))]).toEqual([["f"], "first"]);
});
