import { expect, test } from "vitest";
import { folder, repository } from "../support/project.ts";
import { taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

/** Claims a task, and returns a way to report on it. */
async function claim(project, id) {
  const { token } = (await project.muster("claim", id, "--owner", "outsider", "--json")).json;
  return (status, ...more) =>
    project.muster("output", id, "--token", token, "--status", status, "--summary", "My word", ...more);
}

function commitAside(project, files) {
  project.git("checkout", "-q", "--detach", "main");
  project.write(files);
  project.git("add", ...Object.keys(files));
  project.git("commit", "-qm", "Work");
  const commit = project.git("rev-parse", "HEAD");
  project.git("checkout", "-q", "main");
  return commit;
}

const config = { "muster.config.json": JSON.stringify({ verify: "! grep -s bad a", branch: "work" }) };

test("a report without a commit needs its token and its checks, but no repository", async () => {
  const project = folder();
  await project.muster("add", "A", "--accept", "test -f a");
  const report = await claim(project, 1);
  const forged = await project.muster("output", 1, "--token", "x", "--status", "completed", "--summary", "s");
  expect(forged.code).toBe(1);
  expect((await report("completed")).stderr).toContain("test -f a");
  expect(taskFile(project, 1).status).toBe("in_progress");
  project.write({ a: "" });
  expect((await report("completed")).code).toBe(0);
  expect((await project.muster("output", 1, "--json")).json).toEqual({
    status: "completed",
    summary: "My word",
  });
  expect(taskFile(project, 1)).toMatchObject({ status: "completed", completedOutside: true });
});

test("with no live run, a commit is verified and landed by the reporting command, which starts nothing", async () => {
  const project = repository(config);
  await project.muster("add", "A");
  await project.muster("add", "B", "--blocked-by", 1, "--run", "cp a b");
  const report = await claim(project, 1);
  const bad = await report("completed", "--commit", commitAside(project, { a: "bad\n" }));
  expect([bad.code, bad.stderr]).toEqual([1, expect.stringContaining("You still hold the claim")]);
  expect(project.git("rev-parse", "work")).toBe(project.base);

  const good = await report("completed", "--commit", commitAside(project, { a: "good\n" }));
  expect(good.code, good.text).toBe(0);
  expect(good.stdout).toContain("on work");
  expect(taskFile(project, 1)).toMatchObject({ owner: "outsider", commit: project.git("rev-parse", "work") });
  expect(taskFile(project, 2)).toMatchObject({ status: "pending", blockedBy: [] });
  expect((await project.muster("resume")).code).toBe(0);
  expect(project.git("show", "work:b")).toBe("good");
});

test("work committed on the checked-out branch lands as the task's own commit", async () => {
  const project = repository(config);
  await project.muster("add", "A", "--accept", "test -f a");
  const report = await claim(project, 1);
  project.write({ a: "good\n" });
  project.git("add", "a");
  project.git("commit", "-qm", "Work");
  const result = await report("completed", "--commit", "HEAD");
  expect(result.code, result.text).toBe(0);
  expect(project.git("show", `${taskFile(project, 1).commit}:a`)).toBe("good");
});

test("a live run waits for outside claimers, lands a commit and follows a failure", async () => {
  const project = repository(config);
  await project.muster("add", "A");
  await project.muster("add", "B", "--blocked-by", 1, "--run", "cp a b");
  await project.muster("add", "C");
  const [first, third] = [await claim(project, 1), await claim(project, 3)];
  const run = project.start(["run"]);
  await until(() => run.seen.stdout.includes("run.waiting") || run.child.exitCode !== null);
  expect(run.child.exitCode, run.seen.stderr).toBe(null);
  const landed = await first("completed", "--commit", commitAside(project, { a: "good\n" }));
  expect(landed.code, landed.text).toBe(0);
  expect((await third("failed")).code).toBe(0);
  const { code, stdout } = await run.done;
  expect([code, stdout]).toEqual([1, expect.stringMatching(/Failed:\s+#3 C: My word/)]);
  expect(project.git("show", "work:b")).toBe("good");
});
