import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { numbered, report, writeAndReport } from "../support/agent-project.ts";
import { cliPath, startCli } from "../support/cli.ts";
import { clusterProject, says } from "../support/cluster.ts";
import { call } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { freePort } from "../support/redis.ts";
import { projectRoot } from "../support/scratch.ts";

const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath ?? entry.path, entry.name), "latin1"))
    .join("\n");

describe.skipIf(lacks("redis-server", "openssl"))("access to a cluster", () => {
  test("uses a password and TLS, and the password is in no output, file, command line or command", async () => {
    const password = "s3cret/with#signs";
    const look = "env; cat /proc/$PPID/cmdline; echo done > 1";
    const project = await clusterProject(writeAndReport, [{ subject: "Look around", run: look }], {
      redis: { password, tls: true },
      plan: { verify: "env; cat /proc/$PPID/cmdline; true" },
    });
    const { url, certificate, port } = project.redis;
    const trust = { NODE_EXTRA_CA_CERTS: certificate };
    const planned = await project.keyless(["run", "--plan", "../plan.json", "--redis", url], trust).done;
    expect(planned.json.pauseReason, planned.text).toBe("approval");
    const failures = await Promise.all([
      project.keyless(["resume", "--yes"], trust).done,
      project.keyless(["worker", "--redis", url.replace("s3cret", "s3cret2")], trust).done,
      project.keyless(["worker", "--redis", url]).done,
      project.keyless(["worker", "--redis", `redis://:s3cret@127.0.0.1:${await freePort()}`]).done,
      project.keyless(["resume", "--redis", `rediss://:${password}@127.0.0.1:${port}`]).done,
    ]);
    expect(failures.map(({ code, stderr }) => [code, stderr])).toEqual([
      [2, expect.stringMatching(/wants a password.*MUSTER_REDIS_URL/)],
      [2, expect.stringContaining("refused the password")],
      [1, expect.stringContaining("NODE_EXTRA_CA_CERTS")],
      [1, expect.stringContaining("ECONNREFUSED")],
      [2, expect.stringContaining("percent-encoded")],
    ]);
    const worker = project.worker("safe", { env: trust });
    const result = await project.keyless(["resume", "--yes"], { ...trust, MUSTER_REDIS_URL: url }).done;
    expect(result.code, result.text).toBe(0);
    const outputs = [planned, result, ...failures].map(({ text }) => text);
    const all = [...outputs, worker.seen.stdout, everythingIn(join(project.dir, ".tasks"))].join("\n");
    expect(all).toMatch(/MUSTER_OWNER=worker-1-\w+@safe/);
    expect(all).not.toContain("s3cret");
  });

  test.skipIf(lacks("bwrap", "socat", "rg"))(
    "a worker confines an agent's commands, also for a shallow clone",
    async () => {
      const command = "git log --format=%s > 1.txt; touch $HOME/escaped; echo $ANTHROPIC_API_KEY >> 1.txt";
      const script = ({ turn }) => (turn === 0 ? call("bash", { command }) : report());
      const project = await clusterProject(script, numbered(1), { config: { sandbox: "require" } });
      project.commit({ "later.txt": "later\n" }, "The only commit");
      const cwd = join(project.root, "shallow");
      project.git("clone", "-q", "--depth", "1", `file://${project.dir}`, cwd);
      const { home } = project.worker("boxed");
      const result = await startCli(project, [...project.runArgs, "--redis", project.redis.url], { cwd })
        .done;
      expect(result.code, result.text).toBe(0);
      expect(project.git("-C", cwd, "show", "result:1.txt")).toBe("The only commit");
      expect(existsSync(join(home, "escaped"))).toBe(false);
    },
  );

  test("refuses a worker of another version by name, and one of its own runs the agent CLI", async () => {
    const project = await clusterProject(writeAndReport, [{ subject: "Keep the brief" }]);
    const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
    const dist = join(project.root, "old", "apps", "cli", "dist");
    cpSync(dirname(cliPath), dist, { recursive: true });
    project.write({ "../old/package.json": JSON.stringify({ ...manifest, version: "0.0.1" }) });
    const args = [join(dist, "muster.js"), "worker", "--redis", project.redis.url, "--name", "elder"];
    const child = spawn(process.execPath, args, { env: project.env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const old = { seen: { stdout: "", stderr: "" } };
    child.stdout.on("data", (text) => {
      old.seen.stdout += text;
    });
    await says(old, /worker\.ready/);
    const run = project.coordinate(["--agent", "cat > brief; echo $HOME > home"]);
    await says(run, RegExp(`elder was refused: it runs Muster 0.0.1 .* this run ${manifest.version}`));
    await says(old, RegExp(`uses Muster ${manifest.version} .* this worker 0.0.1`));
    await says(run, /waiting for a worker/);
    const { home } = project.worker("current", { env: {} });
    expect((await run.done).code).toBe(0);
    expect(project.task(1).owner).toMatch(/@current$/);
    expect(project.git("show", "result:brief")).toContain("Keep the brief");
    expect(project.git("show", "result:home")).toBe(home);
    child.kill("SIGTERM");
    await once(child, "close");
    expect(old.seen.stdout).not.toContain("job.started");
  });
});
