import { expect, test } from "vitest";
import {
  create,
  deliverables,
  done,
  held,
  keep,
  makes,
  scripted,
  update,
  write,
} from "../support/lead-project.ts";
import { call } from "../support/messages-server.ts";
import { until } from "../support/scratch.ts";

const touch = (name, more = {}) => ({ key: name, subject: name, run: `echo old > ${name}`, ...more });
const agent = (name, more = {}) => ({ key: name, subject: name, description: `Write ${name}`, ...more });
const rewrite = (name) => ({ run: `echo new > ${name}`, accept: [`grep -q new ${name}`] });
const claims = (events) =>
  events
    .filter(({ event }) => event === "task.claimed")
    .map(({ taskId }) => taskId)
    .sort((a, b) => a - b);

test("an amendment during a run of 10 tasks redoes only the 2 that it affects", async () => {
  const [useless, unaffected] = [held(write("t5", "old\n")), held(write("t6"))];
  const p = await scripted({
    lead: [
      [
        call("run_update", { constraints: ["Say new, not old"] }),
        create("Correct t2", rewrite("t2")),
        update(5, { description: "Write new in t5" }),
        keep([1, 3, 4, 6, 7, 8, 9, 10], "it never says old"),
      ],
      "Two tasks are affected",
      keep([2], "its correction follows"),
      "Sorted",
    ],
    5: [useless.reply, [write("t5", "new\n"), done()]],
    6: [unaffected.reply, done()],
  });
  const tasks = [
    ...["t1", "t2", "t3", "t4"].map((name) => touch(name)),
    agent("t5"),
    agent("t6"),
    ...["t7", "t8", "t9", "t10"].map((name) => touch(name, { blockedBy: ["t6"] })),
  ];
  const run = p.start(p.planFile({ tasks }));
  await until(() => useless.reached && unaffected.reached && [1, 2, 3, 4].every((id) => p.task(id).commit));
  const before = p.task(1).commit;

  const amended = await p.muster("amend", "Say new in t2 and t5", "--yes");
  expect(amended.code, amended.text).toBe(0);
  for (const line of [
    "+ constraint: Say new, not old",
    "+ #11 Correct t2",
    "= #1 t1: stays, because it never says old",
    '"Write t5" → "Write new in t5"',
  ]) {
    expect(amended.stdout).toContain(line);
  }
  expect(p.heard.lead).toMatch(/No reason is given for leaving #?2 unchanged/);
  unaffected.release();
  const { json } = await run.done;
  useless.release();

  const { summary, events, report } = deliverables(json);
  expect(json.status).toBe("completed");
  expect(claims(events)).toEqual([1, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11]);
  expect(p.task(1).commit).toBe(before);
  expect(["t1", "t2", "t5"].map((name) => p.git("show", `${json.branch}:${name}`))).toEqual([
    "old",
    "new",
    "new",
  ]);
  for (const id of [5, 6]) expect(p.heard[id]).toContain("Say new, not old");
  expect(summary.amendments).toMatchObject([{ request: "Say new in t2 and t5" }]);
  expect(report).toContain("stays, because it never says old");
});

test("a task that lands while the lead thinks goes back to it, and a told worker adjusts before it lands", async () => {
  const [quick, slow] = [held([write("a", "old\n"), done()]), held([write("b", "old\n"), done()])];
  const thinking = held("Rewrote it");
  const p = await scripted({
    lead: [
      [
        update(1, { description: "Write new in a" }),
        call("task_tell", { task_id: 2, message: "Say new in b" }),
        update(3, { status: "cancelled", reason: "obsolete" }),
        update(4, rewrite("d")),
      ],
      thinking.reply,
      [keep([1]), create("Correct a", rewrite("a"))],
      "Corrected",
    ],
    1: [quick.reply],
    2: [slow.reply, [write("b", "new\n"), done()]],
  });
  const later = { blockedBy: ["a"] };
  const run = p.start(
    p.planFile({
      tasks: [agent("a"), agent("b"), touch("c", { ...later, accept: ["grep old c"] }), touch("d", later)],
    }),
  );
  await until(() => quick.reached && slow.reached);
  const amend = p.start(["amend", "Say new", "--yes", "--json"]);
  await until(() => thinking.reached);
  quick.release();
  await until(() => p.task(1).commit);
  thinking.release();
  const amended = (await amend.done).json;
  expect(amended).toMatchObject({ status: "applied", live: true });
  expect(amended.changes).toContain("- your check of #3: grep old c");
  expect(p.heard.lead).toContain("Create a corrective task instead");
  slow.release();

  const { json } = await run.done;
  expect(json.status).toBe("completed");
  expect(claims(deliverables(json).events)).toEqual([1, 2, 2, 4, 5]);
  expect(p.git("grep", "-e", "old", "-e", "new", json.branch).replaceAll(`${json.branch}:`, "")).toBe(
    "a:new\nb:new\nd:new",
  );
  expect(json.warnings).toContainEqual(expect.stringContaining("Your checks of #3 went with it"));
});

test("an amendment of a finished run survives a kill, waits for approval, and leaves no trace if discarded", async () => {
  const cut = held("Never heard");
  const p = await scripted({
    lead: [
      [keep([1]), create("b", rewrite("b"))],
      cut.reply,
      "Added b",
      [keep([1]), create("c", rewrite("c"))],
      "Added c",
    ],
  });
  await p.muster(...p.planFile({ tasks: [touch("a")] }));
  const killed = p.start(["amend", "Add b"]);
  await until(() => cut.reached);
  killed.child.kill("SIGKILL");
  await killed.done;
  cut.release();

  const waiting = await p.muster("amend", "Add b", "--json");
  expect([waiting.code, waiting.json.pauseReason]).toEqual([3, "approval"]);
  expect(waiting.json.changes.filter((line) => line.startsWith("+"))).toEqual(["+ #2 b"]);
  expect((await p.muster("amend", "--discard")).stdout).not.toMatch(/muster (run|resume)/);
  expect((await p.muster("status", "--json")).json).toMatchObject({
    status: "completed",
    amendments: [],
    pendingSteps: [],
  });

  expect((await p.muster("amend", "Add c")).code).toBe(3);
  await p.muster("approve");
  const { json } = await p.muster("resume", "--json");
  expect(json.status).toBe("completed");
  expect(p.git("diff", "--name-only", "main", json.branch)).toBe("a\nc");
});

test("a contradiction in an unapproved plan becomes a warning and a question, and the lead works the answer in", async () => {
  const p = await scripted({
    lead: [
      [create("a", rewrite("a")), create("b", rewrite("b"))],
      "Planned",
      call("ask_user", { question: "Keep the API, or remove it?", holds: [2] }),
      "They clash",
      [call("run_update", { constraints: [] }), update(2, rewrite("removed")), keep([1])],
      "Removed it",
    ],
  });
  await p.muster("plan", "Make a and b", "--constraints", "Keep the API");
  const amended = await p.muster("amend", "Remove the API");
  expect([amended.code, amended.stdout]).toEqual([3, expect.stringContaining("muster cancel")]);
  const paused = await p.muster("resume", "--yes", "--json");
  expect(paused.json).toMatchObject({
    pauseReason: "question",
    summary: expect.stringContaining("muster answer 3"),
  });
  expect(paused.json.warnings).toContainEqual(expect.stringContaining("Keep the API, or remove it?"));
  expect([1, 2].map((id) => p.task(id).status)).toEqual(["completed", "pending"]);

  await p.muster("answer", 3, "Remove it");
  expect((await p.muster("resume", "--yes", "--json")).json).toMatchObject({
    pauseReason: "approval",
    summary: expect.stringMatching(/the constraint: Keep the API\n.*muster approve/),
  });
  await p.muster("approve");
  const { json } = await p.muster("resume", "--json");
  expect(json.warnings.join()).not.toMatch(/need a decision|leaving #3/);
  expect(deliverables(json).report).toContain("Task 3 asked: Keep the API, or remove it?\n  - Remove it");
  expect(p.heard.lead).toContain("The user's answer: Remove it");
  expect(deliverables(json).summary).toMatchObject({ status: "completed", constraints: [] });
  expect(p.git("diff", "--name-only", "main", json.branch)).toBe("a\nremoved");
});

test("a live run follows an approval and an answer from another terminal", async () => {
  const busy = held(makes("a")[0]);
  const p = await scripted({
    lead: [
      [keep([1]), create("b", rewrite("b")), call("ask_user", { question: "Is b wanted?", holds: [2] })],
      "Asked",
      keep([1, 2, 3]),
      "It is wanted",
    ],
    1: [busy.reply],
  });
  const run = p.start(p.planFile({ tasks: [agent("a")] }));
  await until(() => busy.reached);
  expect((await p.muster("amend", "Add b, perhaps")).code).toBe(3);
  expect((await p.muster("approve")).stdout).toContain("The live run follows it.");
  await p.muster("answer", 3, "Yes");
  busy.release();
  const { json } = await run.done;
  expect(json.status).toBe("completed");
  expect(p.git("diff", "--name-only", "main", json.branch)).toBe("a\nb");
});
