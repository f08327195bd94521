import { describe, expect, test } from "vitest";
import { z } from "zod";
import { scratchBoard } from "../board.fixture.ts";
import {
  limits,
  loadDocument,
  looseList,
  looseNumber,
  looseText,
  taskFieldsSchema,
  taskFileSchema,
  taskOutputSchema,
} from "../index.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const encodings = {
  "a BOM": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 with no BOM": utf16,
};

describe("task files", () => {
  const clean = {
    id: 3,
    subject: '迁移 "a": b',
    status: "in_progress",
    blockedBy: [1, 2],
    files: ["a"],
    priority: 1,
  };
  const typed = {
    ...clean,
    id: "3",
    status: "In Progress",
    blockedBy: "#1, 2",
    files: "a",
    priority: "1",
    run: null,
  };

  test.each(
    Object.entries({
      ...encodings,
      "comments and trailing commas": (text) => `// note\n${text.replace(/\n}$/, ", /* end */\n}")}`,
      "loosely typed values": () => JSON.stringify(typed),
    }),
  )("%s reads as the clean file does", (_name, save) => {
    const { board, write } = scratchBoard();
    write("task_3.json", save(JSON.stringify(clean, null, 2)));
    expect(board.get(3)).toEqual({
      ...clean,
      description: "",
      owner: "",
      unblockedBy: [],
      blocks: [],
      accept: [],
    });
  });

  test("the published schema reads a loose file as the board does", () => {
    const { board, write } = scratchBoard();
    const more = {
      atomic: "yes",
      estimate: "1.5",
      forEach: { files: "*.js", batch: "2" },
      fallback: "Agent",
    };
    const file = {
      ...typed,
      ...more,
      parent: "#2",
      output: { status: "done", summary: "s", lessons: "one" },
    };
    write("task_3.json", file);
    expect(board.get(3)).toMatchObject(taskFileSchema.parse(file));
  });

  const withLine = (line) => `{"id": 1, "subject": "s",\n${line}}`;
  test.each([
    [withLine('"blockedby": [2]'), /line 2, column 1: unknown key "blockedby". Did you mean "blockedBy"/],
    [withLine('"blokedBy": [2]'), /line 2.*Did you mean "blockedBy"/],
    [withLine('"depends_on": [2]'), /line 2.*"blockedBy".*muster import/],
    [withLine('"blockedBy": [2],\n"blockedBy": []'), /line 3.*duplicate key "blockedBy"/],
    [withLine('"blockedBy": ["two"]'), /line 2.*must be a list of task ids/],
    [withLine('"status": "soon"'), /line 2.*"soon", but must be one of pending/],
    [withLine('"forEach": {"files": "a", "match": 1, "bach": 2}'), /line 2.*Did you mean "batch"/],
    [withLine('<<<<<<< HEAD\n"owner": "a"\n=======\n>>>>>>> b\n'), /line 2, column 1: git merge markers/],
    [withLine('"owner" "a"'), /line 2, column 9: not valid JSON \(colon expected\)/],
    [withLine(`"x": ${"[".repeat(100_000)}${"]".repeat(100_000)}`), /nested more than 64/],
    [Buffer.from(withLine('"owner": "é"'), "latin1"), /line 2, column 11: this is not UTF-8/],
    ['{"id": 2, "subject": "s"}', /the id is 2, but the file's name says 1/],
    ['{"id": 1, "title": "s"}', /"subject" is missing.*muster import/],
    ["", /empty/],
    [" ".repeat(limits.taskFileBytes + 1), /over the limit of 4 MB/],
  ])("a doubtful file is reported with its place and cause (%#)", (text, message) => {
    const { board, write, path } = scratchBoard();
    write("task_1.json", text);
    const problem = { id: 1, file: path("task_1.json"), message: expect.stringMatching(message) };
    expect(board.read()).toEqual({ tasks: new Map(), problems: [problem] });
    expect(() => board.get(1)).toThrow(path("task_1.json"));
  });

  test("files named in another tool's way, and edges found only in blocks, are reported", () => {
    const { board, write, byHand } = scratchBoard();
    write("task-001.json", "{}");
    byHand({ id: 1, blocks: [2] }, { id: 2 });
    expect(board.read().problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/task-001.json is ignored.*muster import/),
      expect.stringContaining("#2 does not wait for it"),
    ]);
  });
});

describe("documents", () => {
  const schema = z.strictObject({
    jobs: looseNumber.optional(),
    tasks: looseList(taskFieldsSchema.extend({ blockedBy: looseList(looseText).optional() })),
  });
  const load = (name, content) => {
    const { write, path } = scratchBoard();
    write(name, content);
    return loadDocument(path(name), "plan", schema);
  };

  test.each(Object.entries(encodings))("YAML and JSON with %s load as clean ones do", async (_name, save) => {
    const plan = { jobs: 3, tasks: [{ subject: "迁移", run: "true", accept: ["a\nb\n"], blockedBy: ["1"] }] };
    const yaml =
      'jobs: "3"\ntasks:\n  - subject: 迁移\n    run: true\n    blockedBy: 1\n    accept: |\n      a\n      b\n';
    expect(await load("plan.yml", save(yaml))).toEqual(plan);
    expect(
      await load("plan", save(`// note\n${JSON.stringify({ $schema: "x", ...plan }, null, 2)}`)),
    ).toEqual(plan);
  });

  test.each([
    ["blockedby: [a]", /p.yaml, line 3, column 5: unknown key "blockedby". Did you mean "blockedBy"/],
    ["forEach: {files: a, bach: 2}", /line 3, column 25: unknown key "bach". Did you mean "batch"\?$/],
    ["subject: again", /line 3, column 5: duplicate key "subject"/],
    ["priority: high", /line 3, column 5: tasks\[0\].priority: expected number/],
    ["accept: ! grep -r old src", /line 3.*drops a leading "!"/],
    ["blockedBy: #3", /line 3.*takes "#3" for a comment/],
    ["files: *.js", /needs quotes/],
    ["run: a: b", /line 3.*not valid YAML/],
  ])("`%s` is refused with its line and cause", async (line, message) => {
    await expect(load("p.yaml", `tasks:\n  - subject: s\n    ${line}\n`)).rejects.toThrow(message);
  });

  test("a missing key and a missing file are named", async () => {
    await expect(load("p.json", '{"tasks": [\n{}]}')).rejects.toThrow(
      /line 2.*tasks\[0\].subject is missing/,
    );
    await expect(loadDocument("absent.yaml", "plan", schema)).rejects.toThrow(
      "plan absent.yaml: it does not exist",
    );
  });
});

test("the schemas for models show plain types and require only what is needed", () => {
  const [fields, output] = [taskFieldsSchema, taskOutputSchema].map((s) =>
    z.toJSONSchema(s, { io: "input" }),
  );
  expect([fields.required, output.required]).toEqual([["subject"], ["status", "summary"]]);
  expect(fields.properties.priority).toMatchObject({ type: "integer", maximum: 4 });
  expect(output.properties.warnings).toMatchObject({ type: "array", items: { type: "string" } });
  for (const shape of Object.values({ ...fields.properties, ...output.properties })) {
    expect(shape).toMatchObject({ type: expect.any(String), description: expect.any(String) });
  }
});
