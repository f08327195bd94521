import { expect, test } from "vitest";
import { z } from "zod";
import { scratchBoard } from "../board.fixture.ts";
import { readDocument } from "./document.ts";
import { loadDocument } from "./load-document.ts";

function read(name, text) {
  const { write, path } = scratchBoard();
  write(name, text);
  return readDocument(path(name), "plan");
}

const value = { tasks: [{ subject: "A", files: ["a", "b"] }] };
const yaml = "tasks:\n  - subject: A\n    files: [a, b]\n";
const json = JSON.stringify(value, null, 2);
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;

test.each([
  ["a.yaml", fenced("yaml", yaml)],
  ["a.json", fenced("", json)],
  ["a.yaml", fenced("json", json).replaceAll("\n", "\r\n")],
  ["a.md", `# Plan\n\nHere it is:\n\n${fenced("yml", yaml)}\nRun it:\n${fenced("sh", "muster run")}`],
  ["a.yaml", yaml.replace("subject: ", "subject:\u00a0")],
  ["a.yaml", yaml.replace("tasks:", "\u200btasks:\u00a0")],
  ["a.yaml", yaml.replaceAll(" ", "\u00a0")],
  ["a.json", json.replaceAll(" ", "\u00a0")],
])("pasted text reads as the clean form: %s %j", async (name, text) => {
  expect((await read(name, text)).value).toEqual(value);
});

test("a fenced plan's values are found on the file's own lines", async () => {
  const { locate } = await read("a.md", `# Plan\n${fenced("yaml", yaml)}`);
  expect(locate(["tasks", 0, "files"])).toEqual({ line: 5, column: 5 });
});

test("fences, odd spaces and curly quotes within a text stay", async () => {
  const text = "subject: “Prix\u00a05”\ndescription: |\n  ```yaml\n  a:\u00a0b\n  ```\nrun: echo “hi”\n";
  expect((await read("a.yaml", text)).value).toEqual({
    subject: "“Prix\u00a05”",
    description: "```yaml\na:\u00a0b\n```\n",
    run: "echo “hi”",
  });
  expect((await read("a.json", '{"a": "\\"\u00a0",\u00a0}')).value).toEqual({ a: '"\u00a0' });
});

test.each([
  ["a.yaml", "goal: x\nverify: “npm test”\n", /line 2.*U\+201C is a curly quote/],
  ["a.yaml", "goal: x\nfiles: [‘a.js’]\n", /line 2.*curly quote/],
  ["a.yaml", "goal: x\nverify：npm test\njobs: 2\n", /line 2.*full-width/],
  ["a.yaml", "goal: x\nforEach: { files:\u00a0a }\n", /line 2.*no-break/],
  ["a.yaml", "tasks:\n  – subject: A\n", /line 2.*dash or bullet/],
  ["a.json", '{\n“goal”: "x"}', /line 2.*curly quote/],
  ["a.md", fenced("yaml", yaml) + fenced("yaml", yaml), /line 7.*second Markdown fence/],
  ["a.yaml", `\`\`\`yaml\n${yaml}`, /line 1.*never closes/],
  ["a.yaml", `goal: |\n  x\n${fenced("yaml", yaml)}`, /line 3.*not valid YAML/],
])("what cannot be read is named with its line: %s %j", async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

test("a no-break space between a command's words is named, and one in quotes is kept", async () => {
  const { write, path } = scratchBoard();
  const load = (text) => {
    write("a.yaml", text);
    return loadDocument(path("a.yaml"), "config", z.object({ accept: z.array(z.string()) }));
  };
  await expect(load("accept:\n  - npm\u00a0test\n")).rejects.toThrow(/line 2.*accept\[0\]: U\+00A0/);
  expect(await load("accept:\n  - grep '\u00a0' a\n")).toEqual({ accept: ["grep '\u00a0' a"] });
  await expect(load("")).rejects.toThrow("the file is empty");
});
