import { describe, expect, test } from "vitest";
import { numbered, report } from "../support/agent-project.ts";
import { clusterProject, says } from "../support/cluster.ts";
import { expectLocalTree, heldHalfway, turnsOf, write } from "../support/cluster-faults.ts";
import { lacks } from "../support/programs.ts";
import { until } from "../support/scratch.ts";

describe.skipIf(lacks("redis-server"))("a cluster under faults", () => {
  test("a killed or cut-off worker's task goes on elsewhere from its saved edits, and a stale result is refused", async () => {
    const model = heldHalfway();
    const project = await clusterProject(model.script, numbered(2));
    const killed = project.worker("killed");
    const run = project.coordinate(["--attempts", 1, "--budget", 50]);
    await until(() => project.server.requests.length === 2);
    const killedId = project.server.requests[0].taskId;
    const cutId = 3 - killedId;
    const cut = project.worker("cut");
    await model.reached(cutId);
    await project.worker("spare", { jobs: 2 }).ready();
    killed.child.kill("SIGKILL");
    cut.child.kill("SIGSTOP");

    // The stale worker wakes with a paid reply in hand, as its task is taken over.
    await says(run, /the worker cut was lost: its job stalled/);
    model.release(cutId, [write("stale.txt"), report("Stale.")].flat());
    cut.child.kill("SIGCONT");
    await says(cut, /job\.dropped .*the run took it back/);
    const result = await run.done;
    expect(result.code, result.text).toBe(0);
    expect(result.text).toContain("the worker killed was lost: its job stalled");
    for (const id of [1, 2]) {
      expect(project.task(id).owner).toMatch(/@spare$/);
      expect(turnsOf(project, id)).toEqual([0, 1, 1, 2]);
    }
    const { runId } = result.json;
    expect(project.read("runs", runId, "transcripts", `task-${cutId}.1.jsonl`)).not.toContain("stale.txt");
    // The two requests that nobody accounted for are booked at their worst case.
    const lost = project.server.requests.filter(({ turn }) => turn === 1).slice(0, 2);
    const worst = lost.reduce((sum, { body }) => sum + (body.max_tokens * 10) / 1e6, 0);
    const { spending } = JSON.parse(project.read("runs", runId, "summary.json"));
    expect(spending.total.costUsd).toBeGreaterThan(worst);
    await expectLocalTree(project, ["1.copy", "1.txt", "2.copy", "2.txt"]);
  });

  test("a killed coordinator resumes, and a worker that is signalled twice hands its task back", async () => {
    const model = heldHalfway();
    const tasks = [{ subject: "First" }, { subject: "Second", blockedBy: ["t1"] }];
    const project = await clusterProject(model.script, tasks);
    const worker = project.worker("loyal", { jobs: 2 });
    const run = project.coordinate(["--attempts", 1]);
    await model.reached(1);
    run.child.kill("SIGKILL");
    await run.done;
    const resumed = project.keyless(["resume"]);
    await model.reached(2);
    expect(worker.seen.stdout).toMatch(/job\.dropped +#1/);

    worker.child.kill("SIGTERM");
    await says(worker, /worker\.draining/);
    worker.child.kill("SIGTERM");
    expect((await worker.done).code).toBe(0);
    await says(resumed, /the worker loyal left/);
    // It finds its clone again, and must be sent what it lacks.
    project.worker("again", { home: worker.home });
    const result = await resumed.done;
    expect(result.code, result.text).toBe(0);
    expect([turnsOf(project, 1), turnsOf(project, 2)]).toEqual([
      [0, 1, 1, 2],
      [0, 1, 1, 2],
    ]);
    await expectLocalTree(project, ["1.copy", "1.txt", "2.copy", "2.txt"]);
  });
});
