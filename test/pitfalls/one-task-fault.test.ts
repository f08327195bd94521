import { expect, test } from "vitest";
import { stage } from "../crash/stage.ts";

test("work that git cannot store fails its own task, and stops no later command", async () => {
  const p = stage({ ".gitattributes": "*.ps1 text working-tree-encoding=UTF-16\n" });
  const tasks = [
    { subject: "Bad", run: "echo hello > x.ps1" },
    { subject: "Good", run: "touch good" },
  ];
  expect((await p.start(p.plan(tasks, { attempts: 2, jobs: 1 })).done).json.status).toBe("failed");
  expect([p.task(1).status, p.task(1).failure]).toEqual(["failed", expect.stringContaining("x.ps1")]);
  expect([p.events("task.attempt_failed").length, p.landed()]).toEqual([2, ["good"]]);
  for (const command of ["doctor", "clean"]) expect((await p.muster(command)).code).toBe(0);
  const next = p.plan([{ subject: "Next", run: "touch next" }], { branch: "next" });
  expect((await p.start(next).done).json.status).toBe("completed");
});

test("a submitted commit from another history is handed back, and the run goes on", async () => {
  const p = stage({ "muster.config.json": '{"branch":"result"}' });
  await p.muster("add", "By hand");
  await p.muster("add", "Other", "--run", "touch other");
  const { token } = (await p.muster("claim", 1, "--owner", "me", "--json")).json;
  const stranger = p.git("commit-tree", "-m", "Unrelated", "HEAD^{tree}");
  const report = ["--token", token, "--status", "completed", "--summary", "Done", "--commit", stranger];
  expect((await p.muster("output", 1, ...report)).stderr).toMatch(/shares no history.*still hold the claim/);
  await p.muster("cancel", 1, "--json");
  expect([(await p.muster("resume")).code, p.landed()]).toEqual([0, ["other"]]);
});
