import { expect, test } from "vitest";
import { agentProject, numbered, report, writeAndReport } from "../support/agent-project.ts";
import { call, cutSocket } from "../support/messages-server.ts";
import { until } from "../support/scratch.ts";

test("32 agents use most of a budget and never pass it, and a higher one finishes the run", async () => {
  const script = ({ turn }) => ({
    content: turn < 2 ? call("glob", { pattern: `${turn}*` }) : report("Nothing to do.", { noChanges: true }),
    outputTokens: 3000,
  });
  const { run, resume, muster, server } = await agentProject(script, numbered(32));
  const paused = await run(["--jobs", 32, "--budget", 1]);
  expect([paused.code, paused.json.pauseReason]).toEqual([3, "budget"]);
  expect(server.usage().cost).toBeLessThanOrEqual(1);
  expect(server.usage().cost).toBeGreaterThanOrEqual(0.8);

  expect((await resume("--budget", 3.6)).code).toBe(0);
  expect(server.usage().cost).toBeLessThanOrEqual(3.6);
  const { spending } = (await muster("status", "--json")).json;
  expect(spending.total.costUsd).toBeCloseTo(server.usage().cost, 6);
  const billed = server.requests.filter(({ taskId }) => taskId === 7);
  expect(spending.byAccount[7].costUsd).toBeCloseTo(
    billed.reduce((sum, { cost }) => sum + cost, 0),
    6,
  );
  const output = billed.reduce((sum, { usage }) => sum + usage.output_tokens, 0).toLocaleString("en-US");
  expect((await muster("status")).stdout).toMatch(new RegExp(`#7 .* ${output} +\\$0\\.\\d+`));
});

test("what was spent or in flight before kill -9 still counts against the budget", async () => {
  let hung = false;
  const script = ({ turn }) => {
    if (turn < 5 || hung) return { content: call("glob", { pattern: `${turn}*` }), outputTokens: 5000 };
    hung = true;
    return new Promise(() => {});
  };
  const { start, runArgs, resume, server } = await agentProject(script, numbered(1));
  const { child, done } = start([...runArgs, "--budget", 1]);
  await until(() => hung);
  child.kill("SIGKILL");
  await done;
  const lostReply = (server.requests.at(-1).body.max_tokens * 10) / 1e6;
  const before = server.usage().cost;
  expect((await resume()).json.pauseReason).toBe("budget");
  expect(server.usage().cost).toBeGreaterThan(before);
  expect(server.usage().cost + lostReply).toBeLessThanOrEqual(1);
});

test("with bookBrokenInFull, the budget holds on an endpoint that bills whole replies after a cut", async () => {
  const { run, server } = await agentProject(() => cutSocket({ outputTokens: 1e6 }), numbered(4), {
    config: { models: { "claude-sonnet-5-6": { bookBrokenInFull: true } } },
  });
  expect((await run(["--budget", 0.5])).json.pauseReason).toBe("budget");
  expect(server.usage().cost).toBeLessThanOrEqual(0.5);
  expect(server.usage().cost).toBeGreaterThanOrEqual(0.4);
});

test("a budget needs a price for the models that the run can use, and for no others", async () => {
  const { run, server } = await agentProject(writeAndReport, numbered(1));
  const refused = await run(["--budget", 1, "--model", "homemade"]);
  expect(refused.code).toBe(2);
  expect(refused.text).toContain("none for homemade");
  expect(server.requests).toEqual([]);
  const unused = await run(["--budget", 1, "--lead-model", "homemade"]);
  expect(unused.code, unused.text).toBe(0);
});
