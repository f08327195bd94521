import { rmSync } from "node:fs";
import { join } from "node:path";
import { Repository } from "@muster/git";
import { expect, onTestFinished, test } from "vitest";
import { makeScratch } from "../../../../../test/support/scratch.ts";
import { changedFiles, fewChangedFiles } from "./changed-files.ts";

test("a few files are read as many would be, and a large one is left to that way", async () => {
  const p = makeScratch();
  onTestFinished(p.remove);
  const base = p.init({ "a 1": "blob 3\nold", gone: "x", "was-file": "y", "é.js": "" });
  for (const name of ["gone", "was-file"]) rmSync(join(p.dir, name));
  const next = p.commit({ "a 1": "new\r\n", "blob 7": "added", "was-file/inner": "z", "é.js": "é" });
  const repo = await Repository.open(p.dir, { env: p.env });
  const many = [];
  for await (const file of changedFiles(repo, base, next, () => true)) many.push(file);
  expect(many).toHaveLength(6);
  expect(
    await fewChangedFiles(
      repo,
      base,
      next,
      many.map(({ path }) => path),
    ),
  ).toEqual(many);
  expect(await fewChangedFiles(repo, next, p.commit({ big: "x".repeat(3e6) }), ["big"])).toBeUndefined();
});
