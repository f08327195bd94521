import { execFileSync } from "node:child_process";
import { cpSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/project.ts";
import { eventsOf, planFile, taskFile } from "../support/runs.ts";
import { projectRoot } from "../support/scratch.ts";

const SUITE = "mocha --reporter=dot test/*-test.js";

/** The hash.js package as published, with its dependencies as ignored files. */
function hashJs() {
  const project = folder();
  const source = realpathSync(join(projectRoot, "node_modules", "hash.js"));
  cpSync(source, project.dir, { recursive: true });
  for (const name of ["inherits", "minimalistic-assert"])
    cpSync(realpathSync(join(source, "..", name)), join(project.dir, "node_modules", name), {
      recursive: true,
    });
  project.init({ ".gitignore": "node_modules\n" });
  return project;
}

test("hash.js is refactored in parallel, and its own tests keep a wrong change out", async () => {
  const project = hashJs();
  const env = { ...project.env, PATH: `${join(projectRoot, "node_modules", ".bin")}:${project.env.PATH}` };
  const plan = planFile(project, {
    verify: SUITE,
    branch: "modern",
    attempts: 1,
    tasks: [
      {
        subject: "Use let and const",
        forEach: { files: "lib/**/*.js", matching: "\\bvar ", batch: 3 },
        run: 'for file; do lebab --replace "$file" -t let,obj-shorthand || exit; done',
        accept: ["grep -q 'const ' \"$@\""],
      },
      {
        subject: "Simplify the unsigned shifts",
        files: ["lib/hash/utils.js"],
        run: "sed 's/>>>/>>/g' lib/hash/utils.js > new && mv new lib/hash/utils.js",
        accept: ["node --check lib/hash/utils.js"],
      },
    ],
  });
  const run = await project.start(["run", "--plan", plan, "--yes", "--jobs", 4], { env }).done;

  expect(run.code, run.text).toBe(1);
  expect(taskFile(project, 1).status).toBe("completed");
  expect(taskFile(project, 2).failure).toMatch(/on the merged tree, verify `mocha/);
  const work = (await eventsOf(project)).filter(({ event }) => /^task\.(claimed|output)$/.test(event));
  expect(work.map(({ event }) => event).join()).toContain("task.claimed,task.claimed,task.claimed");

  project.git("merge", "--ff-only", "modern");
  expect(project.git("diff", "--name-only", "HEAD@{1}").split("\n")).toHaveLength(11);
  expect(project.git("show", "HEAD:lib/hash/utils.js")).toMatch(/const .*>>>/s);
  const output = execFileSync("sh", ["-c", SUITE], { cwd: project.dir, env, encoding: "utf8" });
  expect(output).toMatch(/\b[1-9]\d* passing/);
});
