import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/project.ts";
import { Board } from "../operations/board.ts";
import { importTasks } from "./import-tasks.ts";

function source(files) {
  const { dir, write } = folder();
  write(files);
  const board = new Board(join(dir, ".tasks"));
  const keyOf = (id) => board.get(id).imported.id;
  /** Each task by its id in the source: its status and what it waits for. */
  const rows = () =>
    [...board.read().tasks.values()].map(({ id, status, blockedBy }) =>
      [keyOf(id), status, ...blockedBy.map(keyOf).sort()].join(" "),
    );
  return { board, write, rows, bring: (path) => importTasks(board, join(dir, path)) };
}

const specKit = `# Tasks: Albums

## Phase 1: Setup
- [ ] T001 Create the schema
- [X] T002 Add the linter
- [ ] T003 [P] Seed data

## Phase 2: User Story 1
### Tests
- [ ] T004 [P] [US1] Test the list
- [ ] **T005** [P] [US1] Test the search
  - [ ] With accents
### Implementation
- [ ] T006 [P] [US1] Album model
- [ ] T007 [P] [US1] Query (depends on T001, T006)
- [ ] T008 Page
- [ ] T009 Helper

## Dependencies
- T009 blocks T008
- T004 can run in parallel, before T003

## Notes
- [P] tasks = different files
- [ ] All stories have tests
`;

test("Spec Kit's tasks keep their order, their [P] groups and what they say they depend on", async () => {
  const { bring, rows, board } = source({ "specs/001-albums/tasks.md": specKit });
  const { format, warnings } = await bring("specs/001-albums");
  expect(format).toBe("spec-kit");
  expect(rows()).toEqual([
    "T001 pending",
    "T002 completed",
    "T003 pending T001",
    "T004 pending T003",
    "T005 pending T003",
    "T006 pending T004 T005",
    "T007 pending T001 T004 T005 T006",
    "T008 pending T009",
    "T009 pending T006 T007",
  ]);
  expect(board.get(5).subject).toBe("[US1] Test the search");
  expect(board.get(5).description).toMatch(/With accents.*User Story 1 > Tests.*001-albums\/tasks\.md/s);
  expect(warnings).toEqual(["Left out: 2 items with no task id, the first on line 24."]);
});

test("two features with the same first task stay apart, and neither is imported twice", async () => {
  const text = "- [ ] T001 Set up\n- [ ] T002 Test\n- [ ] T003 Both (after T001-T002)\n";
  const { bring, rows } = source({ "a/tasks.md": text, "b/tasks.md": `\`\`\`\`markdown\n${text}\`\`\`\`\n` });
  for (const path of ["a", "b", "a"]) await bring(path);
  const feature = ["T001 pending", "T002 pending T001", "T003 pending T001 T002"];
  expect(rows()).toEqual([...feature, ...feature]);
});

test("a file that was imported as a plain checklist is not imported again as Spec Kit's", async () => {
  const imported = { format: "markdown", source: "tasks.md", id: "T001 Set up" };
  const { bring } = source({
    "tasks.md": "- [ ] T001 Set up\n- [ ] T002 Test\n",
    ".tasks/task_1.json": JSON.stringify({ id: 1, subject: "T001 Set up", imported }),
  });
  expect((await bring("tasks.md")).tasks.map(({ created }) => created)).toEqual([false, true]);
});

const kiro = `# Implementation Plan

- [-] 1. Set up
  - _Requirements: 1.1_

- [ ] 2. Models
- [x] 2.1 Album
- [ ] 2.2 Photo
  - Validate the size
- [ ]* 2.3 Property tests

- [ ] 3. Pages
  - [ ] 3.1 List
  - [ ]\\* 3.2 Page tests
- [ ] 4. Checkpoint
`;

test("Kiro's tasks go in order, [-] is under way, and an optional task holds nothing back", async () => {
  const { bring, rows, board } = source({ "tasks.md": kiro });
  const { format, warnings } = await bring("tasks.md");
  expect(format).toBe("kiro");
  expect(rows()).toEqual([
    "1 pending",
    "2 pending 2.2",
    "2.1 completed",
    "2.2 pending 1",
    "2.3 cancelled 2.2",
    "3 pending 3.1",
    "3.1 pending 2.2",
    "3.2 cancelled 3.1",
    "4 pending 3.1",
  ]);
  expect(board.get(1)).toMatchObject({
    subject: "Set up",
    description: expect.stringContaining("Requirements: 1.1"),
  });
  expect(warnings[0]).toContain("cancelled: 2.3, 3.2");
});

test("Kiro's waves take the place of the file's order", async () => {
  const waves = [["1", "3.1"], ["2.2"]].map((tasks, id) => ({ id, tasks }));
  const { bring, rows } = source({
    "tasks.md": `${kiro}\n\`\`\`json\n${JSON.stringify({ waves }, null, 2)}\n\`\`\`\n`,
  });
  await bring("tasks.md");
  expect(rows()).toEqual(expect.arrayContaining(["3.1 pending", "2.2 pending 1 3.1", "4 pending 2.2"]));
});

test("numbers and ticket ids alone do not make a checklist another tool's", async () => {
  const { bring, rows } = source({ "TODO.md": "- [ ] 1. Pack\n- [-] 2. Go\n- [ ] T4711 crash\n" });
  expect((await bring("TODO.md")).format).toBe("markdown");
  expect(rows()).toEqual(["1. Pack pending", "2. Go cancelled", "T4711 crash pending"]);
});

const backlogTask = (id, status, more = "") =>
  `---\nid: ${id}\ntitle: 'Do: ${id}'\nstatus: ${status}\n${more}---\n\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 It works\n<!-- AC:END -->\n`;
const backlog = {
  "backlog/completed/task-1 - Old.md": backlogTask("task-1", "Done", "assignee: @ann\n"),
  "backlog/tasks/app-2 - Epic.md": backlogTask("APP-2", "To Do", "dependencies: [task-1]\npriority: high\n"),
  "backlog/tasks/app-2.1 - Part.md": backlogTask("APP-2.1", "In Progress", "parent_task_id: app-2\n"),
  "backlog/tasks/app-10 - Last.md": backlogTask(
    "APP-10",
    "To Do",
    "dependencies:\n  - task-02.01\n",
  ).replaceAll("\n", "\r\n"),
  "backlog/tasks/readme.md": "- [ ] No task\n",
  "backlog/archive/tasks/app-3 - Gone.md": backlogTask("APP-3", "To Do"),
};

test.each([".", "backlog"])("a Backlog.md folder, given as %s, has one task for each file", async (path) => {
  const { bring, rows, board } = source(backlog);
  await bring(path);
  expect(rows()).toEqual([
    "APP-2 pending APP-2.1",
    "APP-2.1 pending",
    "APP-10 pending APP-2.1",
    "task-1 completed",
  ]);
  expect(board.get(1)).toMatchObject({
    subject: "Do: APP-2",
    priority: 1,
    unblockedBy: [4],
    description: "## Acceptance Criteria\n- [ ] #1 It works",
  });
  expect(board.get(4).owner).toBe("ann");
});

test("one Backlog.md file is one task, which gets its edges when its folder follows", async () => {
  const { bring, rows } = source(backlog);
  await bring("backlog/tasks/app-10 - Last.md");
  expect(rows()).toEqual(["APP-10 pending"]);
  await bring("backlog/tasks");
  expect(rows()).toEqual(["APP-10 pending APP-2.1", "APP-2 pending APP-2.1", "APP-2.1 pending"]);
});

const task = (id, status, dependencies, subtasks = []) => ({
  id,
  title: "A",
  status,
  dependencies,
  subtasks,
});

test.each([
  ["two finished subtasks", [task(1, "pending", [], [task(1, "done", [2]), task(2, "done", [1])])]],
  ["a finished and an open task", [task(1, "pending", [2]), task(2, "done", [1])]],
  [
    "what a finished parent hands down",
    [task(1, "done", [2], [task(1, "done", [])]), task(2, "pending", ["1.1"])],
  ],
])("a cycle through %s is imported with a warning", async (_, tasks) => {
  const { bring, board } = source({ "tasks.json": JSON.stringify({ tasks }) });
  const { warnings } = await bring("tasks.json");
  expect(warnings.filter((text) => /it is done and the link closes a cycle/.test(text))).toHaveLength(1);
  expect([...board.read().tasks.values()].filter(({ status }) => status === "pending")).toMatchObject([
    { blockedBy: [] },
  ]);
});
