import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { lacksOverlays, largePackages } from "../support/overlays.ts";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { projectRoot } from "../support/scratch.ts";

const cannotShare = lacks("bwrap", "socat", "rg") || (await lacksOverlays());
const files = { ".gitignore": "node_modules/\n" };
const WAY = 'if grep -q " $PWD .* - overlay " /proc/self/mountinfo; then echo overlay; else echo copy; fi';
const INTACT = "grep -q installed node_modules/dep/index.js";

test.skipIf(cannotShare)(
  "by default only sandboxed commands share packages, and an agent's file tools reach them all the same",
  async () => {
    const replies = [
      call("bash", { command: `(${WAY}) > agent.txt; echo added > node_modules/dep/new.js` }),
      call("edit_file", { path: "node_modules/dep/index.js", old_string: "installed", new_string: "edited" }),
      call("bash", { command: "cat node_modules/dep/*.js >> agent.txt" }),
    ];
    const project = await agentProject(
      ({ turn }) => replies[turn] ?? report(),
      [
        { subject: "Agent", accept: [INTACT] },
        { subject: "Command", run: `${INTACT} && (${WAY}) > command.txt` },
      ],
      {
        files,
        config: { sandbox: "auto" },
        plan: { attempts: 1, verify: `${INTACT} && (${WAY}) | grep overlay` },
      },
    );
    project.write(largePackages);
    expect((await project.run()).code).toBe(0);
    expect(project.git("show", "result:agent.txt", "result:command.txt")).toBe(
      "overlay\nedited\nadded\ncopy",
    );
  },
);

test.skipIf(cannotShare)(
  "with always a person's commands share too, a check that cannot rename a package gets a copy, and take gives real files",
  async () => {
    const rename = `node -e 'fs.renameSync("node_modules/dep", "node_modules/other")'`;
    const project = await agentProject(
      () => report(),
      [{ subject: "Command", run: `(${WAY}) > command.txt; rm -r node_modules`, accept: [rename] }],
      { files, config: { sharePackages: "always" }, plan: { attempts: 1, verify: "" } },
    );
    project.write(largePackages);
    expect((await project.run()).code).toBe(0);
    expect(project.git("show", "result:command.txt")).toBe("overlay");
    expect((await project.muster("doctor")).stdout).toMatch(/packages\W+shared by overlay\n/);
    await project.muster("add", "By hand");
    const { path } = JSON.parse((await project.muster("take", "2", "--json")).stdout);
    expect(readFileSync(join(path, "node_modules/dep/index.js"), "utf8")).toBe("installed\n");
  },
);

test.skipIf(cannotShare)("a library worker finds real files", async () => {
  const project = repository({ ...files, "muster.config.json": '{"sharePackages":"always"}' });
  project.write(largePackages);
  const program = `const { run } = await import(process.argv[1]);
    const worker = ({ cwd }) => {
      fs.copyFileSync(cwd + "/node_modules/dep/index.js", cwd + "/seen.txt");
      return { status: "completed", summary: "Copied." };
    };
    const plan = { goal: "Copy", sandbox: "off", attempts: 1, tasks: [{ subject: "Copy" }] };
    await run({ plan, worker, branch: "result", yes: true });`;
  const args = ["--input-type=module", "-e", program, join(projectRoot, "apps", "cli", "dist", "index.js")];
  execFileSync(process.execPath, args, { cwd: project.dir, env: project.env });
  expect(project.git("show", "result:seen.txt")).toBe("installed");
});
