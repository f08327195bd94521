import { expect, test } from "vitest";
import { done, scripted, update, write } from "../support/lead-project.ts";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

const manifest = (fields) => `echo '${JSON.stringify(fields)}' > package.json`;

test("what verify cannot see is named: old packages, old build output and ignored files", async () => {
  const project = repository({ ".gitignore": "dist\ngen\n", "package.json": '{"dependencies":{"v":"1"}}' });
  project.write({ "dist/index.js": "" });
  const plan = planFile(project, {
    verify: "test ! -f uses || node -e 'require(\"./gen/helper\")'",
    attempts: 2,
    tasks: [
      {
        key: "type",
        subject: "No dependency changes",
        run: manifest({ type: "commonjs", dependencies: { v: "1" } }),
      },
      { subject: "Drops one", blockedBy: ["type"], run: manifest({}) },
      { subject: "Only ignored", run: "mkdir gen; touch gen/table" },
      { subject: "Needs an ignored file", run: "mkdir gen; touch gen/helper.js uses" },
    ],
  });
  const { code, stdout } = await project.muster("run", "--plan", plan, "--yes");
  expect(code).toBe(1);
  const { warnings, pendingSteps } = (await project.muster("report", "--json")).json;
  expect(warnings).toEqual([
    expect.stringMatching(/copy of your dist folder/),
    expect.stringMatching(/^#2: It changed the dependencies in package\.json.*unverified.*--setup/),
    expect.stringMatching(/^#3: It created files that git ignores.*: gen\.$/),
  ]);
  expect(pendingSteps[0].reason).toMatch(/exited 1\. It created files that git ignores/);
  expect(stdout).toMatch(/\| Error: Cannot find module '\.\/gen\/helper'[\s\S]*Full log: \S+verify\S+\.log/);
});

test("a lockfile that setup brings up to date lands with the task that changed the manifest", async () => {
  const project = repository({ "package.json": "{}\n", "package-lock.json": "{}\n" });
  const tasks = [{ subject: "Add", run: manifest({ dependencies: { v: "1" } }) }];
  const plan = planFile(project, {
    branch: "work",
    verify: "true",
    setup: "cp package.json package-lock.json",
    tasks,
  });
  expect((await project.muster("run", "--plan", plan, "--yes", "--json")).json.warnings).toEqual([]);
  expect(project.git("show", "work:package-lock.json")).toBe('{"dependencies":{"v":"1"}}');
});

test("a run in which nothing changed says so", async () => {
  const project = repository();
  await project.muster("add", "Matches nothing", "--run", "true");
  expect((await project.muster("run")).stdout).toContain("Nothing landed");
});

test("a check cannot pass unnoticed on files that do not land", async () => {
  const [fakes, mine] = ["echo new > src.txt", "grep -q new src.txt"];
  const p = await scripted(
    {
      lead: [update(1, { status: "pending", accept: [fakes, mine] }), "Mended"],
      2: [[write("lib/gen.js"), write("b"), done()]],
    },
    {
      files: { "src.txt": "old\n", ".gitignore": "lib/\n" },
      config: { attempts: 1, leadRounds: 1, rehearse: false },
    },
  );
  const tasks = [
    { subject: "Does too little", run: "touch a", accept: [mine] },
    { subject: "Writes an ignored file", accept: ["test ! -e lib/gen.js", `${fakes}; touch litter`] },
  ];
  const { json } = await p.muster(...p.planFile({ verify: "true", tasks }));
  expect(p.task(1)).toMatchObject({ status: "failed", accept: [fakes, mine] });
  expect(json.warnings).toEqual([
    expect.stringMatching(/^#2: It wrote files that git ignores.*: lib\/gen\.js\.$/),
    expect.stringMatching(/^#2: Its checks changed src\.txt\. /),
  ]);
});

test("a blank command, which would pass for work or proof, is refused", async () => {
  const project = repository();
  expect((await project.muster("add", "Idle", "--run", " ")).stderr).toContain("must not be blank");
  await project.muster("add", "Real", "--run", "true");
  expect((await project.muster("update", 1, "--accept", " ")).code).toBe(2);
  expect((await project.muster("list", "--json")).json).toMatchObject([{ subject: "Real", accept: [] }]);
});
