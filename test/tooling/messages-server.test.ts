import { describe, expect, onTestFinished, test } from "vitest";
import Anthropic from "../../packages/agent/node_modules/@anthropic-ai/sdk/index.mjs";
import {
  call,
  cutSocket,
  endEarly,
  httpError,
  say,
  stall,
  startMessagesServer,
  streamError,
} from "../support/messages-server.ts";
import { until } from "../support/scratch.ts";

const user = (content) => ({ role: "user", content });
const marked = (text, ttl?) => ({ type: "text", text, cache_control: { type: "ephemeral", ttl } });
const base = {
  model: "claude-sonnet-5-6",
  max_tokens: 1000,
  thinking: { type: "adaptive" },
  system: "Be brief.",
  tools: [{ name: "look", input_schema: { type: "object" } }],
  messages: [user("Goal\n# Your task: #7 Rename it\nDetails")],
};

async function start(script = () => say("ok"), options = {}) {
  const server = await startMessagesServer(script, options);
  onTestFinished(() => server.close());
  const stream = (changes = {}, apiKey = server.env.ANTHROPIC_API_KEY) =>
    new Anthropic({ apiKey, authToken: null, baseURL: server.url, maxRetries: 0 }).messages.stream({
      ...base,
      ...changes,
    });
  return { server, stream, ask: (...args) => stream(...args).finalMessage() };
}

async function secondTurn(ask) {
  const { content } = await ask();
  const result = { type: "tool_result", tool_use_id: content[1].id, content: "seen", is_error: true };
  return structuredClone({
    ...base,
    messages: [...base.messages, { role: "assistant", content }, user([result])],
  });
}

test("the SDK holds a conversation with a script", async () => {
  const seen = [];
  const input = { path: "naïve 😀.js".repeat(9) };
  const { server, ask } = await start((request) =>
    seen.push(request) === 1 ? call("look", input) : say("done"),
  );
  const next = await secondTurn(ask);
  expect(next.messages[1].content).toMatchObject([{ type: "thinking" }, { name: "look", input }]);
  next.system = [marked(base.system)];
  expect(await ask(next)).toMatchObject({ stop_reason: "end_turn", content: [{}, { text: "done" }] });
  expect(seen[1]).toMatchObject({
    role: "worker",
    turn: 1,
    taskId: 7,
    subject: "Rename it",
    lastText: "seen",
  });
  expect(seen[1].results).toEqual([{ name: "look", text: "seen", isError: true }]);
  expect(server.requests.map((request) => request.delivered)).toEqual([true, true]);
  expect(server.violations).toEqual([]);
});

test.each([
  ["a call with no result", (b) => b.messages.splice(2, 1, user("hi")), /without tool_result/],
  ["a result with no call", (b) => b.messages[1].content.pop(), /has no tool_use/],
  ["text before a result", (b) => b.messages[2].content.unshift(say("hi")), /come first/],
  ["an edited system prompt", (b) => Object.assign(b, { system: "Other" }), /were changed/],
  ["an edited tool", (b) => Object.assign(b.tools[0], { description: "x" }), /were changed/],
  ["an edited message", (b) => b.messages.splice(0, 1, user("Other")), /were changed/],
  ["altered thinking", (b) => Object.assign(b.messages[1].content[0], { thinking: "x" }), /modified/],
  ["dropped thinking", (b) => b.messages[1].content.shift(), /dropped/],
  ["empty text", (b) => b.messages[2].content.push(say(" ")), /non-empty/],
  ["empty content", (b) => b.messages.push(user([])), /non-empty/],
  ["a final assistant message", (b) => b.messages.pop(), /end with a user/],
  ["five breakpoints", (b) => b.messages.push(user([..."abcde"].map((c) => marked(c)))), /maximum of 4/],
  ["a forced tool", (b) => Object.assign(b, { tool_choice: { type: "any" } }), /forced/],
  ["sampling", (b) => Object.assign(b, { temperature: 0 }), /sampling/],
  ["an option the model lacks", (b) => Object.assign(b, { model: "claude-haiku-4-5" }), /adaptive/],
])("%s is refused", async (_name, spoil, reason) => {
  const { server, ask } = await start(() => call("look"));
  const next = await secondTurn(ask);
  spoil(next);
  await expect(ask(next)).rejects.toMatchObject({ status: 400 });
  expect(server.violations).toEqual([expect.stringMatching(reason)]);
});

test("a wrong key, an unknown model and a long prompt are refused and not billed", async () => {
  const { server, ask } = await start(undefined, { contextTokens: 5 });
  await expect(ask({}, "wrong")).rejects.toMatchObject({ status: 401 });
  await expect(ask({ model: "none" })).rejects.toMatchObject({ status: 404 });
  await expect(ask()).rejects.toThrow(/prompt is too long/);
  expect(server.usage().cost).toBe(0);
});

test("max_tokens leaves a call with arguments missing", async () => {
  const { ask } = await start(() => call("look", { path: "a", content: "x".repeat(9000) }));
  const reply = await ask();
  expect(reply).toMatchObject({ stop_reason: "max_tokens", usage: { output_tokens: 1000 } });
  expect(reply.content[1].input).toEqual({ path: "a" });
});

test.each([streamError(), cutSocket(), endEarly(), stall()])("$fault fails and is billed", async (fault) => {
  const { server, stream } = await start(() => fault);
  const reply = stream();
  if (fault.fault === "stall") reply.on("text", () => reply.abort());
  await expect(reply.finalMessage()).rejects.toThrow();
  expect(server.requests).toMatchObject([{ status: 200, delivered: false }]);
  const { input, output, cost } = server.usage();
  expect(input).toBeGreaterThan(0);
  expect(cost).toBeCloseTo((input * 2 + output * 10) / 1e6, 12);
});

test("requests beyond the limit get 429 with a wait", async () => {
  const held = [];
  const { server, ask } = await start(() => new Promise((resolve) => held.push(resolve)), {
    maxConcurrent: 1,
  });
  const first = ask();
  await until(() => held.length);
  expect((await ask().catch((error) => error)).headers.get("retry-after")).toBe("1");
  held[0](httpError(529));
  await expect(first).rejects.toMatchObject({ status: 529 });
  expect(server.peakConcurrency).toBe(1);
});

test("a seed repeats its mix of faults", async () => {
  const outcomes = async () => {
    const { server, ask } = await start(undefined, { faultRate: 0.5, seed: 3 });
    for (let i = 0; i < 25; i++) await ask().catch(() => {});
    return server.requests.map((request) => request.fault ?? request.status);
  };
  const first = await outcomes();
  expect(new Set(first).size).toBeGreaterThan(3);
  expect(await outcomes()).toEqual(first);
});

describe("the prompt cache", () => {
  const long = "word ".repeat(600);
  const read = async (reply) => (await reply).usage.cache_read_input_tokens;

  test("holds a long enough prefix for one model until it expires", async () => {
    let time = 0;
    const { ask } = await start(undefined, { now: () => time });
    const system = [marked(long)];
    const written = (await ask({ system })).usage.cache_creation_input_tokens;
    expect(written).toBeGreaterThan(750);
    time += 299_000;
    expect(await read(ask({ system, messages: [user("Other")] }))).toBe(written);
    expect(await read(ask({ system, model: "claude-opus-5-6" }))).toBe(0);
    expect(await read(ask({ system, tools: [] }))).toBe(0);
    time += 301_000;
    expect(await read(ask({ system }))).toBe(0);
    expect((await ask({ system: [marked("short")] })).usage.cache_creation_input_tokens).toBe(0);
  });

  test("looks back 20 blocks from a breakpoint", async () => {
    const { ask } = await start();
    const grown = (count, text) =>
      ask({
        cache_control: { type: "ephemeral" },
        messages: [user([long, ...Array(count).fill(text)].map(say))],
      });
    await grown(0, "");
    expect(await read(grown(20, "a"))).toBe(0);
    expect(await read(grown(19, "b"))).toBeGreaterThan(750);
  });

  test("cannot be read before the response that writes it begins", async () => {
    const held = [];
    const { server, ask } = await start(() => new Promise((resolve) => held.push(resolve)));
    const both = [1, 2].map(() => ask({ system: [marked(long)] }));
    await until(() => held.length === 2);
    for (const release of held) release(say("ok"));
    await Promise.all(both);
    expect(server.usage().cacheRead).toBe(0);
  });
});
