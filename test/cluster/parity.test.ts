import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeAndReport } from "../support/agent-project.ts";
import { clusterProject } from "../support/cluster.ts";
import { lacks } from "../support/programs.ts";
import { until } from "../support/scratch.ts";

function ignoreForUser(home, rules) {
  mkdirSync(join(home, ".config", "git"), { recursive: true });
  writeFileSync(join(home, ".config", "git", "ignore"), rules);
}

describe.skipIf(lacks("redis-server"))("as on one machine, a cluster", () => {
  test("ignores the coordinator's ignored files, knows a test by one name, and verifies a sync", async () => {
    const cases = `<testcase name='$PWD/red.js'><failure/></testcase><testcase name='$PWD/green.js'/>`;
    // Only workers have the tool.
    const plan = {
      setup: 'test "$TOOL"',
      verify: `echo "<testsuite>$(test -z "$TOOL" || echo "${cases}")</testsuite>" > report.xml; exit 1`,
      junit: ["report.xml"],
    };
    const tasks = [{ subject: "Litter", run: "touch work by.user by.repo kept.user" }];
    const project = await clusterProject(writeAndReport, tasks, { plan, files: { "green.js": "" } });
    ignoreForUser(project.home, "*.user");
    project.write({ ".git/info/exclude": ".tasks\n*.repo\n!kept.user\n" });
    const home = join(project.root, "first");
    ignoreForUser(home, "work\n");
    project.worker("first", { env: { TOOL: "1" }, home });
    const result = await project.coordinate(["--remote-verify"]).done;
    expect(result.code, result.text).toBe(0);
    expect(project.git("diff", "--name-only", "main", "result")).toBe("kept.user\nwork");
    const { tests } = JSON.parse(project.read("runs", result.json.runId, "summary.json"));
    expect(tests.exempt).toEqual(["red.js"]);

    const main = project.commit({ later: "" });
    const synced = await project.keyless(["sync", "main"]).done;
    expect(synced.code, synced.text).toBe(0);
    expect(project.git("rev-parse", "result^")).toBe(main);

    await project.redis.stop();
    project.commit({ last: "" });
    const alone = await project.keyless(["sync", "main"], { TOOL: "1" }).done;
    expect([alone.code, alone.stderr]).toEqual([0, expect.stringMatching(/verify runs on this machine/)]);
  });

  test("keeps the edits of an agent CLI whose machine is lost as it works", async () => {
    const project = await clusterProject(writeAndReport, [{ subject: "Take long" }]);
    const agent =
      "if test -f half; then cp half whole; else echo $$ > $HOME/pid; echo paid > half; exec sleep 90; fi";
    const lost = project.worker("lost", { env: {} });
    const run = project.coordinate(["--agent", agent]);
    await until(() => existsSync(join(lost.home, "pid")));
    const saved = () => project.git("for-each-ref", "--format=%(subject)", "refs/muster/*/task-1/*");
    // Each look starts a git, so it waits for the ref's folder first.
    const { runId } = project.task(1);
    await until(() => existsSync(join(project.dir, ".git", "refs", "muster", runId, "task-1")) && saved());
    for (const { child } of [run, lost]) child.kill("SIGKILL");
    process.kill(Number(readFileSync(join(lost.home, "pid"), "utf8")), "SIGKILL");
    await Promise.all([run.done, lost.done]);

    project.worker("next", { env: {} });
    const resumed = await project.keyless(["resume"]).done;
    expect(resumed.code, resumed.text).toBe(0);
    expect(project.git("show", "result:whole")).toBe("paid");
  });
});
