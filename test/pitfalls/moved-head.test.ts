import { expect, test } from "vitest";
import { stage } from "../crash/stage.ts";

test("a task that switches to an older branch fails, and no retry of it undoes what has landed", async () => {
  const p = stage();
  p.git("branch", "old");
  const tasks = [
    { key: "a", subject: "a", run: "echo a > a" },
    { subject: "b", blockedBy: ["a"], run: "git switch old && echo b > b" },
  ];
  const { json } = await p.start(p.plan(tasks, { verify: "true", attempts: 2 })).done;
  expect([json.status, p.landed()]).toEqual(["failed", ["a"]]);
  expect(p.task(2).failure).toMatch(/HEAD.*would undo.* a\./);
  const kept = p.git("for-each-ref", "--format=%(refname)", "refs/muster/*/task-2/*").split("\n");
  for (const ref of kept) expect(p.git("diff", "--name-status", "result", ref)).toBe("A\tb");

  await p.muster("update", 2, "--run", "echo b > b");
  await p.muster("retry", 2);
  expect([(await p.muster("resume")).code, p.landed()]).toEqual([0, ["a", "b"]]);
});
