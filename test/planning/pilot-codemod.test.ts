import { expect, test } from "vitest";
import { done, scripted, write } from "../support/lead-project.ts";

const files = {
  "src/a.js": "old()\n",
  "src/b.js": "old()\n",
  "src/c.js": "old ()\n",
  "src/d.js": "old()\nold(1)\n",
};
const tasks = [{ subject: "Rename", forEach: { files: "src/*.js", matching: "old" } }];
const codemod = `sed -i 's/old()/fresh()/' "$@"`;
const edits = (path, more = {}) => [[write(path, "fresh()\n"), done("Renamed", more)]];

test("a pilot's codemod waits for approval, and agents then get only the files that it leaves alone", async () => {
  const project = await scripted(
    { 2: edits("src/a.js", { codemod }), 4: edits("src/c.js"), 5: edits("src/d.js") },
    { files },
  );
  const args = project.planFile({ tasks }).filter((arg) => arg !== "--yes");
  await project.muster(...args);
  await project.muster("approve");
  const waiting = await project.muster("resume");

  expect(waiting.code).toBe(3);
  expect(waiting.stdout + waiting.stderr).toContain(`${codemod}   [by the pilot]`);
  expect(project.task(3)).toMatchObject({ status: "pending" });
  expect(project.task(3).run).toBeUndefined();

  const { code, stdout, stderr } = await project.muster("resume", "--yes", "--json");
  expect(code, stderr).toBe(0);
  expect(project.asked).toEqual({ 2: 1, 4: 1, 5: 1 });
  expect(project.heard[2]).toContain("You are the pilot");
  expect(project.heard[4]).toMatch(/How the pilot.*codemod changed nothing in src\/c.js/);
  expect(project.heard[5]).toContain("left a match of /old/ in src/d.js");
  expect(project.task(3).modelCommands).toEqual([codemod]);
  expect(project.git("grep", "-c", "fresh", JSON.parse(stdout).branch).split("\n")).toHaveLength(4);
});

test("a codemod that does not reproduce the pilot's change is not adopted", async () => {
  const wrong = `sed -i 's/old()/stale()/' "$@"`;
  const replies = { 2: edits("src/a.js", { codemod: wrong }), 3: edits("src/b.js") };
  const project = await scripted(replies, { files: { "src/a.js": "old()\n", "src/b.js": "old()\n" } });
  const { code, stdout } = await project.muster(...project.planFile({ tasks }));

  expect(code).toBe(0);
  expect(project.asked).toEqual({ 2: 1, 3: 1 });
  expect(JSON.parse(stdout).warnings.join()).toContain(
    "not adopted: its result differs from the pilot's in src/a.js",
  );
});
