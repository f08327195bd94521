import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { runCommand } from "@muster/host";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { makeScratch } from "../../../../test/support/scratch.ts";
import { readTools, writeTools } from "./index.ts";

let scratch: ReturnType<typeof makeScratch>;
beforeEach(() => {
  scratch = makeScratch();
  scratch.git("init", "-q");
});
afterEach(() => scratch.remove());

const at = (name) => join(scratch.dir, name);
const runShell = async (command, { callId, ...options }) => ({
  ...(await runCommand({
    ...options,
    command,
    cwd: scratch.dir,
    env: { ...scratch.env, LOGS: scratch.home },
    logFile: join(scratch.home, callId),
  })),
  logName: `$LOGS/${callId}`,
});
const toolsIn = (root) => [...readTools(root), ...writeTools(root, runShell)];
let calls = 0;
async function use(name, input, signal = new AbortController().signal) {
  const tool = toolsIn(scratch.dir).find((each) => each.name === name);
  const result = await tool.run(input, { callId: `call${++calls}`, signal });
  const { text, isError } = typeof result === "string" ? { text: result, isError: false } : result;
  return isError ? `ERROR ${text}` : text;
}
const edit = (old_string, new_string, replace_all?) =>
  use("edit_file", { path: "f", old_string, new_string, replace_all });

test("definitions are the same for every root", () => {
  const define = (root) =>
    toolsIn(root).map((tool) => [tool.name, tool.description, z.toJSONSchema(tool.schema)]);
  expect(JSON.stringify(define("/one"))).toBe(JSON.stringify(define("/two")));
});

describe("paths", () => {
  const touch = (path) =>
    Promise.all([
      use("read_file", { path }),
      use("edit_file", { path, old_string: "private", new_string: "changed" }),
      use("write_file", { path, content: "changed" }),
      use("grep", { path, pattern: "private" }),
    ]);

  test("a path that leaves the worktree or enters .git is refused", async () => {
    scratch.write({ "../project-2/file": "private" });
    const sibling = `${scratch.dir}-2`;
    const links = {
      file: `${sibling}/file`,
      folder: sibling,
      dangling: `${sibling}/new`,
      chain: "dangling",
      meta: ".git",
    };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, at(name));
    const outside = [
      "../project-2/file",
      `${sibling}/file`,
      "a/../../project-2/file",
      "file",
      "folder/a/b",
      "dangling",
      "chain",
    ];
    for (const path of outside)
      expect(await touch(path)).toEqual(Array(4).fill(expect.stringMatching(/^ERROR .* outside/)));
    for (const path of [".git", ".git/config", ".GIT/config", "sub/.git/config", "meta/config"]) {
      expect(await touch(path)).toEqual(Array(4).fill(expect.stringMatching(/^ERROR .* part of .git/)));
    }
    expect(await use("grep", { pattern: "private" })).toBe("No matches.");
    expect(await use("glob", { pattern: "../**" })).toMatch(/^ERROR .* outside/);
    expect(fs.readdirSync(sibling)).toEqual(["file"]);
    expect(fs.readFileSync(`${sibling}/file`, "utf8")).toBe("private");
  });

  test("links inside the worktree and unusual names work", async () => {
    fs.symlinkSync("..real/-é 'x'", at("link"));
    await use("write_file", { path: "link", content: "text" });
    expect(fs.lstatSync(at("link")).isSymbolicLink()).toBe(true);
    expect(await use("read_file", { path: at("..real/-é 'x'") })).toBe("1\ttext");
  });

  test("pipes, loops and impossible names give errors without the root", async () => {
    execFileSync("mkfifo", [at("pipe")]);
    fs.symlinkSync("loop", at("loop"));
    scratch.write({ file: "" });
    for (const path of ["pipe", "loop", "file/child", "a\0b", "x".repeat(300), "."]) {
      const [read, edited, written, found] = await touch(path);
      for (const text of [read, edited, written]) expect(text).toMatch(/^ERROR/);
      expect(read + edited + written + found).not.toContain(scratch.root);
    }
  });
});

describe("read_file", () => {
  test("pages through numbered lines", async () => {
    scratch.write({ f: "\ufeffa\r\nb\n\nd", empty: "" });
    expect(await use("read_file", { path: "f" })).toBe("1\ta\n2\tb\n3\t\n4\td");
    expect(await use("read_file", { path: "f", offset: 2, limit: 1 })).toMatch(/^2\tb\n\[.*offset 3/);
    expect(await use("read_file", { path: "f", offset: 9 })).toBe("ERROR f has only 4 lines.");
    expect(await use("read_file", { path: "empty" })).toBe("[empty is empty]");
  });

  test("huge and binary files give bounded results", async () => {
    scratch.write({ wide: `${"€".repeat(900)}\n`.repeat(500), huge: "a\n".repeat(5000), binary: "a\0b" });
    fs.truncateSync(at("huge"), 3 * 2 ** 30);
    const wide = await use("read_file", { path: "wide", limit: 1e9 });
    expect(wide.length).toBeLessThan(41_000);
    expect(wide).toMatch(/^1\t€+… \[line cut\]\n2\t/);
    expect(await use("read_file", { path: "huge" })).toMatch(/offset 2001/);
    expect(await use("read_file", { path: "binary" })).toMatch(/^ERROR binary is a binary/);
    expect(await use("edit_file", { path: "huge", old_string: "a", new_string: "b" })).toMatch(/too large/);
  });
});

describe("edit_file", () => {
  test.each([
    ["CRLF", "a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"],
    ["a match that starts at a CRLF", "a\r\nb\r\nc", "\nb", "", "a\r\nc"],
    ["the last line of a CRLF file", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["mixed endings", "a\r\nb\nc\rd\r\n", "b", "x\ny", "a\r\nx\ny\nc\rd\r\n"],
    ["endings given outright", "a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
    ["a BOM", "\xef\xbb\xbfa\n", "a", "é", "\xef\xbb\xbf\xc3\xa9\n"],
    ["bytes that are not UTF-8", "\xff\xe9 a \x80", "a", "b", "\xff\xe9 b \x80"],
    ["replacement patterns", "(a.)", "a.", "$& $1 $$ $` \\1", "($& $1 $$ $` \\1)"],
  ])("keeps every other byte with %s", async (_name, before, old, replacement, after) => {
    scratch.write({ f: Buffer.from(before, "latin1") });
    await edit(old, replacement);
    expect(fs.readFileSync(at("f"), "latin1")).toBe(after);
  });

  test("keeps any bytes around and between its matches", async () => {
    const bytes = fc.array(fc.constantFrom("\r", "\n", "\r\n", "\xff", "\0", "x")).map((all) => all.join(""));
    const property = fc.asyncProperty(fc.array(bytes, { minLength: 2 }), async (parts) => {
      scratch.write({ f: Buffer.from(parts.join("<\r\n>"), "latin1") });
      await edit("<\n>", "$&", true);
      expect(fs.readFileSync(at("f"), "latin1")).toBe(parts.join("$&"));
    });
    await fc.assert(property, { seed: 1 });
  });

  test("changes nothing unless there is exactly one match", async () => {
    const before = "a\nb\na\r\nb\n  xxx y\n";
    scratch.write({ f: before });
    expect(await edit("a\nb", "c")).toMatch(/^ERROR .* lines 1 and 3/);
    expect(await edit("xx", "c")).toMatch(/^ERROR .* more than once/);
    expect(await edit("\txxx y", "c")).toMatch(/^ERROR .* different whitespace/);
    expect(await edit("", "c")).toMatch(/^ERROR Invalid input/);
    expect(fs.readFileSync(at("f"), "utf8")).toBe(before);
  });

  test("edits made together apply in order, keep the mode and spare hard links", async () => {
    scratch.write({ f: "one" });
    fs.chmodSync(at("f"), 0o775);
    fs.linkSync(at("f"), join(scratch.home, "stored"));
    await Promise.all([edit("one", "two"), edit("two", "three")]);
    expect(fs.readFileSync(at("f"), "utf8")).toBe("three");
    expect(fs.statSync(at("f")).mode & 0o777).toBe(0o775);
    expect(fs.readFileSync(join(scratch.home, "stored"), "utf8")).toBe("one");
  });
});

describe("glob and grep", () => {
  test("see tracked and new files, but not ignored, deleted or binary ones", async () => {
    scratch.commit({ "src/é.js": "hit 1", "gone.js": "hit", "out/kept.js": "hit 2", "data.bin": "hit\0" });
    scratch.write({ ".gitignore": "out/", "out/made.js": "hit 3", ".new.js": "\n-hit 4", 'q"\t.ts': "" });
    fs.rmSync(at("gone.js"));
    expect(await use("glob", { pattern: "**/*.{js,ts}" })).toBe('.new.js\nout/kept.js\nq"\t.ts\nsrc/é.js');
    expect(await use("grep", { pattern: "(?i)HIT" })).toBe(
      ".new.js:2:-hit 4\nout/kept.js:1:hit 2\nsrc/é.js:1:hit 1",
    );
    expect(await use("grep", { pattern: "-hit \\d" })).toBe(".new.js:2:-hit 4");
    expect(await use("grep", { pattern: "hit", path: "src" })).toBe("src/é.js:1:hit 1");
    expect(await use("grep", { pattern: "hit", path: "s*/*.js" })).toBe("src/é.js:1:hit 1");
    expect(await use("grep", { pattern: "hit", path: "absent" })).toMatch(/^ERROR absent is no file/);
    expect(await use("grep", { pattern: "3", path: "out" })).toBe("out/made.js:1:hit 3");
  });

  test("bound their results and say so", async () => {
    scratch.write(Object.fromEntries(Array.from({ length: 510 }, (_, i) => [`f${i}`, "hit\n"])));
    scratch.write({ a: "hit".repeat(1e6) });
    expect(await use("glob", { pattern: "f*" })).toMatch(/500 of 510 files/);
    const found = await use("grep", { pattern: "hit" });
    expect(found).toMatch(/^a:1:.{400,500}\[line cut\]\n(.*\n){199}\[There are more.*`count`/);
    scratch.write({ many: "hit\nmiss\n".repeat(700) });
    expect(await use("grep", { pattern: "hit", count: true })).toMatch(
      /^many:700\na:1\n(.*\n){198}\[1211 matching lines in 512 files\. The 200 with/,
    );
  });

  test("grep's glob picks files by name at any depth, or by path", async () => {
    scratch.write({ "a.ts": "hit", "src/b.ts": "hit", "src/c.js": "hit", "src/deep/d.tsx": "hit" });
    const found = async (glob, path = "") =>
      (await use("grep", { pattern: "hit", glob, path })).replaceAll(":1:hit", "").split("\n");
    expect(await found("*.{ts,tsx}")).toEqual(["a.ts", "src/b.ts", "src/deep/d.tsx"]);
    expect(await found("src/*.ts")).toEqual(["src/b.ts"]);
    expect(await found("deep/*", "src")).toEqual(["src/deep/d.tsx"]);
    expect(await found("!*.ts", "src")).toEqual(["src/c.js", "src/deep/d.tsx"]);
    expect(await found("*.py")).toEqual(["No matches: the glob *.py matches no file."]);
    expect(await use("grep", { pattern: "miss", count: true })).toBe("No matches.");
  });

  test("a broken or catastrophic pattern is answered in bounded time", async () => {
    scratch.write({ ["a".repeat(100)]: `${"a".repeat(100)}!\n` });
    expect(await use("grep", { pattern: "(" })).toMatch(/^ERROR .*parenthes/);
    expect(await use("grep", { pattern: "^(a+)+$" })).toMatch(/^ERROR .*\(a\+\)\+.* too long on a{100}\./);
    expect(await use("glob", { pattern: `${"*a".repeat(20)}b` })).toMatch(/^No files match/);
  });

  test("a cancelled search rejects with the reason", async () => {
    const controller = new AbortController();
    const search = use("grep", { pattern: "a" }, controller.signal);
    controller.abort(new Error("cancelled"));
    await expect(search).rejects.toThrow("cancelled");
  });
});

describe("a file's conventions", () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const crlf = (text) => text.replaceAll("\n", "\r\n");

  test.each([
    ["Latin-1", latin1],
    ["UTF-8 with a mark and CRLF", (text) => Buffer.from(`\ufeff${crlf(text)}`)],
    ["UTF-16 with a mark and CRLF", (text) => utf16(`\ufeff${crlf(text)}`)],
    ["text with lone CRs", (text) => Buffer.from(text.replaceAll("\n", "\r"))],
    ["big-endian UTF-16 with no mark", (text) => utf16(text).swap16()],
  ])("%s is read, searched, edited and rewritten as it is", async (_name, save) => {
    scratch.write({ f: save("café\nbon\n") });
    expect(await use("read_file", { path: "f" })).toMatch(/^1\tcafé\n2\tbon(\n\[The file is in|$)/);
    expect(await use("grep", { pattern: "^café$" })).toBe("f:1:café");
    await edit("é\nbon", "é\ntrès bon");
    expect(fs.readFileSync(at("f"))).toEqual(save("café\ntrès bon\n"));
    await use("write_file", { path: "f", content: "café\nglacé\n" });
    expect(fs.readFileSync(at("f"))).toEqual(save("café\nglacé\n"));
  });

  test("what a file's encoding cannot hold is refused, and nothing changes", async () => {
    const shiftJis = latin1("a = 1 // \x83e\x83X\x83g\n");
    scratch.write({ f: latin1("café\n"), jp: shiftJis });
    expect(await edit("café", "café →")).toMatch(/^ERROR f is in Windows-1252.*U\+2192/);
    expect(await use("write_file", { path: "f", content: "→" })).toMatch(/^ERROR f is in Windows-1252/);
    expect(await use("read_file", { path: "jp" })).toContain("// \\x83e\\x83X");
    expect(await use("write_file", { path: "jp", content: "a" })).toMatch(/^ERROR .*Use edit_file/);
    const change = (old_string, new_string) => use("edit_file", { path: "jp", old_string, new_string });
    expect(await change("1", "é")).toMatch(/^ERROR jp is in an unknown encoding/);
    expect(await change("X", "Y")).toMatch(/^ERROR .*two-byte/);
    expect([fs.readFileSync(at("f")), fs.readFileSync(at("jp"))]).toEqual([latin1("café\n"), shiftJis]);
    await change("1 // \\x83e", "2 // \\x83e");
    expect(fs.readFileSync(at("jp"))).toEqual(latin1("a = 2 // \x83e\x83X\x83g\n"));
  });

  test("working-tree-encoding decides where the bytes do not, and mixed endings stay mixed", async () => {
    const attributes = "*.ps1 working-tree-encoding=UTF-16\nf working-tree-encoding=ISO-8859-1\n";
    scratch.write({ ".gitattributes": attributes, f: "bon", mixed: "a\r\nb\nc\r\n" });
    await use("write_file", { path: "x.ps1", content: "é\n" });
    await edit("bon", "très bon");
    await use("write_file", { path: "mixed", content: "a\nb\nnew\nc\n" });
    expect(["x.ps1", "f", "mixed"].map((name) => fs.readFileSync(at(name)))).toEqual([
      utf16("\ufeffé\n"),
      latin1("très bon"),
      latin1("a\r\nb\nnew\r\nc\r\n"),
    ]);
  });

  // macOS refuses such names.
  test.runIf(process.platform === "linux")("a name that is not UTF-8 works as it is shown", async () => {
    fs.mkdirSync(latin1(at("d\xe9")));
    fs.writeFileSync(latin1(at("d\xe9/caf\xe9")), "one\n");
    scratch.write({ "e\u0301": "one\n" });
    expect(await use("glob", { pattern: "d*/*" })).toBe("d\\xE9/caf\\xE9");
    await use("edit_file", { path: "d\\xE9/caf\\xE9", old_string: "one", new_string: "two" });
    await use("write_file", { path: "d\ufffd/new", content: "two" });
    await use("write_file", { path: "\u00e9", content: "two" });
    expect(await use("write_file", { path: "x\ufffd", content: "two" })).toMatch(/^ERROR .*garbled/);
    expect(await use("grep", { pattern: "one|two" })).toBe(
      "d\\xE9/caf\\xE9:1:two\nd\\xE9/new:1:two\ne\u0301:1:two",
    );
    expect(await use("grep", { pattern: "two$", path: "d\\xE9" })).toContain("new:1:two");
  });

  test.each([
    ["[[:space:]]\\Q(a.b)\\E\\z", "x (a.b)", "x (a+b)"],
    ["\\A\\p{Lu}\\h\\-\\x{e9}", "É -é", "é -é"],
    ["(?P<open>\\[)[^]]+] {", "[a] {", "[] {"],
  ])("grep reads %s as Perl does", async (pattern, hit, miss) => {
    scratch.write({ f: `${miss}\n${hit}\n` });
    expect(await use("grep", { pattern })).toBe(`f:2:${hit}`);
  });
});

describe("bash", () => {
  test("shows paths relative to the root", async () => {
    expect(await use("bash", { command: 'echo "$PWD" "$PWD/a.js:1" "$PWD-2"; cat' })).toBe(
      `. a.js:1 ${scratch.dir}-2`,
    );
  });

  test("an exit code, a signal and a timeout are errors", async () => {
    expect(await use("bash", { command: "echo no >&2; exit 3" })).toBe("ERROR no\n[The command exited 3.]");
    expect(await use("bash", { command: "kill -9 $$" })).toMatch(/^ERROR .*killed by SIGKILL/s);
    expect(await use("bash", { command: "sleep 600", timeout: 0.05 })).toMatch(/^ERROR .*timed out/s);
  });

  test("long output names a log that the next command can read", async () => {
    const text = await use("bash", { command: "seq 100000" });
    expect(text.length).toBeLessThan(21_000);
    expect(await use("bash", { command: `grep -x 50000 ${/\$LOGS\/\w+/.exec(text)[0]}` })).toBe("50000");
  });
});
