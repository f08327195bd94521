import { chmodSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../project.fixture.ts";
import { describePatterns } from "./describe.ts";
import { editPatterns } from "./edit-patterns.ts";

test("every kind of change is found, whatever the repository's diff settings", async () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const png = (data) => latin1(`\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0${data}`);
  const odd = 'a "b"\n\tc b/d.js';
  const { dir, git, commit, repo, base } = await project({
    ".gitattributes": "hidden.js -diff\nconverted.js diff=blank\n",
    "hidden.js": "var a = 1;\n",
    "converted.js": "var b;\n\nvar c;\n",
    "crlf.js": "var d;\r\n",
    [odd]: "var e",
    "dashes.sql": "-- a/x\n",
    "legacy.txt": latin1("caf\xe9\n"),
    "end.txt": "end\n",
    "one.jsx": "first\n",
    "two.jsx": "second\n",
    "run.sh": "true\n",
    "gone.txt": "gone\n",
    link: "a file\n",
    "image.png": png("a"),
  });
  git("config", "diff.blank.textconv", "true");
  for (const key of ["noprefix", "suppressBlankEmpty"]) git("config", `diff.${key}`, "true");
  for (const name of ["one", "two"]) renameSync(join(dir, `${name}.jsx`), join(dir, `${name}.tsx`));
  for (const name of ["gone.txt", "link"]) rmSync(join(dir, name));
  symlinkSync("run.sh", join(dir, "link"));
  chmodSync(join(dir, "run.sh"), 0o755);
  if (process.platform === "linux") writeFileSync(latin1(join(dir, "\xe9.txt")), "");
  const tip = commit({
    "hidden.js": "const a = 2;\n",
    "converted.js": "const b;\n\nconst c;\n",
    "crlf.js": "const d;\r\n",
    [odd]: "const e",
    "dashes.sql": "++ b/x\n",
    "legacy.txt": latin1("caf\xe8\n"),
    "end.txt": "end",
    "image.png": png("b"),
  });
  const found = await editPatterns(repo, base, tip);
  expect(found.patterns.map(({ summary, count, files }) => [summary, count, files])).toEqual([
    ["`var` → `const`", 4, [odd, "converted.js", "crlf.js"]],
    ["renamed: `jsx` → `tsx`", 2, ["one.tsx", "two.tsx"]],
  ]);
  expect(found.exceptions.map(({ example, summary }) => `${example.file}: ${summary}`)).toEqual([
    "dashes.sql: `-- a` → `++ b`",
    "end.txt: removes the final newline",
    "hidden.js: `1` → `2`",
    "legacy.txt: `\udce9` → `\udce8`",
    "gone.txt: deleted file",
    "image.png: changed binary file",
    "link: deleted file",
    "link: new symbolic link",
    "run.sh: mode: 100644 → 100755",
    ...(process.platform === "linux" ? ["\udce9.txt: new file"] : []),
  ]);
  expect(found.lines).toEqual({ added: 9, removed: 10 });
  expect((await editPatterns(repo, tip, tip)).edits).toBe(0);
  await expect(
    editPatterns(repo, base, tip, { signal: AbortSignal.abort(new Error("Stop")) }),
  ).rejects.toThrow("Stop");
});

test("NUL bytes hide no edit of text", async () => {
  const { commit, repo, base } = await project({ "a.js": "ok();\n", "padded.js": "ok();\n", script: "ok\n" });
  const tip = commit({
    "a.js": "/*\0*/ ONE();\n",
    "padded.js": `/*${"\0".repeat(50)}*/ TWO();\n`,
    script: "THREE #\0\n",
    "new.txt": "\0FOUR\n",
    "zeros.bin": "\0".repeat(100_000),
  });
  const { text } = describePatterns(await editPatterns(repo, base, tip), { maxBytes: 10_000 });
  for (const shown of [
    "+ /*\\x00*/ ONE();",
    "*/ TWO();",
    "+ THREE #\\x00",
    "+ \\x00FOUR",
    "zeros.bin: new binary file",
  ])
    expect(text).toContain(shown);
  expect(text).not.toContain("\0");
});
