import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { numbered, report, writeAndReport } from "../support/agent-project.ts";
import { clusterProject, says } from "../support/cluster.ts";
import { call } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { awaitFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

/** Every command that the test's own Redis is sent. */
async function monitor({ port }) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  const traffic = { text: "" };
  socket.on("data", (data) => {
    traffic.text += data;
  });
  socket.write("MONITOR\r\n");
  await until(() => traffic.text);
  return traffic;
}

describe.skipIf(lacks("redis-server"))("a run on a cluster", () => {
  test("waits for a worker, then does agents, commands and verify there, and ends on a local run's tree", async () => {
    const tasks = [
      { subject: "By an agent", accept: ["test -f 1.txt && echo checked $MUSTER_OWNER"] },
      { subject: "By a command", run: "cat deps/made > 2.txt && chmod +x 2.txt && git mv old 'né w'" },
      { subject: "After both", blockedBy: ["t1", "t2"], run: "cat 1.txt 2.txt > 3.txt" },
    ];
    const junit = `<testsuite><testcase name="good"/><testcase name="red"><failure/></testcase></testsuite>`;
    const plan = {
      setup: "mkdir -p deps && echo installed > deps/made && echo ran >> $HOME/setups",
      verify: `echo verified in $HOME; echo '${junit}' > report.xml; exit 1`,
      junit: ["report.xml"],
    };
    const files = { ".gitignore": "deps\n", old: "moved\n" };
    const project = await clusterProject(writeAndReport, tasks, { plan, files });
    const traffic = await monitor(project.redis);
    const run = project.coordinate(["--remote-verify"]);
    await says(run, /waiting for a worker.*muster worker --redis redis:/);
    const worker = project.worker(undefined);
    const result = await run.done;
    expect(result.code, result.text).toBe(0);

    const { owner } = project.task(1);
    expect(owner.split("@")[1]).toBe(hostname());
    const events = await project.events(/^(task\.claimed|agent\.tool|task\.landed)$/);
    expect(events.filter((event) => event.owner === owner).map(({ event }) => event)).toEqual([
      "task.claimed",
      "agent.tool",
      "agent.tool",
      "task.landed",
    ]);
    const summary = JSON.parse(project.read("runs", result.json.runId, "summary.json"));
    expect(summary.spending.byAccount[1].costUsd).toBeCloseTo(project.server.usage().cost, 6);
    expect(summary.tests.exempt).toEqual([expect.stringContaining("red")]);
    const logOf = (kind) =>
      project.read("runs", result.json.runId, summary.evidence.find((item) => item.kind === kind).log);
    expect(logOf("accept")).toContain(`checked ${owner}`);
    expect(logOf("verify")).toContain(`verified in ${worker.home}`);
    // Three tasks shared one worktree, and every verify another.
    expect(readFileSync(join(worker.home, "setups"), "utf8")).toBe("ran\nran\n");
    expect(traffic.text).toContain("appendTranscript");
    expect(traffic.text).not.toContain(project.server.env.ANTHROPIC_API_KEY);
    const { cluster, local } = await project.trees();
    expect(cluster).toBe(local);
  });

  test("keeps one budget and one limit on requests across workers, and a keyless worker pauses it", async () => {
    const script = ({ turn }) => ({
      content:
        turn < 2 ? call("glob", { pattern: `${turn}*` }) : report("Nothing to do.", { noChanges: true }),
      outputTokens: 3000,
    });
    const project = await clusterProject(script, numbered(6), {
      server: { maxConcurrent: 1, latencyMs: 150 },
    });
    const keyless = project.worker("keyless", { env: {} });
    const unpaid = await project.coordinate(["--budget", 0.3, "--jobs", 6]).done;
    expect([unpaid.code, unpaid.json.pauseReason]).toEqual([3, "credentials"]);
    expect(project.read("runs", unpaid.json.runId, "report.md")).toContain("On keyless");
    keyless.child.kill("SIGTERM");
    await keyless.done;

    await Promise.all(["a", "b"].map((name) => project.worker(name, { jobs: 3 }).ready()));
    const paused = await project.keyless(["resume"]).done;
    expect([paused.code, paused.json.pauseReason]).toEqual([3, "budget"]);
    expect(paused.text).toMatch(/@a\b[\s\S]*@b\b|@b\b[\s\S]*@a\b/);
    expect(project.server.usage().cost).toBeLessThanOrEqual(0.3);
    expect(project.server.usage().cost).toBeGreaterThan(0.2);
    const resumed = await project.keyless(["resume", "--budget", 5]).done;
    expect(resumed.code, resumed.text).toBe(0);
    expect(await project.events(/^model\.throttled$/)).not.toEqual([]);
    const { spending } = JSON.parse(project.read("runs", resumed.json.runId, "summary.json"));
    expect(spending.total.costUsd).toBeCloseTo(project.server.usage().cost, 6);
  });

  test("cancelling ends a remote command, and SIGTERM lets a worker finish its task and take no other", async () => {
    const project = await clusterProject(writeAndReport, [
      { subject: "Endless", run: "echo $$ > $HOME/pid; exec sleep 600" },
      {
        subject: "Slow",
        run: `touch $HOME/began; ${awaitFile("go").replace("'go'", "$HOME/go")}; echo 2 > 2`,
      },
      { subject: "Left over", run: "echo 3 > 3" },
    ]);
    const worker = project.worker("first");
    const run = project.coordinate(["--jobs", 1]);
    const file = (name) => join(worker.home, name);
    const pid = await until(() => existsSync(file("pid")) && Number(readFileSync(file("pid"), "utf8")));
    expect((await project.muster("cancel", 1)).code).toBe(0);
    await until(() => existsSync(file("began")));
    expect(() => process.kill(pid, 0)).toThrow();

    worker.child.kill("SIGTERM");
    await says(worker, /worker\.draining/);
    writeFileSync(file("go"), "");
    expect((await worker.done).code).toBe(0);
    await until(() => project.task(2).status === "completed");
    expect(project.task(3)).toMatchObject({ status: "pending", owner: "" });
    // A task that only waits for a worker does not hold the run up once it is cancelled.
    await project.muster("cancel", 3);
    await run.done;
    expect(project.git("ls-tree", "--name-only", "result")).toBe("2\nmuster.config.json");
  });

  test("a repository with Git LFS is refused before anything runs", async () => {
    const files = { "art/.gitattributes": "*.png filter=lfs diff=lfs merge=lfs -text\n" };
    const project = await clusterProject(writeAndReport, numbered(1), { files });
    const { code, stderr } = await project.coordinate().done;
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Git LFS.*without --redis/)]);
  });

  test("a history over the bundle limit is refused with the remedy, and a git remote carries it", async () => {
    const files = { "large.bin": randomBytes(1_500_000), ".gitignore": "built\n" };
    const project = await clusterProject(
      writeAndReport,
      [
        { subject: "In several pieces", run: "head -c 800000 large.bin | gzip | base64 > a && cat unpushed" },
        { subject: "Too large", blockedBy: ["t1"], run: "head -c 1200000 /dev/urandom > b" },
      ],
      { files },
    );
    project.git("clone", "-q", "--bare", ".", "../origin.git");
    project.git("remote", "add", "origin", join(project.root, "origin.git"));
    project.commit({ unpushed: "only here\n", built: "ignored\n" });
    project.worker("far");
    const refused = await project.coordinate(["--bundle-limit", 1, "--attempts", 1]).done;
    expect(refused.code).toBe(1);
    expect(refused.stderr).toMatch(/over the limit of 1 MB.*--git-remote origin/);
    expect(refused.stderr).toMatch(/ignored files \(built\).*--setup/);
    const resumed = await project.keyless(["resume", "--git-remote", "origin"]).done;
    expect(project.task(1).status, resumed.text).toBe("completed");
    expect(project.git("show", "result:a").length).toBeGreaterThan(1_000_000);
    expect(project.task(2).failure).toMatch(/over the limit of 1 MB.*--bundle-limit/);
  });
});
