import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

test("a run is cut into verified branches, stacked where a task or a test needs another's work", async () => {
  const project = repository({ "api/x": "", "web/x": "", "docs/x": "", "cli/x": "" });
  const tasks = [
    { key: "lib", subject: "Add the library", run: "touch lib" },
    { key: "api", subject: "Move the api", blockedBy: ["lib"], run: "touch api/new" },
    { key: "web", subject: "Move the web", blockedBy: ["lib"], run: "touch web/new" },
    { key: "docs", subject: "Write docs", priority: 4, run: "touch docs/new" },
    { key: "cli", subject: "Move the cli", blockedBy: ["lib"], run: "touch cli/new", priority: 4 },
  ];
  // The graph does not know that the cli needs the api.
  const plan = planFile(project, { verify: "! test -e cli/new || test -e api/new", tasks });
  const run = await project.muster("run", "--plan", plan, "--yes", "--branch", "result", "--jobs", 1);
  expect(run.code, run.text).toBe(0);
  const tip = project.git("rev-parse", "result");
  expect((await project.muster("split", "--by", "nothing/**")).code).toBe(2);

  const { json } = await project.muster("split", "--by", "api/**", "web/**", "--by", "docs", "cli", "--json");
  const byName = Object.fromEntries(json.branches.map((made) => [made.branch.replace("result-", ""), made]));
  const filesOf = (name) => project.git("diff", "--name-only", project.base, `result-${name}`).split("\n");
  expect(Object.keys(byName).sort()).toEqual(["api", "cli", "docs", "shared", "web"]);
  expect([byName.shared.onto, filesOf("shared")]).toEqual([null, ["lib"]]);
  expect(filesOf("cli")).toContain("api/new");
  expect(json.warnings).toEqual([expect.stringContaining("cli was stacked")]);
  for (const { branch, onto, tasks: ids, verified, reportPath, commit } of json.branches) {
    expect([verified, ids.length]).toEqual([true, 1]);
    expect(project.git("rev-parse", `${branch}^`)).toBe(project.git("rev-parse", onto ?? project.base));
    const report = readFileSync(reportPath, "utf8");
    expect(tasks.filter(({ subject }) => report.includes(subject))).toEqual([tasks[ids[0] - 1]]);
    expect(report).toContain(commit.slice(0, 10));
  }
  expect(project.git("rev-parse", "result")).toBe(tip);
  expect((await project.muster("split", "--by", "api/**")).stderr).toContain("git branch -D");

  project.git("branch", "-D", ...json.branches.map(({ branch }) => branch));
  const apart = (await project.muster("split", "--by", "{api,cli}/**", "web", "docs", "--json")).json;
  expect(Object.fromEntries(apart.branches.map(({ branch, onto }) => [branch, onto]))).toEqual({
    "result-shared": null,
    "result-docs": null,
    "result-api-cli": "result-shared",
    "result-web": "result-shared",
  });
});

test("a part that fails alone is joined with its neighbour, authors stay, and a failed run is called so", async () => {
  const project = repository({ "api/x": "", "web/x": "", ".gitignore": ".tasks\n" });
  const tasks = [
    { key: "first", subject: "Begin the api", priority: 0, run: "touch api/first" },
    { key: "web", subject: "Move the web", run: "touch web/new" },
    { key: "api", subject: "Move the api", priority: 4, run: "touch api/new" },
    { key: "bad", subject: "Fail", run: "false" },
  ];
  const plan = planFile(project, { verify: "! test -e api/new || test -e web/new", attempts: 1, tasks });
  await project.muster("run", "--plan", plan, "--yes", "--branch", "result", "--jobs", 1);
  project.git("switch", "-q", "result");
  project.commit({ "docs/x": "" });

  const { json } = await project.muster("split", "--by", "api", "web", "docs", "--json");
  expect(json.branches).toMatchObject([
    { branch: "result-api+web", onto: null, tasks: [1, 2, 3], verified: true },
    { branch: "result-docs", onto: null, tasks: [], verified: true },
  ]);
  expect(json.warnings).toEqual([
    expect.stringContaining("The run ended as failed"),
    expect.stringContaining("api was joined with web"),
  ]);
  expect(readFileSync(json.branches[0].reportPath, "utf8")).toContain("which left work undone");
  expect(project.git("log", "-1", "--format=%an", "result-docs")).toBe("Test");
});
