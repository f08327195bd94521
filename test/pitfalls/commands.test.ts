import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { repository } from "../support/project.ts";
import { awaitFile, planFile } from "../support/runs.ts";
import { projectRoot, until } from "../support/scratch.ts";

const runArgs = (project, plan) => ["run", "--yes", "--plan", planFile(project, plan)];

test("a long check shows its time and last line, before the run has a record too, until it is killed", async () => {
  const project = repository({ "muster.config.json": '{"progressSeconds":0.1}' });
  const verify = `printf '\\033[31m55 failing\\033[0m %s\\n' "$(cat ${project.root}/key)"; ${awaitFile(join(project.root, "go"))}`;
  project.write({ "../key": "dummy-key-123" });
  const args = runArgs(project, {
    verify,
    tasks: [{ subject: "A", run: `echo busy; ${awaitFile("never")}` }],
  });
  const run = project.start(args, { env: { ANTHROPIC_API_KEY: "dummy-key-123" } });
  await until(() => /check.running +verify `printf.* has run for \d+ s/.test(run.seen.stdout));
  const checks = async () => (await project.muster("status", "--json")).json.runningChecks;
  await until(async () => (await checks())[0]?.lastLine === "55 failing [redacted]");
  expect((await project.muster("status")).stdout).toMatch(
    /^A run is starting.*\nverify .* has run for \d+ s: 55 failing \[redacted\]\n$/,
  );

  project.write({ "../go": "" });
  await until(() => /#1 the command `echo busy.* has run for/.test(run.seen.stdout));
  expect(await checks()).toMatchObject([{ label: expect.stringMatching(/^#1 the command/) }]);
  run.child.kill("SIGKILL");
  await run.done;
  expect(await checks()).toEqual([]);
  expect((await project.muster("logs")).stdout).not.toContain("check.running");
  await project.muster("cancel");
});

test("time in which Muster is stopped uses up no limit, whether its commands are stopped or not", async () => {
  const project = repository();
  const at = (name) => join(project.root, name);
  const wait = (name) => `echo $$ > ${at(name)}; ${awaitFile(at(`${name}.go`))}; touch ${name}`;
  const tasks = [
    { subject: "Ends meanwhile", run: wait("a") },
    { subject: "Stopped too", run: "touch c", accept: [wait("b")] },
  ];
  const limits = ["--task-timeout", 5, "--check-timeout", 5, "--attempts", 1];
  const run = project.start([...runArgs(project, { tasks }), ...limits]);
  const pidOf = (name) => fs.existsSync(at(name)) && Number(fs.readFileSync(at(name), "utf8"));
  await until(() => pidOf("a") && pidOf("b"));
  const stopped = [run.child.pid, -pidOf("b")];
  for (const pid of stopped) process.kill(pid, "SIGSTOP");
  project.write({ "../a.go": "", "../b.go": "" });
  await sleep(5100);
  for (const pid of stopped) process.kill(pid, "SIGCONT");
  const { code, text } = await run.done;
  expect(code, text).toBe(0);
});

test("a 200 kB command lands, and a coloured failure reads as plain text", async () => {
  const project = repository();
  const tasks = [
    { subject: "Long", run: `echo ${"x".repeat(200_000)} > long` },
    { subject: "Coloured", run: "sh colours" },
  ];
  project.commit({ colours: "printf '1%%\\r\\033[35mFAIL\\033[39m one\\n'; exit 1" });
  const { text } = await project.muster(...runArgs(project, { tasks }), "--branch", "out", "--attempts", 1);
  expect(project.git("show", "out:long")).toHaveLength(200_000);
  expect(text).toContain("| FAIL one\n");
});

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "a check that the sandbox refuses a write says so, with the remedy",
  async () => {
    const project = repository();
    const plan = {
      verify: 'mkdir -p "$TURBO_CACHE_DIR" && touch ~/outside',
      tasks: [{ subject: "For an agent" }],
    };
    const { text } = await project.muster(...runArgs(project, plan), "--agent", "true");
    expect(text).toMatch(/exited 1\. It ran in the sandbox, where it can write only .*`allowWrite`/);
    expect(text, "turbo's cache is in the worktree").toMatch(/^touch: .*outside/m);
  },
);

test.skipIf(lacks("ssh-keygen"))(
  "--sign signs what lands, syncs and splits; its absence or failure is said first",
  async () => {
    const project = repository();
    const key = (name, passphrase) => {
      const path = join(project.root, name);
      execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", path]);
      project.git("config", "user.signingKey", path);
      return fs.readFileSync(`${path}.pub`, "utf8");
    };
    project.git("config", "gpg.format", "ssh");
    project.git("config", "commit.gpgsign", "true");
    const tasks = ["a", "b"].map((name) => ({ subject: name, run: `mkdir ${name}; echo 1 > ${name}/f` }));
    const args = [...runArgs(project, { tasks }), "--branch", "out"];
    expect((await project.muster(...args, "--dry-run")).text).toContain("Pass --sign");

    key("locked", "passphrase");
    const refused = await project.muster(...args, "--sign");
    expect([refused.code, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/could not be signed.*unlock the key/s),
    ]);
    expect(project.git("branch", "--list", "out")).toBe("");

    project.write({ "../signers": `* ${key("open", "")}` });
    project.git("config", "gpg.ssh.allowedSignersFile", join(project.root, "signers"));
    const signatures = (...revs) => project.git("log", "--format=%G?", ...revs, "^main");
    expect((await project.muster(...args, "--sign")).text).not.toContain("Pass --sign");
    expect(signatures("out")).toBe("G\nG");
    const split = await project.muster("split", "--by", "a/**", "--by", "b/**", "--json");
    expect(split.code, split.text).toBe(0);
    expect(split.json.branches.map(({ commit }) => signatures(commit))).toEqual(["G", "G"]);
    project.commit({ later: "1" });
    expect((await project.muster("sync", "main")).code).toBe(0);
    expect([signatures("out"), project.git("show", "out:later")]).toEqual(["G\nG", "1"]);
  },
);

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "tsx, which listens on a socket, passes as a confined check",
  async () => {
    const project = repository({
      "check.ts": 'const where: string = process.env.HOME;\nrequire("fs").accessSync(where);\n',
    });
    const verify = `'${join(projectRoot, "node_modules/.bin/tsx")}' check.ts && ! touch ~/outside`;
    const args = runArgs(project, { verify, tasks: [{ subject: "For an agent" }] });
    const { code, text } = await project.muster(...args, "--agent", "touch made");
    expect(code, text).toBe(0);
  },
);

test.skipIf(lacks("python3"))(
  "an interpreter that verify names by its path imports the worktree's code",
  async () => {
    const project = repository({ "src/app.py": "" });
    const venv = join(project.root, "venv");
    execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
    project.write({
      [`../venv/lib/${fs.readdirSync(join(venv, "lib"))[0]}/site-packages/app.pth`]: `${project.dir}/src\n`,
    });
    const plan = {
      verify: `${venv}/bin/python -Bc 'import app'`,
      attempts: 1,
      tasks: [{ subject: "Break", run: "echo 'exit(7)' > src/app.py" }],
    };
    expect((await project.muster(...runArgs(project, plan))).text).toMatch(/on the merged tree.*exited 7/);
  },
);

test("a red base names the submodule that the checkout lacks", async () => {
  const project = repository();
  project.git("update-index", "--add", "--cacheinfo", `160000,${project.base},vendor/lib`);
  project.git("commit", "-qm", "Add a submodule");
  const { text } = await project.muster(
    ...runArgs(project, { verify: "test -e vendor/lib/x", tasks: [{ subject: "A", run: "true" }] }),
  );
  expect(text).toMatch(/fails before any change[\s\S]*Submodules \(vendor\/lib\)/);
});
