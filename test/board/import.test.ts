import { expect, test } from "vitest";
import { repository } from "../support/project.ts";

test("an imported board runs, and a second import adds nothing", async () => {
  const project = repository();
  project.write({
    "../old/1.json": '{"id": "1", "title": "Old", "status": "done"}',
    "../old/2.json": '{"id": "2", "title": "New", "blockedBy": ["1", "9"], "run": "touch new"}',
  });
  const { stdout } = await project.muster("import", "../old");
  expect(stdout).toMatch(/#2: New \(was 2\)\nImported 2 tasks.*shell commands.*link to 9 was dropped/s);
  expect((await project.muster("run", "--branch", "work")).code).toBe(0);
  expect(project.git("diff", "--name-only", "main", "work")).toBe("new");
  expect((await project.muster("import", "../old")).stdout).toContain(
    "0 tasks from a folder of task files; 2 already",
  );
  expect((await project.muster("import", "missing.json")).code).toBe(2);
});
