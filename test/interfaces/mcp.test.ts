import { expect, test } from "vitest";
import { mcpClient } from "../support/mcp.ts";
import { folder, repository } from "../support/project.ts";
import { awaitFile, scripted, taskFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const done = { status: "completed", summary: "Done." };

test("two clients share a board: one owner for each task, under a lease, with checks that hold", async () => {
  const project = folder();
  project.write({ "muster.config.json": '{"sandbox": "off"}' });
  await project.muster("add", "Write it", "--accept", "test -f 文.txt");
  const [ann, bob] = await Promise.all([mcpClient(project, "ann"), mcpClient(project, "bob")]);
  const next = await bob.call("task_create", { subject: "Use it", blockedBy: [1], run: "true" });
  expect(next).toMatchObject({ id: 2, blockedBy: [1] });
  expect(taskFile(project, 2).modelCommands).toEqual(["true"]);
  expect(await bob.refusal("task_update", { task_id: 1, accept: [] })).toContain(
    "The user wrote these checks",
  );
  expect(await bob.refusal("task_update", { task_id: 1, addBlockedBy: [2] })).toContain("cycle");
  expect(await bob.refusal("task_create", { subject: "x", blockedby: [1] })).toContain("blockedby");
  await expect(bob.attempt("task_delete")).rejects.toThrow("The tools are task_create");

  const race = await Promise.all([ann, bob].map((client) => client.attempt("task_claim")));
  expect(race.map(({ isError }) => isError).sort()).toEqual([false, true]);
  const [winner, loser] = race[0].isError ? [bob, ann] : [ann, bob];
  const { task, token, expiresAt } = JSON.parse(race.find(({ isError }) => !isError).text);
  expect(task.owner).toBe(winner === ann ? "ann" : "bob");
  const held = { task_id: 1, token };
  for (const change of [
    { status: "pending" },
    { status: "cancelled" },
    { status: "completed" },
    { description: "New" },
  ])
    expect(await loser.refusal("task_update", { task_id: 1, ...change })).toContain(task.owner);
  expect(await loser.refusal("TaskOutput", { ...held, ...done, token: "guess" })).toContain("is lost");
  expect((await winner.call("task_heartbeat", held)).expiresAt > expiresAt).toBe(true);

  expect(await winner.refusal("TaskOutput", { ...held, ...done })).toContain("test -f 文.txt");
  project.write({ "文.txt": "" });
  await winner.call("TaskOutput", { ...held, ...done });
  expect(await loser.call("task_get", { task_id: 1 })).toMatchObject({ status: "completed", output: done });
  expect(await loser.call("task_list", { status: "pending" })).toMatchObject([{ id: 2, blockedBy: [] }]);

  const lapsing = await ann.call("task_claim", { task_id: 2, lease: 0.001 });
  await until(() => Date.now() > Date.parse(lapsing.expiresAt));
  const taken = await bob.call("task_claim", { owner: "night shift" });
  expect(taken.task).toMatchObject({ id: 2, owner: "night shift" });
  expect(await ann.refusal("task_heartbeat", { task_id: 2, token: lapsing.token })).toContain("is lost");
  expect(await bob.call("task_release", { task_id: 2, token: taken.token })).toMatchObject({
    status: "pending",
    owner: "",
  });
});

test("clients work beside a live run: a commit passes verify, and new commands need approval", async () => {
  const project = repository({ "muster.config.json": '{"sandbox": "off"}', ".gitignore": ".tasks\n" });
  const go = `${project.root}/go`;
  await project.muster("add", "By the run", "--run", `${awaitFile(go)}; touch run.txt`);
  const [ann, trusted] = await Promise.all([mcpClient(project, "ann"), mcpClient(project, "bob", ["--yes"])]);
  await ann.call("task_create", { subject: "By a client" });
  const { token } = await ann.call("task_claim", { task_id: 2 });
  const run = project.start(["run", "--branch", "result", "--verify", "! test -e bad.txt", "--json"]);
  await until(() => taskFile(project, 1).status === "in_progress");
  expect(await ann.refusal("task_claim", { task_id: 1 })).toContain("is claimed by");
  const copy = { subject: "Copy", blockedBy: [2], run: "cp client.txt copy.txt" };
  expect(await ann.refusal("task_create", copy)).toContain("muster mcp --yes");
  expect(await trusted.call("task_create", copy)).toMatchObject({ id: 3 });

  const report = (commit) => ({ task_id: 2, token, ...done, commit });
  expect(await ann.refusal("TaskOutput", report(project.commit({ "bad.txt": "" })))).toContain(
    "You still hold the claim",
  );
  project.git("reset", "-q", "--hard", project.base);
  const landed = await ann.call("TaskOutput", report(project.commit({ "client.txt": "hello" })));
  expect(project.git("show", `${landed.commit}:client.txt`)).toBe("hello");
  project.write({ "../go": "" });
  const result = await run.done;
  expect(result.code, result.text).toBe(0);
  expect(project.git("diff", "--name-only", project.base, "result")).toBe("client.txt\ncopy.txt\nrun.txt");
});

test("with no run live, the server lands a commit itself, and answers every request before it ends", async () => {
  const project = repository();
  await project.muster("add", "By a client");
  const { token } = (await project.muster("claim", "--owner", "ann", "--json")).json;
  project.git("checkout", "-q", "--detach");
  project.write({ "client.txt": "hello" });
  project.git("add", "client.txt");
  project.git("commit", "-q", "-m", "Work");
  const commit = project.git("rev-parse", "HEAD");
  project.git("checkout", "-q", "main");
  const params = { name: "TaskOutput", arguments: { task_id: 1, token, ...done, commit } };
  const input = `not JSON\n${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
  const served = await project.start(["mcp"], { input }).done;
  expect([served.code, served.json.result.isError], served.text).toEqual([0, false]);
  expect(served.stderr).toContain("An MCP message was dropped");
  expect(project.git("show", `${taskFile(project, 1).commit}:client.txt`)).toBe("hello");
});

test("a client is offered the definitions that the lead is sent", async () => {
  const project = repository();
  const server = await scripted(() => "There is nothing to do.");
  await project.start(["plan", "Look"], { env: server.env }).done;
  const { tools } = await (await mcpClient(project, "ann")).client.listTools();
  const sent = server.requests[0].body.tools.filter(({ name }) =>
    /^task_(create|update|list|get)$/.test(name),
  );
  expect(sent).toHaveLength(4);
  for (const { name, description, input_schema } of sent)
    expect(tools.find((tool) => tool.name === name)).toMatchObject({
      description,
      inputSchema: input_schema,
    });
  expect(tools.slice(4).map(({ name }) => name)).toEqual([
    "task_claim",
    "task_heartbeat",
    "task_release",
    "TaskOutput",
  ]);
});

test("a server that is told to stop ends, and its claim outlives it", async () => {
  const project = folder();
  await project.muster("add", "Long work");
  const { client, call } = await mcpClient(project, "ann");
  const { token } = await call("task_claim");
  const closed = new Promise((resolve) => {
    client.onclose = resolve;
  });
  process.kill(client.transport.pid, "SIGTERM");
  await closed;
  expect((await project.muster("heartbeat", 1, "--token", token)).stdout).toContain("ann holds #1");
});
