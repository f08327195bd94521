import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { awaitFile, planFile, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

/** Stands in for an agent: it runs the command that the objection gives between << and >>. */
const agent = `eval "$(sed -n 's/.*<<\\(.*\\)>>.*/\\1/p' | head -1)"`;

test("an objection to a finished run's work lands on its branch, under the original's checks", async () => {
  const big = Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`big/${i}`, "old\n"]));
  const project = repository({ "src/[a] b": "old\n", "src/c": "old\n", ...big });
  const fanOut = { run: 'for f; do echo new > "$f"; done', accept: ['[ $# -gt 0 ] && ! grep -q old "$@"'] };
  const tasks = [
    { subject: "Small", description: "Say new.", forEach: { files: "src/*" }, atomic: true, ...fanOut },
    { subject: "Large", forEach: { files: "big/*", batch: 200 }, ...fanOut },
  ];
  const plan = planFile(project, { accept: ["true"], attempts: 1, tasks });
  await project.muster("run", "--plan", plan, "--yes", "--branch", "result", "--jobs", 1);
  const child = [3, 4, 5].find((id) => taskFile(project, id).files[0] === "src/[a] b");
  project.write({
    [`.tasks/task_${child}.json`]: JSON.stringify({
      ...taskFile(project, child),
      modelCommands: fanOut.accept,
    }),
  });

  const { json: one } = await project.muster(
    "redo",
    `${child}`,
    "Too terse: <<echo newer > 'src/[a] b'>>",
    "--json",
  );
  expect(one).toMatchObject({
    id: 6,
    status: "pending",
    files: ["src/\\[a\\] b"],
    modelCommands: one.accept,
  });
  expect([one.run, one.unblockedBy]).toEqual([undefined, [child]]);
  expect(one.description).toMatch(
    /Too terse[\s\S]*Say new\.[\s\S]*for f; do[\s\S]*git show \w{12}[\s\S]*-old\n\+new/,
  );
  expect(one.description).not.toContain("src/c");
  expect((await project.muster("redo", "6", "No")).stderr).toContain("is pending, so it has not landed");
  const { json: all } = await project.muster("redo", "2", "<<echo old > big/7>>", "--json");
  expect(all.files).toEqual(["big/*"]);

  const { json: failed } = await project.muster("resume", "--agent", agent, "--sandbox", "off", "--json");
  expect([failed.status, taskFile(project, 6).status]).toEqual(["failed", "completed"]);
  expect(taskFile(project, 7).failure).toContain("exited");
  await project.muster("update", "7", "--description", "<<git checkout HEAD big; echo newer > big/7>>");
  await project.muster("retry", "7");
  expect((await project.muster("resume")).code).toBe(0);
  expect(project.git("show", "result:src/[a] b", "result:big/7")).toBe("newer\nnewer");
  expect((await project.muster("report", "--json")).json).toMatchObject({
    gatedCommit: project.git("rev-parse", "result"),
    amendments: [{ request: expect.stringContaining("Too terse") }, {}],
  });
});

test("a live run takes a correction up, a sync's copy stands for its original, and a cancelled run passes it on", async () => {
  const project = repository({ a: "base\n", ".gitignore": ".tasks\n" });
  const go = join(project.root, "go");
  const tasks = [
    { subject: "Write a", run: "echo task >> a" },
    { subject: "Wait", run: awaitFile(go) },
  ];
  const run = project.start([
    "run",
    "--plan",
    planFile(project, { agent, tasks }),
    "--yes",
    "--branch",
    "result",
  ]);
  await until(() => run.seen.stdout.includes("landed") || run.seen.stderr.includes("landed"));
  expect((await project.muster("redo", "1", "<<touch b>>")).stdout).toContain("The live run follows it.");
  await until(() => taskFile(project, 3).commit);
  project.write({ "../go": "" });
  expect((await run.done).code).toBe(0);

  project.commit({ a: "base\nupstream\n" });
  await project.muster("sync", "main");
  expect((await project.muster("redo", "1", "No")).stderr).toContain("A sync made task #4 to do #1 again.");
  await project.muster("resume");
  const { json: second } = await project.muster("redo", "1", "No", "--json");
  expect(second.unblockedBy).toEqual([1, 4]);
  expect(second.description).toContain(" upstream\n+task");

  await project.muster("cancel");
  const refusal = await project.muster("redo", "1", "No");
  expect([refusal.code, refusal.stderr]).toEqual([
    1,
    expect.stringMatching(/was cancelled.*git switch result/),
  ]);
  project.git("switch", "-q", "result");
  expect((await project.muster("redo", "1", "No")).stdout).toContain("Start it with `muster run`.");
});
