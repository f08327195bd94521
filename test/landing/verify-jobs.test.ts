import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { awaitFile, eventsOf, planFile, taskFile } from "../support/runs.ts";

const run = (project, plan, ...flags) =>
  project.muster("run", "--plan", planFile(project, plan), "--branch", "result", "--yes", ...flags);
const checksOf = async (project) =>
  (await eventsOf(project)).flatMap(({ event, tasks, behind }) =>
    event === "queue.verifying" ? { tasks, behind } : [],
  );

test("a change is verified beside the one ahead, and is held to the test that this one fixes", async () => {
  const project = repository({ "a.txt": "" });
  const [first, second] = ["first", "second"].map((name) => join(project.root, name));
  // The first check ends only after the second has written its report.
  const verify = `
    test -e fixed && test ! -e broken || failure='<failure/>'
    echo "<testsuite><testcase name='ok'/><testcase name='old'>$failure</testcase></testsuite>" > report.xml
    if test -e broken; then echo $MUSTER_SLOT >> ${second}
    elif test -e fixed; then echo $MUSTER_SLOT > ${first}; ${awaitFile(second)}; fi
    test -z "$failure"`;
  const tasks = [
    { subject: "Fix", run: "touch fixed" },
    { subject: "Break", run: `${awaitFile(first)}; touch broken` },
  ];
  const plan = { verify, junit: ["report.xml"], attempts: 1, sandbox: "off", tasks };
  const result = await run(project, plan, "--verify-jobs", "2");
  expect(result.code, result.text).toBe(1);
  expect(project.git("diff", "--name-only", "main", "result")).toBe("fixed");
  expect(taskFile(project, 2).failure).toMatch(/1 test newly failed \(old\)/);
  expect(await checksOf(project)).toEqual([{ tasks: [1] }, { tasks: [2], behind: [1] }, { tasks: [2] }]);
  const slotOf = (path) => readFileSync(path, "utf8").split("\n")[0];
  expect(slotOf(first)).not.toBe(slotOf(second));
});

test("a serial verify gets one job", async () => {
  const project = repository();
  const begun = join(project.root, "begun");
  const events = join(project.dir, ".tasks", "events.jsonl");
  const allDone = `test $(grep -c '"task.output"' ${events}) = 3`;
  const verify = `true suite; test -e a || exit 0; touch ${begun}; until ${allDone}; do sleep 0.1; done`;
  const tasks = ["a", "b", "c"].map((name) => ({
    subject: name,
    run: `${name === "a" ? "true" : awaitFile(begun)}; touch ${name}`,
  }));
  const result = await run(project, { verify, serial: ["true suite"], verifyJobs: 3, sandbox: "off", tasks });
  expect(result.code, result.text).toBe(0);
  expect((await checksOf(project)).filter(({ behind }) => behind)).toEqual([]);
});
