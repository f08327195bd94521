import { expect, test } from "vitest";
import { agentProject, report, writeAndReport } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";

test("goal, constraints, brief, checklist and the open problem survive compaction word for word", async () => {
  const step = (done) => call("todo_write", { steps: [{ text: "Count the ünits twice", done }] });
  const read = (offset) => call("read_file", { path: "big.txt", offset });
  const opening = [call("write_file", { path: "a.txt", content: "wrong" }), report(), step(false)];
  let fresh: string | undefined;
  const script = ({ turn, firstText, lastText, allText }) => {
    if (lastText.includes("Reply with the notes alone")) return "The file is long.";
    if (!firstText.includes("<your_notes>")) return opening[turn] ?? read(turn);
    fresh ??= allText;
    return [call("write_file", { path: "a.txt", content: "right" }), step(true), report()];
  };
  const accept = ["grep -q right a.txt || { echo a.txt says $(cat a.txt); exit 1; }"];
  const { run, git } = await agentProject(
    script,
    [{ subject: "Fix", description: "Keep `$&` as it is.", accept }],
    {
      files: { "big.txt": "a line of some length\n".repeat(900) },
      plan: { constraints: ["Never touch big.txt"] },
      config: { models: { "claude-sonnet-5-6": { compactAtTokens: 15_000 } } },
    },
  );
  expect((await run()).code).toBe(0);
  expect(git("show", "result:a.txt")).toBe("right");
  const kept = [
    "Number the files",
    "Never touch big.txt",
    "Keep `$&` as it is.",
    "[ ] Count the ünits twice",
    "a.txt says wrong",
    "The file is long.",
  ];
  for (const text of kept) expect(fresh).toContain(text);
});

test("each role has its model and effort, and the lead and a dependent see only a bounded summary", async () => {
  const long = `Renamed it. ${"and so on ".repeat(300)}`;
  const lead = [
    call("task_create", { subject: "First", description: "PRIVATE-BRIEF" }),
    call("task_create", { subject: "Second", blockedBy: [1] }),
    "Planned.",
  ];
  const seen = { lead: "", second: "" };
  const script = (request) => {
    const { role, taskId, turn, allText, lastText } = request;
    if (role === "lead") {
      seen.lead = allText;
      return lastText.includes("GAVE-UP") && !lastText.includes("Renamed it")
        ? call("task_get", { task_id: 1 })
        : (lead[turn] ?? "No idea.");
    }
    if (taskId === 1) return turn === 0 ? ["PRIVATE-THOUGHT", writeAndReport(request)] : report(long);
    seen.second = allText;
    return call("TaskOutput", { status: "failed", summary: "GAVE-UP" });
  };
  const { start, server } = await agentProject(script, [], {
    config: {
      effort: "low",
      leadEffort: "max",
      lastAttemptModel: "claude-haiku-4-5",
      attempts: 2,
      leadRounds: 1,
    },
  });
  const result = await start(["run", "Rename it", "--yes"]).done;
  expect(result.code, result.text).toBe(1);
  const used = server.requests.map(
    ({ role, taskId, body }) => `${taskId ?? role} ${body.model} ${body.output_config?.effort}`,
  );
  expect([...new Set(used)]).toEqual([
    "lead claude-opus-5-6 max",
    "1 claude-sonnet-5-6 low",
    "2 claude-sonnet-5-6 low",
    "2 claude-haiku-4-5 undefined",
  ]);
  expect(seen.second).toContain("Renamed it.");
  expect(seen.second).not.toContain(long.trim());
  expect(seen.second).not.toContain("PRIVATE");
  expect(seen.lead).toContain("Renamed it.");
  expect(seen.lead).not.toContain("PRIVATE-THOUGHT");
});
