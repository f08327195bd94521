import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile, taskFile } from "../support/runs.ts";

test("batch: auto leaves undone only the files that fail the command, its check or verify", async () => {
  const names = ["a", "b", "crash", "d", "e", "missed", "g", "red"];
  const project = repository(Object.fromEntries(names.map((name) => [`src/${name}.js`, `old ${name}\n`])));
  const plan = planFile(project, {
    jobs: 1,
    attempts: 1,
    verify: "! grep -l 'new red' src/*",
    tasks: [
      {
        subject: "Rename",
        forEach: { files: "src/*", batch: "auto" },
        run: `! grep -q crash "$@" && sed -i '/missed/!s/old/new/' "$@"`,
        accept: ['! grep -l old "$@"'],
      },
    ],
  });
  const { code, stdout } = await project.muster("run", "--plan", plan, "--yes", "--json");

  expect(code).toBe(1);
  const left = ["src/crash.js", "src/missed.js", "src/red.js"];
  const { branch } = JSON.parse(stdout);
  expect(project.git("grep", "-l", "old", branch).replaceAll(`${branch}:`, "").split("\n")).toEqual(left);
  const count = readdirSync(join(project.dir, ".tasks")).filter((name) =>
    /^task_\d+\.json$/.test(name),
  ).length;
  const tasks = Array.from({ length: count }, (_, i) => taskFile(project, i + 1));
  expect(tasks.flatMap(({ status, files }) => (status === "failed" ? files : [])).sort()).toEqual(left);
  expect(tasks.flatMap(({ files }) => files)).toHaveLength(names.length);
});
