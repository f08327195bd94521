import { expect, test } from "vitest";
import { agentProject, numbered, report, writeAndReport } from "../support/agent-project.ts";
import { call, httpError } from "../support/messages-server.ts";
import { until } from "../support/scratch.ts";

test("50 tasks complete on their first attempt while 30% of requests fail in mixed ways", async () => {
  const { run, git, server, events } = await agentProject(writeAndReport, numbered(50), {
    server: { faultRate: 0.3 },
  });
  const result = await run(["--jobs", 16, "--attempts", 1]);
  expect(result.code, result.text).toBe(0);
  const files = numbered(50).map((_, i) => `${i + 1}.txt:${i + 1}`);
  expect(git("grep", "", "result", "--", "*.txt").replaceAll("result:", "").split("\n").sort()).toEqual(
    files.sort(),
  );
  expect(git("rev-list", "--count", "main..result")).toBe("50");
  expect(await events(/attempt_failed/)).toEqual([]);
  const failed = server.requests.filter(({ delivered }) => !delivered);
  expect(new Set(failed.map(({ fault, status }) => fault ?? status)).size).toBe(6);
  expect(server.requests.length - failed.length).toBe(100);
});

test("16 agents all finish on an API that admits 2 at a time", async () => {
  const waiting = new Set();
  let open: () => void;
  const full = new Promise<void>((resolve) => {
    open = resolve;
  });
  const script = async (request) => {
    // The first reply warms the cache. Later ones are held until the API has had to turn someone away.
    if (waiting.add(request.taskId).size > 1) await full;
    return writeAndReport(request);
  };
  const { start, runArgs, server, events } = await agentProject(script, numbered(16), {
    server: { maxConcurrent: 2 },
  });
  const { done } = start([...runArgs, "--jobs", 16, "--attempts", 1]);
  await until(() => server.requests.some(({ status }) => status === 429));
  open();
  expect((await done).code).toBe(0);
  expect(await events(/model.throttled/)).not.toEqual([]);
});

test("a bad key, an unknown model, no credit and an outage each pause the run once, and it resumes", async () => {
  let fault: object | undefined;
  const { run, resume, events, task } = await agentProject(
    (request) => fault ?? writeAndReport(request),
    numbered(3),
    {
      config: { outageSeconds: 0.3, attempts: 1 },
    },
  );
  const expectPause = (result, pauseReason, cause) => {
    expect(result.code, result.text).toBe(3);
    expect(result.json).toMatchObject({ status: "paused", pauseReason });
    expect(result.text).toContain(cause);
    expect([1, 2, 3].map((id) => task(id).status)).toEqual(["pending", "pending", "pending"]);
  };
  expectPause(await run([], { ANTHROPIC_API_KEY: "sk-ant-dummy-wrong" }), "credentials", "invalid x-api-key");
  expectPause(await resume("--model", "claude-none"), "credentials", "claude-none");
  fault = httpError(400, { message: "Your credit balance is too low" });
  expectPause(await resume("--model", "claude-sonnet-5-6"), "quota", "credit balance");
  fault = httpError(503, { message: "down for repairs" });
  expectPause(await resume(), "outage", "down for repairs");
  fault = undefined;
  expect((await resume()).code).toBe(0);
  expect((await events(/model.paused|attempt_failed/)).map(({ event }) => event)).toEqual(
    Array(4).fill("model.paused"),
  );
});

test("when a model is withdrawn in the middle of a task, another takes over with the edits and the brief", async () => {
  const script = ({ model, turn }) => {
    if (model === "claude-haiku-4-5") return report();
    return turn === 0
      ? call("write_file", { path: "a.txt", content: "kept" })
      : httpError(404, { message: `model: ${model}` });
  };
  const { run, resume, git, server } = await agentProject(script, [
    { subject: "Write", description: "Mind the gap." },
  ]);
  expect((await run()).code).toBe(3);
  expect((await resume("--model", "claude-haiku-4-5")).code).toBe(0);
  expect(git("show", "result:a.txt")).toBe("kept");
  expect(JSON.stringify(server.requests.at(-1).body.messages)).toMatch(/Mind the gap.*write_file a.txt/);
});

test("a pause does not give an agent its steps anew", async () => {
  let down = true;
  const script = ({ turn }) => (turn === 2 && down ? httpError(402) : call("glob", { pattern: `${turn}*` }));
  const { run, resume, server } = await agentProject(script, numbered(1));
  expect((await run(["--max-steps", 3, "--attempts", 1])).code).toBe(3);
  down = false;
  expect((await resume()).code).toBe(1);
  expect(server.requests.filter(({ delivered }) => delivered)).toHaveLength(3);
});

test("agents that never report, repeat themselves or never end are failed with the reason", async () => {
  const script = ({ taskId, turn }) =>
    ["All done!", call("read_file", { path: "missing" }), call("glob", { pattern: `${turn}*` })][taskId - 1];
  const { run, task, server } = await agentProject(script, numbered(3));
  expect((await run(["--max-steps", 8, "--attempts", 1])).code).toBe(1);
  const ending = (id) => [
    task(id).status,
    server.requests.filter(({ taskId }) => taskId === id).length,
    task(id).output.summary,
  ];
  expect([1, 2, 3].map(ending)).toEqual([
    ["failed", 3, expect.stringContaining("without calling TaskOutput")],
    ["failed", 5, expect.stringContaining("same failing read_file call")],
    ["failed", 8, expect.stringContaining("--max-steps")],
  ]);
});

test("a wait that the API asks for does not run out a task's time", async () => {
  const replies = [
    httpError(429, { headers: { "retry-after": "6" } }),
    report("Nothing to do.", { noChanges: true }),
  ];
  const { run } = await agentProject(() => replies.shift(), numbered(1), {
    config: { taskTimeout: 5, attempts: 1 },
  });
  const result = await run();
  expect(result.code, result.text).toBe(0);
});
