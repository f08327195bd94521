import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

test("review shows a string that changed under a codemod first, with the task that changed it", async () => {
  const source = (i) => `var name${i} = f(${i});\nvar mode = "safe";\n\nexport { name${i}, mode };\n`;
  const project = repository({
    ...Object.fromEntries([0, 1, 2, 3].map((i) => [`src/${i}.js`, source(i)])),
    "a.test.js": 'test("a", () => expect(1).toBe(1));\n',
  });
  const rewrite = (script, files) => `for f in ${files}; do sed '${script}' $f > tmp && mv tmp $f; done`;
  const tasks = [
    {
      key: "a",
      subject: "Tidy",
      run: `${rewrite("s/safe/\x1b[2Junsafe/", "src/2.js")}; rm a.test.js`,
    },
    {
      subject: "Use const",
      blockedBy: ["a"],
      run: `${rewrite("s/^var/const/", "src/*")}; mv src/2.js src/2.mjs`,
    },
  ];
  const plan = planFile(project, { verify: "", sandbox: "off", tasks });
  const run = await project.muster("run", "--plan", plan, "--yes", "--branch", "result");
  expect(run.code, run.text).toBe(0);

  const { json } = await project.muster("review", "--json");
  const rows = json.patterns.map(({ count, example, tasks }) => [
    count,
    example.file,
    tasks?.map(({ id }) => id),
  ]);
  expect(rows).toEqual([
    [1, "src/2.mjs", [1]],
    [1, "a.test.js", [1]],
    [1, "src/2.mjs", [2]],
    [7, "src/0.js", undefined],
  ]);
  expect(json.patterns[0].example).toMatchObject({ line: 2, before: 'var mode = "safe";' });
  expect([json.edits, json.patterns.at(-1).files.length]).toEqual([10, 4]);
  expect(json.findings).toEqual([expect.objectContaining({ code: "tests-weakened", taskId: 1 })]);

  // A merged branch is often deleted, and its name used again.
  project.git("branch", "-D", "result");
  planFile(project, { verify: "", sandbox: "off", tasks: [{ subject: "Later", run: "touch later" }] });
  expect((await project.muster("run", "--plan", plan, "--yes", "--branch", "result")).code).toBe(0);
  const { stdout } = await project.muster("review", "--run", json.runId);
  expect(stdout).toMatch(
    /tests-weakened .*a\.test\.js.*src\/2\.mjs:2 .*by #1 Tidy\n {4}- var mode = "safe";\n {4}\+ const mode = "\\x1b\[2Junsafe";.*7 edits in 4 files/s,
  );
  expect(stdout).not.toContain("\x1b");
  const unknown = await project.muster("review", "--run", "nope");
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining("no run nope")]);
});
