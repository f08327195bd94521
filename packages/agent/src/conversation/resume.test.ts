import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { call, DUMMY_KEY, say } from "../../../../test/support/messages-server.ts";
import {
  done,
  memoryStore,
  report,
  scratchFile,
  startAgents,
  turns,
  watched,
  work,
  worksFor,
} from "../agents.fixture.ts";
import { defineTool, fileTranscript, renderTranscript, transcriptEntrySchema } from "../index.ts";

test("from every prefix of a transcript, no reply is bought again and no call runs twice", async () => {
  const before = turns(
    [work(1), call("look", { n: 2 }), work(3)],
    "Thinking aloud.",
    { content: work(99), stopReason: "max_tokens" },
    [work(4), call("look", { n: 4, bytes: 30_000 })],
  );
  const after = turns(work(5), [report(), work(98)]);
  const script = (request) => {
    if (request.lastText.includes("Reply with the notes alone")) return "Notes.";
    return (request.firstText.includes("fresh one") ? after : before)(request);
  };
  const { agent, server, ran } = await startAgents(script, {
    models: { "claude-sonnet-5-6": { compactAtTokens: 8000 } },
  });
  const whole = memoryStore();
  expect(await agent({ store: whole })).toEqual(done);
  expect(ran).toEqual([1, 3, 4, 5]);
  expect(new Set(whole.entries.map((entry) => transcriptEntrySchema.parse(entry).kind)).size).toBe(8);
  const count = (entries, ...kinds) => entries.filter(({ kind }) => kinds.includes(kind)).length;

  for (let length = 0; length <= whole.entries.length; length++) {
    const prefix = whole.entries.slice(0, length);
    const store = memoryStore(prefix);
    [ran.length, server.requests.length] = [0, 0];
    expect(await agent({ store })).toEqual(done);
    expect(ran).toEqual([1, 3, 4, 5].slice(count(prefix, "started")));
    const interrupted = store.entries.filter(
      ({ kind, text }) => kind === "result" && text.includes("interrupted"),
    );
    expect(interrupted).toHaveLength(prefix.at(-1)?.kind === "started" ? 1 : 0);
    expect(server.requests).toHaveLength(
      count(store.entries, "reply", "compacted") - count(prefix, "reply", "compacted"),
    );
    expect(count(store.entries, "reply")).toBe(count(whole.entries, "reply"));
  }
});

test.each([
  [false, 1, /interrupted.*Resumed\.$/s],
  [true, 2, /^slept\nResumed\.$/],
])("an aborted call with repeatable %s runs %i times in all", async (repeatable, runs, heard) => {
  const stop = new AbortController();
  const reason = new Error("Ctrl-C");
  let count = 0;
  const sleep = defineTool({
    name: "sleep",
    description: "",
    schema: z.object({}),
    repeatable,
    run(_, { signal }) {
      if (count++ === 0) stop.abort(reason);
      signal.throwIfAborted();
      return "slept";
    },
  });
  const script = watched(turns(call("sleep"), report()));
  const { agent, open, run } = await startAgents(script, { tools: [sleep] });
  const store = memoryStore();
  await expect(agent({ store, signal: stop.signal })).rejects.toBe(reason);
  const resumed = await open(store);
  expect([resumed.isNew, resumed.has("task"), resumed.has("resumed")]).toEqual([false, true, false]);
  await resumed.say("resumed", "Resumed.");
  expect(await run(resumed)).toEqual(done);
  expect(count).toBe(runs);
  expect(script.asked[1].lastText).toMatch(heard);
});

test("the stored opening is sent, whatever the program now says", async () => {
  const { agent, open, run, server } = await startAgents(() => report());
  const store = memoryStore();
  await agent({ store });
  const reopened = await open(store, {
    system: "Changed.",
    context: "",
    tools: [],
  });
  await reopened.say("again", "Again.");
  expect(await run(reopened)).toEqual(done);
  const [first, second] = server.requests.map(({ body }) => [body.model, body.system, body.tools]);
  expect(second).toEqual(first);
});

test("a conversation paused for an unknown model continues with another", async () => {
  const { agent } = await startAgents(() => report());
  const store = memoryStore();
  await expect(agent({ store, opening: { model: "claude-typo" } })).rejects.toMatchObject({
    name: "Paused",
    message: expect.stringMatching(/claude-typo.*--model/),
  });
  expect(await agent({ store })).toEqual(done);
});

test("a reply that cannot be recorded is still paid for", async () => {
  const { agent, ledger, server } = await startAgents(() => report());
  const store = memoryStore();
  const append = (entry) =>
    entry.kind === "reply" ? Promise.reject(new Error("full")) : store.append(entry);
  await expect(agent({ store: { ...store, append } })).rejects.toThrow("full");
  expect(ledger.totals().total.costUsd).toBeCloseTo(server.usage().cost, 9);
});

test("a transcript file is private, and neither it nor any request holds a secret", async () => {
  const leak = defineTool({
    name: "env",
    description: "",
    schema: z.object({}),
    run: () => `KEY=${DUMMY_KEY} \ud83d`,
  });
  const { agent, server } = await startAgents(turns([say(DUMMY_KEY), call("env")], report(DUMMY_KEY)), {
    tools: [leak],
  });
  const path = scratchFile("deep/1.jsonl");
  const outcome = await agent({
    store: fileTranscript(path),
    task: DUMMY_KEY,
    opening: { system: DUMMY_KEY },
  });
  expect(outcome.value).toEqual({ summary: "[redacted]" });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  for (const text of [readFileSync(path, "utf8"), JSON.stringify(server.requests)]) {
    expect(text).not.toContain(DUMMY_KEY);
    expect(text).toContain("KEY=[redacted] \ufffd");
  }
});

test("a torn last line is dropped, and a damaged or newer transcript is refused by name", async () => {
  const { agent, open } = await startAgents(worksFor(1));
  const path = scratchFile("1.jsonl");
  const store = fileTranscript(path);
  await open(store);
  appendFileSync(path, '{"kind":"sa');
  expect(await agent({ store })).toEqual(done);
  const lines = readFileSync(path, "utf8").split("\n");
  writeFileSync(path, lines.with(2, "<<<<<<<").join("\n"));
  await expect(store.load()).rejects.toThrow(`Line 3 of ${path} is damaged`);
  writeFileSync(path, lines.join("\n").replace('"version":1', '"version":2'));
  await expect(store.load()).rejects.toThrow(/format 2.*Upgrade/);
});

test("a rendered transcript shows each step, and a model's text stays text", async () => {
  const { agent } = await startAgents(turns([say("\x1b[2Jhi\nResult"), work(7)], report()));
  const store = memoryStore();
  await agent({ store });
  const text = renderTranscript(store.entries);
  expect(text).toContain(
    'Model\n  \\x1b[2Jhi\n  Result\n\nCall work\n  {\n    "n": 7\n  }\n\nResult\n  worked 7\n',
  );
  expect(text).toMatch(/^Opened with claude-sonnet-5-6.*Muster\n {2}Do the task\..*Turn ended\n$/s);
});
