import { execFile } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { projectRoot } from "../support/scratch.ts";

const exec = promisify(execFile);
const lesson = fs.readFileSync(join(projectRoot, "packages/engine/src/prompts/ast-grep.md"), "utf8");
const examples = lesson.match(/^ {4}ast-grep .*/gm) ?? [];

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "a sandboxed agent is taught ast-grep, rewrites with the examples, and undoes an edit with git",
  async () => {
    const commands = [
      ["set -- src/a.js src/b.ts", ...examples, 'ls "$(dirname "$(command -v ast-grep)")"'].join("\n"),
      "git restore src/b.ts && git reset --hard",
    ];
    const check = `ast-grep run -p 'newName($$$A)' src/a.js`;
    const project = await agentProject(
      ({ turn }) => (commands[turn] ? call("bash", { command: commands[turn] }) : report()),
      [{ subject: "Rename", accept: [check] }],
      {
        config: { sandbox: "require", setup: "ast-grep --version", verify: "ast-grep --version" },
        files: { "src/a.js": "oldName(1, 2); // oldName()\n", "src/b.ts": "oldName();\n" },
      },
    );
    expect(await project.run()).toMatchObject({ code: 0 });
    expect(project.git("show", "result:src/a.js")).toBe("newName(1, 2); // oldName()");
    expect(project.git("diff", "--name-only", "HEAD", "result")).toBe("src/a.js");
    const heard = JSON.stringify(project.server.requests.at(-1));
    expect(heard).toContain("It exits 1 when nothing matches");
    expect(heard).toContain("src/b.ts:1:oldName();");
    expect(heard).toContain('Applied 2 changes\\nast-grep"');
    expect(heard).toContain("Undo edits with `git restore <path>`");
  },
);

test("a user's own ast-grep comes first", async () => {
  const project = await agentProject(report, [{ subject: "Ask", run: "ast-grep > who.txt" }]);
  project.write({ "../bin/ast-grep": "#!/bin/sh\necho mine\n" });
  fs.chmodSync(join(project.root, "bin/ast-grep"), 0o755);
  await project.run([], { PATH: `${project.env.PATH}:${join(project.root, "bin")}` });
  expect(project.git("show", "result:who.txt")).toBe("mine");
});

test("without ast-grep no agent is taught it, and doctor and a failed command name the remedy", async () => {
  const project = await agentProject(
    () => report("Nothing to do.", { noChanges: true }),
    [{ subject: "Rename", accept: ["ast-grep --version"] }],
    {
      config: { attempts: 1 },
    },
  );
  const bundle = join(project.root, "bare/apps/cli/dist");
  project.write({ "../bare/package.json": fs.readFileSync(join(projectRoot, "package.json")) });
  fs.cpSync(join(projectRoot, "apps/cli/dist"), bundle, { recursive: true });
  const muster = (...args: string[]) =>
    exec(process.execPath, [join(bundle, "muster.js"), ...args, "--json"], {
      cwd: project.dir,
      env: { ...project.env, ...project.server.env },
    }).catch((failure) => failure);
  const [run, doctor] = [await muster(...project.runArgs), await muster("doctor")];
  expect(run.stderr).toMatch(/ast-grep is not installed on this machine\. Install Muster again/);
  expect(JSON.stringify(project.server.requests[0])).not.toContain("ast-grep run");
  expect(JSON.parse(doctor.stdout).findings).toContainEqual(
    expect.objectContaining({ check: "ast-grep", level: "note", remedy: expect.stringMatching(/optional/) }),
  );
});
