import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

test("a failed run repeats its result until its failure is cancelled, and then faces its final checks", async () => {
  const project = repository();
  const tasks = [
    { subject: "Needed", run: "touch needed" },
    { subject: "Optional", run: "false" },
  ];
  const plan = planFile(project, { attempts: 1, accept: ["test -f needed"], tasks });
  const failed = await project.muster("run", "--plan", plan, "--yes", "--json");
  expect((await project.muster("resume", "--json")).json).toEqual({ ...failed.json, status: "failed" });
  await project.muster("cancel", 2);
  const { json } = await project.muster("resume", "--json");
  expect(json.status).toBe("completed");
  expect(json.warnings.join()).toContain("#2: It was cancelled");
});
