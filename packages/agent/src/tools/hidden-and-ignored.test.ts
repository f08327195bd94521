import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeScratch } from "../../../../test/support/scratch.ts";
import { ignoredWrites } from "./ignored-writes.ts";
import { readTools, writeTools } from "./index.ts";

function project(hidden = []) {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  scratch.init({ ".gitignore": ".env\nlib/\n", "keys/a": "word secret", "keys.md": "word" });
  scratch.write({ ".env": "word secret", "lib/key": "word secret", "lib/old": "word" });
  symlinkSync(".env", join(scratch.dir, "link"));
  const tools = [...readTools(scratch.dir, hidden), ...writeTools(scratch.dir, undefined, hidden)];
  return async (name, input) => {
    const context = { callId: "c", signal: new AbortController().signal };
    const result = await tools.find((tool) => tool.name === name).run(input, context);
    return typeof result === "string" ? result : result.text;
  };
}

test("no file tool reaches a hidden path, by its name, its folder or a link", async () => {
  const use = project([".env", "keys", "lib/key"]);
  for (const path of [".env", "link", "keys/a", "lib/../.env"]) {
    const input = { path, pattern: "word", content: "", old_string: "word", new_string: "" };
    for (const tool of ["read_file", "grep", "write_file", "edit_file"])
      expect(await use(tool, input)).toContain("has hidden");
  }
  expect(await use("grep", { pattern: "word" })).toBe("keys.md:1:word");
  expect(await use("grep", { pattern: "word", path: "lib" })).toBe("lib/old:1:word");
});

test("a write to an ignored file says that it will not land", async () => {
  const use = project();
  const texts = [
    await use("write_file", { path: "./lib/new.js", content: "" }),
    await use("edit_file", { path: "lib/old", old_string: "word", new_string: "" }),
    await use("write_file", { path: "kept.js", content: "" }),
  ];
  expect(texts.map((text) => text.includes("will not land"))).toEqual([true, true, false]);
  const results = texts.map((text) => ({ kind: "result" as const, callId: "c", text, isError: false }));
  expect(ignoredWrites(results)).toEqual(["lib/new.js", "lib/old"]);
});
