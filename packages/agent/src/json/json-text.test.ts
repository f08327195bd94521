import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "../conversation/tool.ts";

const list = (item) => z.preprocess((value) => [value].flat(), z.array(item)).optional();
const tool = defineTool({
  name: "echo",
  description: "",
  schema: z.object({
    summary: z.string().optional(),
    files: list(z.string()),
    evidence: list(z.object({ file: z.string() })),
    forEach: z.object({ files: z.union([z.string(), z.array(z.string())]) }).optional(),
  }),
  run: (input) => JSON.stringify(input),
});
const send = (input) => tool.run(input, { callId: "1", signal: new AbortController().signal });

test.each([
  [{ files: '["a", "b"]' }, { files: ["a", "b"] }],
  [{ files: "\n[]" }, { files: [] }],
  [{ evidence: '[{"file": "a"}]' }, { evidence: [{ file: "a" }] }],
  [{ evidence: '{"file": "a"}' }, { evidence: [{ file: "a" }] }],
  [{ evidence: ['{"file": "a"}'] }, { evidence: [{ file: "a" }] }],
  [{ forEach: JSON.stringify({ files: '["a"]' }) }, { forEach: { files: ["a"] } }],
  ['{"files": ["a"]}', { files: ["a"] }],
])("a list or object sent as JSON text is read: %j", async (input, read) => {
  expect(JSON.parse(await send(input))).toEqual(read);
});

test.each(["[id].tsx", "[ -f x ]", '[ "$a" = b ]', "[12]", "{}", "{a,b}.js"])(
  "%s stays text",
  async (text) => {
    const input = { summary: '["a"]', files: text, forEach: { files: text } };
    expect(JSON.parse(await send(input))).toEqual({ ...input, files: [text] });
  },
);

test.each(['["a", "b"', "['a', 'b']"])(
  "the broken list %s is sent back, not stored as one glob",
  async (files) => {
    expect(await send({ files })).toEqual({
      isError: true,
      text: expect.stringMatching(/`files`.*real list/),
    });
  },
);
