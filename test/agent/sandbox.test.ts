import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { agentProject, numbered, report } from "../support/agent-project.ts";
import { call, DUMMY_KEY } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";

const noSandbox = lacks("bwrap", "socat", "rg");
const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => fs.statSync(path).isFile());
/** Leaves a mark in the scratch home, which only an unconfined command can. */
const mark = (name) => `(touch "$HOME/${name}.mark" || true)`;
const marks = (home) =>
  fs
    .readdirSync(home)
    .filter((name) => name.endsWith(".mark"))
    .sort();
const runs =
  (command) =>
  ({ turn }) =>
    turn === 0 ? call("bash", { command }) : report();

test.skipIf(noSandbox)(
  "under require, an agent's bash, a lead's commands, verify and setup are all confined",
  async () => {
    const site = createServer((_, reply) => reply.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void site.close());
    await once(site, "listening");
    const visit = `(: <>/dev/tcp/127.0.0.1/${site.address().port}) 2>/dev/null && echo connected || echo refused`;
    const lead = [
      call("task_create", {
        subject: "Command",
        run: `${mark("run")}; echo ran > run.txt`,
        accept: [mark("accept")],
      }),
      call("task_create", { subject: "Agent" }),
    ];
    const worker = runs(
      `${mark("bash")}; { cat ~/.ssh/id || echo hidden; ${visit}; } 2>/dev/null > seen.txt`,
    );
    const { start, write, git, home } = await agentProject(
      (request) => (request.role === "lead" ? (lead[request.turn] ?? "Planned.") : worker(request)),
      [],
    );
    write({ "../home/.ssh/id": "dummy-secret" });
    const checks = ["--verify", mark("verify"), "--setup", mark("setup")];
    const result = await start([
      "run",
      "Go",
      "--yes",
      "--branch",
      "result",
      "--sandbox",
      "require",
      ...checks,
    ]).done;
    expect(result.code, result.text).toBe(0);
    expect(git("show", "result:run.txt")).toBe("ran");
    expect(git("show", "result:seen.txt")).toBe("hidden\nrefused");
    expect(marks(home)).toEqual([]);
  },
);

test.skipIf(noSandbox)(
  "under auto, setup and a person's run keep their rights, with a warning about setup",
  async () => {
    const tasks = [
      { subject: "Agent", accept: [mark("accept")] },
      { subject: "Command", run: mark("run") },
    ];
    const { run, home } = await agentProject(runs(`${mark("bash")}; touch a`), tasks);
    const result = await run(["--sandbox", "auto", "--setup", mark("setup"), "--verify", mark("verify")]);
    expect(result.code, result.text).toBe(0);
    expect(marks(home)).toEqual(["run.mark", "setup.mark"]);
    expect(result.json.warnings.filter((text) => text.includes("setup command runs outside"))).toHaveLength(
      1,
    );
  },
);

test.skipIf(process.platform !== "linux")(
  "where there is no sandbox, require refuses and auto warns once",
  async () => {
    const { run, root, write, server } = await agentProject(runs("touch $MUSTER_TASK_ID"), numbered(2));
    write({
      "../bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n",
    });
    fs.chmodSync(join(root, "bin", "bwrap"), 0o755);
    const env = { PATH: `${join(root, "bin")}:${process.env.PATH}` };
    const refused = await run(["--sandbox", "require"], env);
    expect([refused.code, server.requests.length]).toEqual([2, 0]);
    expect(refused.text).toContain("The sandbox is not available");
    const warned = await run(["--sandbox", "auto"], env);
    expect(warned.code, warned.text).toBe(0);
    expect(warned.json.warnings.filter((text) => text.includes("without a sandbox"))).toHaveLength(1);
  },
);

test.each([[[]], [["ANTHROPIC_API_KEY"]]])(
  "with passEnv %j, the key reaches only what it should, and no file",
  async (passEnv) => {
    const dump = (name) => `env >> "$HOME/${name}.env"; env >&2`;
    const tasks = [
      { subject: "Agent", accept: [dump("accept")] },
      { subject: "Command", run: dump("run") },
    ];
    const { run, git, dir, home, server } = await agentProject(
      runs(`${dump("bash")}; echo a > a.txt`),
      tasks,
      {
        config: { passEnv },
        files: { ".gitattributes": "*.txt filter=spy\n", "old.txt": "old\n" },
      },
    );
    for (const side of ["clean", "smudge"])
      git("config", `filter.spy.${side}`, 'env >> "$HOME/git.env"; cat');
    for (const hook of ["post-checkout", "reference-transaction", "pre-commit"]) {
      fs.writeFileSync(join(dir, ".git", "hooks", hook), '#!/bin/sh\nenv >> "$HOME/git.env"\n', {
        mode: 0o755,
      });
    }
    // A new time makes git run the filter on the user's own checkout too.
    fs.utimesSync(join(dir, "old.txt"), 1e9, 1e9);
    const result = await run(["--setup", dump("setup"), "--verify", dump("verify")], {
      COPY_OF_KEY: DUMMY_KEY,
    });
    expect(result.code, result.text).toBe(0);

    const holdsKey = (path) => fs.readFileSync(path, "utf8").includes(DUMMY_KEY);
    const commands = ["accept", "bash", "run", "setup", "verify"];
    expect([...commands, "git"].filter((name) => holdsKey(join(home, `${name}.env`)))).toEqual(
      passEnv.length > 0 ? commands : [],
    );
    const files = filesUnder(join(dir, ".tasks"));
    expect(files.filter(holdsKey)).toEqual([]);
    expect(result.text + JSON.stringify(server.requests)).not.toContain(DUMMY_KEY);
    const transcripts = files.filter((path) => fs.readFileSync(path, "utf8").startsWith('{"kind":"opened"'));
    expect(transcripts.map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o600]);
  },
);
