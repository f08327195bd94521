import { expect, test } from "vitest";
import { call, httpError, say } from "../../../../test/support/messages-server.ts";
import {
  done,
  inOrder,
  memoryStore,
  report,
  startAgents,
  turns,
  watched,
  work,
  worksFor,
} from "../agents.fixture.ts";

test("calls run in order, and those after the end are answered but not run", async () => {
  const script = watched(turns([say("Starting."), work(1), work(2), report(), work(3)], report("again")));
  const { open, run, ran, events } = await startAgents(script);
  const conversation = await open();
  await conversation.say("task", "Go.");
  expect(await run(conversation)).toEqual(done);
  expect(ran).toEqual([1, 2]);
  expect(events.map((event) => event.text ?? event.name)).toEqual(["Starting.", "work", "work", "report"]);

  await conversation.say("review", "Not yet.");
  expect(await run(conversation)).toEqual({ kind: "ended", value: { summary: "again" } });
  expect(script.asked[1].results.map(({ isError }) => isError)).toEqual([false, false, false, true]);
  expect(script.asked[1].lastText).toMatch(/Not yet\.$/);
});

test("bad input and unknown tools go back to the model as errors", async () => {
  const script = watched(turns([call("work", { n: "one" }), call("fly"), call("work", [1])], report()));
  const { agent, ran } = await startAgents(script);
  expect(await agent()).toEqual(done);
  expect(ran).toEqual([]);
  expect(script.asked[1].results).toMatchObject([
    { isError: true, text: expect.stringContaining("Invalid input for work") },
    { isError: true, text: expect.stringContaining("Your tools are: work, look, report") },
    { isError: true, text: expect.stringContaining("not a valid JSON object") },
  ]);
});

test.each(["end_turn", "stop_sequence"])("%s ends a turn that needs no report", async (stopReason) => {
  const { agent } = await startAgents(() => ({ content: "All planned.", stopReason }));
  expect(await agent({ mustEndWith: undefined })).toEqual({ kind: "said", text: "All planned." });
});

test.each([["Finished!"], [" "], [[]]])(
  "a model that only replies %j is reminded twice, then fails",
  async (content) => {
    const script = watched(() => ({ content }));
    const { agent } = await startAgents(script);
    expect(await agent()).toMatchObject({ kind: "failed", reason: "no_report" });
    expect(script.asked.map(({ lastText }) => lastText.includes("without calling report"))).toEqual([
      false,
      true,
      true,
    ]);
  },
);

test.each(["max_tokens", "schema_enforcement_failed", "a_reason_from_the_future"])(
  "a call in a reply stopped by %s never runs, and the model carries on",
  async (stopReason) => {
    const { agent, ran } = await startAgents(turns({ content: work(1), stopReason }, work(2), report()));
    expect(await agent()).toEqual(done);
    expect(ran).toEqual([2]);
  },
);

test.each(["max_tokens", "pause_turn"])(
  "text stopped by %s is not taken for the end of the turn",
  async (stopReason) => {
    const { agent } = await startAgents(turns({ content: "Half", stopReason }, "Whole"));
    expect(await agent({ mustEndWith: undefined })).toEqual({ kind: "said", text: "Whole" });
  },
);

test("replies that keep being cut get more room, and then fail", async () => {
  const { agent, server } = await startAgents(() => ({ content: work(1), outputTokens: 500_000 }));
  expect(await agent()).toMatchObject({ kind: "failed", reason: "unusable_replies" });
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([32_000, 64_000, 128_000, 128_000]);
});

test("a refusal fails the agent without running its calls, and the conversation stays usable", async () => {
  const { open, run, ran } = await startAgents(turns({ content: work(1), stopReason: "refusal" }, report()));
  const conversation = await open();
  await conversation.say("task", "Go.");
  expect(await run(conversation)).toMatchObject({ kind: "failed", reason: "refusal" });
  await conversation.say("retry", "Try it another way.");
  expect(await run(conversation)).toEqual(done);
  expect(ran).toEqual([]);
});

test.each([
  [0, [400, 400]],
  [1, [200, 400]],
])(
  "a request that the API rejects in turn %d fails the agent with the API's words",
  async (bad, statuses) => {
    const { agent, server } = await startAgents(({ turn }) =>
      turn < bad ? work(turn) : httpError(400, { message: "bad shape" }),
    );
    expect(await agent()).toMatchObject({
      reason: "rejected",
      message: expect.stringContaining("bad shape"),
    });
    expect(server.requests.map(({ status }) => status)).toEqual(statuses);
  },
);

test("steps are counted from the last thing said, and the last step's calls still run", async () => {
  const { open, run, ran } = await startAgents(worksFor(5));
  const conversation = await open();
  await conversation.say("task", "Go.");
  expect(await run(conversation, { maxSteps: 3 })).toMatchObject({ kind: "failed", reason: "max_steps" });
  expect(ran).toEqual([0, 1, 2]);
  await conversation.say("more", "Go on.");
  expect(await run(conversation, { maxSteps: 3 })).toEqual(done);
});

test("a model that repeats a failing call is warned, then stopped with the reason", async () => {
  const script = watched(() => work(1, { fail: true }));
  const { agent, ran } = await startAgents(script);
  expect(await agent()).toMatchObject({
    reason: "repeating",
    message: expect.stringMatching(/failing work call 5 times.*worked 1/),
  });
  expect(ran).toHaveLength(5);
  expect(script.asked[3].lastText).toContain("Try another way");
});

test("a cycle of calls is stopped, but a check that fails between fresh edits is not", async () => {
  const check = work(-1, { fail: true });
  const cycle = await startAgents(({ turn }) => (turn % 2 ? check : work(0)));
  expect(await cycle.agent()).toMatchObject({ reason: "repeating" });
  const progress = await startAgents(({ turn }) => (turn > 14 ? report() : turn % 2 ? check : work(turn)));
  expect(await progress.agent()).toEqual(done);
});

test("an inbox message is delivered once, after the results", async () => {
  const script = watched(worksFor(3));
  const { agent, ran } = await startAgents(script);
  await agent({ inbox: async () => (ran.length > 0 ? [{ key: "note", text: "Use tabs." }] : []) });
  expect(script.asked.map(({ lastText }) => lastText)).toEqual([
    "Do the task.",
    "worked 0\nUse tabs.",
    "worked 1",
    "worked 2",
  ]);
});

test("something said while a request is in flight is heard before the turn ends", async () => {
  const script = watched(async ({ turn }) => {
    if (turn === 0) await conversation.say("late", "One more thing.");
    return report();
  });
  const { open, run } = await startAgents(script);
  const conversation = await open();
  await conversation.say("task", "Go.");
  expect(await run(conversation)).toEqual(done);
  expect(script.asked.map(({ lastText }) => lastText)).toEqual(["Go.", "Received.\nOne more thing."]);
});

test("afterTool runs between a tool and the recording of its result", async () => {
  const { agent, ran } = await startAgents(inOrder(work(1), report()));
  const store = memoryStore();
  const seen = [];
  await agent({
    store,
    afterTool: async (tool) => seen.push([tool.name, ran.length, store.entries.at(-1).kind]),
  });
  expect(seen[0]).toEqual(["work", 1, "started"]);
});

test("options that a model lacks are not sent to it", async () => {
  const { agent, server } = await startAgents(() => report());
  for (const model of ["claude-opus-5-6", "claude-haiku-4-5-20251001"])
    await agent({ opening: { model, effort: "high" } });
  expect(server.requests.map(({ body }) => [body.thinking, body.output_config])).toEqual([
    [{ type: "adaptive" }, { effort: "high" }],
    [undefined, undefined],
  ]);
});
