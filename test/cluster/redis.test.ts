import { describe, expect, test } from "vitest";
import { numbered } from "../support/agent-project.ts";
import { clusterProject, says } from "../support/cluster.ts";
import { expectLocalTree, heldHalfway, turnsOf } from "../support/cluster-faults.ts";
import { lacks } from "../support/programs.ts";

describe.skipIf(lacks("redis-server"))("a cluster whose Redis fails", () => {
  test("a Redis that restarts empty loses neither a running task, nor its reply, nor a waiting task", async () => {
    const model = heldHalfway();
    const project = await clusterProject(model.script, [
      { subject: "Running" },
      { subject: "Waiting", run: "echo 2 > 2", priority: 4 },
    ]);
    const worker = project.worker("steady");
    const run = project.coordinate();
    await model.reached(1);
    expect(project.task(2).status).toBe("pending");
    await project.redis.stop();
    await Promise.all([says(run, /redis\.lost/), says(worker, /redis\.lost/)]);
    model.release(1);
    await project.redis.start();
    const result = await run.done;
    expect(result.code, result.text).toBe(0);
    expect(turnsOf(project, 1)).toEqual([0, 1, 2]);
    await expectLocalTree(project, ["1.copy", "1.txt", "2"]);
  });

  test("a task whose worker dies together with Redis, so that no job can stall, still goes on elsewhere", async () => {
    const model = heldHalfway();
    const project = await clusterProject(model.script, numbered(1));
    const doomed = project.worker("doomed");
    const run = project.coordinate(["--attempts", 1]);
    await model.reached(1);
    doomed.child.kill("SIGKILL");
    await project.redis.stop();
    await project.redis.start();
    const heir = project.worker("heir");
    const result = await run.done;
    expect(result.code, result.text).toBe(0);
    expect(result.text).toContain("the worker doomed was lost: it was silent");
    expect(turnsOf(project, 1)).toEqual([0, 1, 1, 2]);
    expect(project.git("show", "result:1.copy")).toBe("1.txt");
    await project.redis.stop();
    heir.child.kill("SIGTERM");
    expect((await heir.done).code, "a worker drains without its Redis").toBe(0);
  });
});
