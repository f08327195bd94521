import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

test("an earlier run stays as it ended when a later one takes its task, and can only be read and split", async () => {
  const project = repository({ "api/x": "", ".gitignore": ".tasks\n" });
  expect((await project.muster("runs", "--json")).json).toEqual([]);
  const tasks = [
    { subject: "Land", run: "touch api/new" },
    { subject: "Fail", run: "echo Broken; false" },
  ];
  const checkpoint = join(project.root, "run.tar");
  const flags = ["--checkpoint", checkpoint, "--json"];
  const plan = planFile(project, { goal: "First", attempts: 2, tasks });
  const { runId, branch, reportPath } = (await project.muster("run", "--plan", plan, "--yes", ...flags)).json;
  rmSync(checkpoint);
  const again = planFile(project, { goal: "Second", tasks: [{ subject: "Other", run: "touch b" }] });
  const later = (await project.muster("run", "--plan", again, ...flags)).json;
  await project.muster("retry", "2");
  expect(taskFile(project, 2)).toMatchObject({ runId: later.runId, status: "pending" });

  const [report, status, sync, runs] = await Promise.all([
    project.muster("report", "--run", runId),
    project.muster("status", "--run", runId),
    project.muster("sync", "main", "--run", runId),
    project.muster("runs", "--json"),
  ]);
  expect(report.stdout).toBe(readFileSync(reportPath, "utf8"));
  expect(status.stdout).toMatch(/1 of 2 tasks completed, 1 failed[\s\S]*earlier run[\s\S]*--draft/);
  expect(status.stdout).not.toContain("muster resume");
  expect([sync.code, sync.stderr]).toEqual([1, expect.stringContaining("git rebase --onto main")]);
  expect(runs.json).toMatchObject([
    { runId: later.runId, latest: true, goal: "Second" },
    { runId, latest: false, status: "failed", branch, tasks: 2, completed: 1 },
  ]);
  const saved = readFileSync(checkpoint);
  expect(
    (await project.muster("split", "--by", "api", "--run", runId, "--json")).json.branches,
  ).toMatchObject([{ tasks: [1] }]);
  expect(readFileSync(checkpoint).equals(saved)).toBe(true);

  const ui = project.start(["ui", "--run", runId]);
  const url = new URL(await until(() => /http\S+/.exec(ui.seen.stdout)?.[0]));
  const headers = {
    authorization: `Bearer ${url.hash.slice("#token=".length)}`,
    "content-type": "application/json",
    origin: url.origin,
  };
  const ask = (path, body?) =>
    fetch(`${url.origin}/api/${path}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
  expect(await (await ask("tasks/2")).json()).toMatchObject({ task: { status: "failed" }, actions: [] });
  const stream = (await ask("events")).body?.pipeThrough(new TextDecoderStream()).getReader();
  let first = "";
  while (!first.includes("\n\n")) first += (await stream?.read())?.value;
  await stream?.cancel();
  const { headline, cards, feed } = JSON.parse(first.slice("data: ".length));
  expect([headline.run.earlier, cards.map(({ state }) => state), feed.at(-1).event]).toEqual([
    true,
    ["completed", "failed"],
    "run.finished",
  ]);
  for (const path of ["tasks/2/cancel", "cancel", "approve"])
    expect((await ask(path, { runId: later.runId, fingerprint: "pilots" })).status, path).toBe(409);
  expect(taskFile(project, 2).status).toBe("pending");

  // A run of the first format has only its summary.
  rmSync(join(reportPath, "..", "ending.json"));
  project.write({ ".tasks/runs/20200101-000000-dead/run.json": "{" });
  const listed = await project.muster("runs");
  expect([listed.code, listed.stdout]).toEqual([
    0,
    expect.stringMatching(/1 of 2 tasks.*\n.*dead +unreadable .*damaged/),
  ]);
  expect((await project.muster("status", "--run", "../x")).stderr).toContain("muster runs");
});
