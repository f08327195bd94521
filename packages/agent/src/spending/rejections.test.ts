import { expect, test } from "vitest";
import { httpError } from "../../../../test/support/messages-server.ts";
import { memoryStore, startAgents } from "../agents.fixture.ts";

test("when several agents' first requests are rejected alike, the run pauses once", async () => {
  let count = 0;
  const { agent, meterEvents } = await startAgents(() => httpError(400, { message: `No (req_${++count})` }));
  for (const account of ["1", "2"]) expect(await agent({ account })).toMatchObject({ reason: "rejected" });
  for (const account of ["3", "4"]) {
    const store = memoryStore();
    await expect(agent({ account, store })).rejects.toMatchObject({ reason: "credentials" });
    expect(store.entries.map(({ kind }) => kind)).not.toContain("outcome");
  }
  expect(meterEvents).toEqual([{ kind: "paused", message: expect.stringContaining("3 agents") }]);
});

test("rejections that differ fail only their own agents", async () => {
  const { agent } = await startAgents(({ lastText }) => httpError(400, { message: lastText }));
  for (const account of ["1", "2", "3"])
    expect(await agent({ account, task: `Task ${account}` })).toMatchObject({ reason: "rejected" });
});
