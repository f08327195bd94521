import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/project.ts";
import { Board } from "../operations/board.ts";
import { importTasks } from "./import-tasks.ts";

function source(files) {
  const project = folder();
  const asText = (value) =>
    typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value, null, 2);
  const write = (more) =>
    project.write(Object.fromEntries(Object.entries(more).map(([name, value]) => [name, asText(value)])));
  write(files);
  const board = new Board(join(project.dir, ".tasks"));
  const rows = () =>
    [...board.read().tasks.values()].map(
      (task) =>
        `${task.id} ${task.subject} ${task.status} [${task.blockedBy.toSorted()}]${task.parent ? ` in ${task.parent}` : ""}`,
    );
  return {
    ...project,
    write,
    board,
    rows,
    bring: (path, options) => importTasks(board, join(project.dir, path), options),
  };
}

const claudeFolder = {
  "old/1.json": { id: "1", subject: "Schema", status: "done", owner: "ann", blocks: ["2"] },
  "old/task-002.json": {
    id: "2",
    title: "API",
    status: "In Progress",
    assignee: null,
    blockedBy: ["1"],
    blocks: "10",
  },
  "old/task_10.json": { id: 10, subject: "文档", blockedBy: [99], activeForm: "Writing" },
  "old/.lock": "",
  "old/.highwatermark": "10",
};

test("a folder of task files keeps its edges, states and originals, and says what it dropped", async () => {
  const { bring, rows, board } = source(claudeFolder);
  const { warnings } = await bring("old");
  expect(rows()).toEqual(["1 Schema completed []", "2 API pending []", "3 文档 pending [2]"]);
  expect(board.get(1)).toMatchObject({ owner: "ann", completedOutside: true, blocks: [2] });
  expect(board.get(3).imported).toMatchObject({
    source: "old",
    id: "10",
    original: { activeForm: "Writing" },
  });
  expect(warnings).toEqual([
    expect.stringMatching(/^10: its link to 99 was dropped/),
    expect.stringMatching(/^2: it was "In Progress"/),
  ]);
});

test("importing again adds only what is new, even from a source that moved", async () => {
  const { bring, rows, write, dir } = source({
    ...claudeFolder,
    "other/1.json": { id: 1, subject: "Unrelated" },
  });
  await bring("old");
  renameSync(join(dir, "old"), join(dir, "moved"));
  write({ "moved/11.json": { id: 11, subject: "Release", blockedBy: 10, blocks: [] } });
  expect((await bring("moved")).tasks.map((task) => task.created)).toEqual([false, false, false, true]);
  await bring("other");
  expect(rows().slice(3)).toEqual(["4 Release pending [3]", "5 Unrelated pending []"]);
});

test("a board in another shape is converted where it stands", async () => {
  const { bring, rows, board, dir } = source({
    ".tasks/task_1.json": { id: 1, subject: "Native" },
    ".tasks/task_2.json": { id: 2, title: "Foreign", blockedBy: [1] },
    ".tasks/task_3.json": { id: 3, subject: "Waits", blockedBy: [2] },
  });
  expect(board.read().problems[0].message).toContain("muster import");
  await bring(".tasks");
  expect(rows()).toEqual(["1 Native pending []", "3 Waits pending [4]", "4 Foreign pending [1]"]);
  expect(board.read().problems).toEqual([]);
  expect(readFileSync(join(dir, ".tasks/imported/task_2.json"), "utf8")).toContain("Foreign");
  expect((await bring(".tasks")).tasks).toEqual([]);
});

const sub = (id, title, dependencies = [], status = "pending") => ({ id, title, dependencies, status });
const master = [
  { ...sub(1, "Setup", [], "done"), priority: "high", details: "Use pnpm", testStrategy: "It installs" },
  {
    ...sub("2", "Core", ["1"]),
    subtasks: [sub(1, "A"), sub(2, "B", [1]), sub(2, "B again", ["2.1"]), sub(3, "C", [2])],
  },
  { ...sub(3, "Later", ["2.3"], "deferred"), subtasks: [sub(1, "Dropped", [3], "cancelled")] },
];

test.each([[{ tasks: master }], [{ master: { tasks: master }, spike: { tasks: [] } }]])(
  "Task Master's subtasks become children, with sibling, dotted and repeated ids",
  async (file) => {
    const { bring, rows, board } = source({ ".taskmaster/tasks/tasks.json": file });
    const { warnings } = await bring(".");
    expect(rows()).toEqual([
      "1 Setup completed []",
      "2 Core pending [4,5,6,7]",
      "3 Later waiting_confirmation [7]",
      "4 A pending [] in 2",
      "5 B pending [4] in 2",
      "6 B again pending [4] in 2",
      "7 C pending [5,6] in 2",
      "8 Dropped cancelled []",
    ]);
    expect(board.get(1)).toMatchObject({
      priority: 1,
      description: "Details:\nUse pnpm\n\nTest strategy:\nIt installs",
    });
    expect(warnings.join("\n")).toMatch(
      /2\.2 is used again.*3\.1: its link to 3 was dropped.*3: it was "deferred"/s,
    );
    await bring(".");
    expect(rows()).toHaveLength(8);
  },
);

test("no child of a deferred, cancelled or finished task is ready, and each child carries its parent's instructions", async () => {
  const parent = (id, status, childStatus = "pending") => ({
    ...sub(id, `P${id}`, [], status),
    details: `How to do ${id}`,
    subtasks: [sub(1, `C${id}`, [], childStatus)],
  });
  const tasks = ["deferred", "cancelled", "done", "pending"].map((status, i) => parent(i + 1, status));
  const { bring, rows, board } = source({
    "tasks.json": { tasks: [...tasks, parent(5, "pending", "done")] },
  });
  const { warnings } = await bring("tasks.json");
  expect(rows().slice(5, 9)).toEqual([
    "6 C1 waiting_confirmation [] in 1",
    "7 C2 waiting_confirmation [] in 2",
    "8 C3 waiting_confirmation [] in 3",
    "9 C4 pending [] in 4",
  ]);
  expect(board.get(9).description).toBe('This is one part of "P4":\nDetails:\nHow to do 4');
  expect(warnings.slice(1)).toEqual([
    expect.stringMatching(/^1\.1: its parent 1 was "deferred".*update 6 --status pending/),
    expect.stringMatching(/^2\.1: its parent 2 was "cancelled"/),
    expect.stringMatching(/^3\.1: its parent 3 was "done"/),
    expect.stringMatching(/^5: its children are all finished/),
  ]);
});

test("importing again says where the source now differs from the board", async () => {
  const first = [sub(1, "A"), sub(2, "B"), sub(3, "C", [1]), sub(4, "D")];
  const { bring, write } = source({ "tasks.json": { tasks: first } });
  await bring("tasks.json");
  expect((await bring("tasks.json")).warnings).toEqual([]);
  write({
    "tasks.json": { tasks: [sub(1, "Other"), sub(2, "B", [3]), first[2], sub(4, "D", [], "cancelled")] },
  });
  expect((await bring("tasks.json")).warnings).toEqual([
    expect.stringMatching(/^1: the source calls it "Other"/),
    expect.stringMatching(/^2: it waits for 3 in the source.*update 2 --add-blocked-by 3/),
    expect.stringMatching(/^4: the source has cancelled it/),
  ]);
});

test("a dependency written as the number 1.10 is not lost to subtask 1.1", async () => {
  const tasks = [{ ...sub(1, "P"), subtasks: [sub(1, "First"), sub(10, "Tenth")] }, sub(2, "Waits", ["N"])];
  const { bring, rows } = source({ "tasks.json": JSON.stringify({ tasks }).replace('"N"', "1.10") });
  expect((await bring("tasks.json")).warnings).toEqual([expect.stringContaining("may mean 1.10")]);
  expect(rows()[1]).toBe("2 Waits pending [3,4]");
});

test("each tag is a source of its own, and an unknown one lists the others", async () => {
  const { bring, rows } = source({
    "tasks.json": { a: { tasks: [sub(1, "Same")] }, b: { tasks: [sub(1, "Same")] } },
  });
  await expect(bring("tasks.json")).rejects.toThrow('no tag "master". Choose one with --tag: a, b.');
  for (const tag of ["a", "b"]) await bring("tasks.json", { tag });
  expect(rows()).toHaveLength(2);
});

test("of Beads' links only the blocking ones block, and only issues are tasks", async () => {
  const links = (id, targets) =>
    Object.entries(targets).map(([type, to]) => ({ issue_id: id, depends_on_id: to, type }));
  const lines = [
    { id: "app-2h3", title: "Epic", status: "open", priority: 0 },
    { _type: "memory", key: "note" },
    {
      _type: "issue",
      id: "app-2h3.1",
      title: "Part",
      dependencies: links("app-2h3.1", { "parent-child": "app-2h3", blocks: "app-x" }),
    },
    {
      id: "app-x",
      title: "First",
      status: "open",
      dependencies: links("app-x", { related: "app-2h3", "discovered-from": "app-2h3.1" }),
    },
    { id: "app-y", title: "Old", status: "closed" },
  ];
  const { bring, rows } = source({
    "issues.jsonl": `\ufeff${lines.map((line) => JSON.stringify(line)).join("\r\n")}\r\n`,
  });
  const { warnings } = await bring("issues.jsonl");
  expect(rows()).toEqual([
    "1 Epic pending [2]",
    "2 Part pending [3] in 1",
    "3 First pending []",
    "4 Old completed []",
  ]);
  expect(warnings).toHaveLength(3);
});

test("a checklist's nested items become children, whatever its encoding", async () => {
  const text =
    "# Plan\r\n1. [ ] Move\r\n  - [x] 第一\r\n  - [ ] Two\r\n    Mind the cache.\r\n```\r\n- [ ] Sample\r\n```\r\n- [link](x)\r\n* [X] Two\r\n";
  const { bring, rows, board } = source({ "TODO.md": Buffer.from(`\ufeff${text}`, "utf16le") });
  await bring("TODO.md");
  await bring("TODO.md");
  expect(rows()).toEqual([
    "1 Move pending [3]",
    "2 第一 completed [] in 1",
    "3 Two pending [] in 1",
    "4 Two completed []",
  ]);
  expect(board.get(3).description).toBe('Mind the cache.\n\nThis is one part of "Move".');
});

test.each([
  [
    { "s/1.json": { id: 1, subject: "A" }, "s/2.json": { id: 2, subject: "B", blockedby: [1] } },
    /2\.json, line 4.*"blockedby".*"blockedBy"/,
  ],
  [
    { "s/1.json": { id: 1, subject: "A" }, "s/task_1.json": { id: "1", subject: "B" } },
    /1\.json has the id 1 too/,
  ],
  [
    {
      "s/5.json": { id: 5, subject: "A", blockedBy: [7] },
      "s/7.json": { id: 7, subject: "B", blockedBy: [5] },
    },
    /cycle: (5 → 7 → 5|7 → 5 → 7)/,
  ],
  [{ "s/tasks.json": { tasks: [sub(1, "A"), { id: 2 }] } }, /line 9.*no "title"/],
  [
    { "s/tasks.json": { tasks: [{ id: 1, title: "A", dependancies: [2] }] } },
    /line 6.*Did you mean "dependencies"/,
  ],
  [
    { "s/issues.jsonl": '{"id":"a","title":"A"}\n{"id":"b","title":"B","title":"C"}\n' },
    /line 2.*duplicate key/,
  ],
  [{ "s/issues.jsonl": [{ id: "a", title: "A" }] }, /line 1.*one record a line/],
  [{ "s/notes.txt": "Nothing" }, /holds no tasks/],
])("a doubtful source is refused by place and cause, and nothing is imported: %#", async (files, message) => {
  const { bring, dir } = source(files);
  await expect(bring("s")).rejects.toThrow(message);
  expect(existsSync(join(dir, ".tasks"))).toBe(false);
});
