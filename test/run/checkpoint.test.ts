import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { entryOf, readArchive, writeArchive } from "../../packages/engine/src/store/checkpoint/archive.ts";
import { agentProject, report } from "../support/agent-project.ts";
import { cloneOf } from "../support/clone.ts";
import { call, DUMMY_KEY, stall } from "../support/messages-server.ts";
import { repository } from "../support/project.ts";
import { awaitFile, planFile } from "../support/runs.ts";
import { until } from "../support/scratch.ts";

const ledgerOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a run killed in mid-request continues in a fresh clone, with its edits, its conversation and its spending", async () => {
  let wiped = false;
  const script = ({ taskId, turn }) => {
    if (turn === 0) return call("write_file", { path: `${taskId}.txt`, content: "kept\n" });
    return taskId === 2 && !wiped ? stall() : report();
  };
  const tasks = [{ subject: "First" }, { subject: "Second", blockedBy: ["t1"] }];
  const origin = await agentProject(script, tasks);
  const { server } = origin;
  const file = join(origin.root, "run.tar");
  const first = cloneOf(origin);
  const args = [
    "run",
    "--plan",
    join(origin.root, "plan.json"),
    "--yes",
    "--branch",
    "result",
    "--budget",
    5,
  ];
  first.write({ ".tasks/notes.txt": `my key is ${DUMMY_KEY}` });
  const run = first.start([...args, "--checkpoint", file], { env: server.env });
  await until(() => server.requests.length === 4);
  run.child.kill("SIGKILL");
  await run.done;
  wiped = true;
  const { manifest, entries } = await readArchive(file);
  const ledger = `runs/${manifest.runId}/spending.jsonl`;
  const reserved = ledgerOf(readFileSync(join(first.dir, ".tasks", ledger), "utf8")).at(-1).usd;
  first.remove();

  const board = [...entries].filter(([name]) => name.startsWith("board/"));
  expect(board.filter(([name]) => /state|lock/.test(name))).toEqual([]);
  const text = board.map(([, data]) => gunzipSync(data)).join("\n");
  expect(text).toContain("my key is ***");
  expect(text).not.toContain(DUMMY_KEY);

  const second = cloneOf(origin);
  const resumed = await second.start(["resume", "--from", file, "--json"], { env: server.env }).done;
  expect(resumed.code, resumed.text).toBe(0);
  expect(second.git("show", "result:1.txt", "result:2.txt")).toBe("kept\nkept");
  expect(server.requests.map(({ taskId, turn }) => `${taskId}.${turn}`)).toEqual([
    "1.0",
    "1.1",
    "2.0",
    "2.1",
    "2.1",
  ]);
  const summary = JSON.parse(readFileSync(join(resumed.json.reportPath, "..", "summary.json"), "utf8"));
  const answered = server.usage().cost - server.requests[3].cost;
  expect(summary.budgetUsd).toBe(5);
  expect(summary.spending.total.costUsd).toBeCloseTo(answered + reserved, 6);
  expect((await readArchive(file)).manifest.finished).toBe(true);
});

test("a deadline pauses the run, and only a sound checkpoint of this repository is restored", async () => {
  const origin = repository();
  const [file, bad, go] = ["run.tar", "bad.tar", "go"].map((name) => join(origin.root, name));
  const plan = planFile(origin, {
    tasks: [{ key: "a", subject: "Wait", run: `${awaitFile(go)}; echo 1 > one` }],
  });
  const args = ["run", "--plan", plan, "--yes", "--branch", "result", "--checkpoint", file, "--json"];
  expect((await origin.muster(...args, "--deadline", "soon")).stderr).toContain("such as 90s");
  const paused = await origin.muster(...args, "--deadline", "1s");
  expect([paused.code, paused.json.pauseReason]).toEqual([3, "deadline"]);

  const clone = cloneOf(origin);
  const whole = readFileSync(file);
  expect((await clone.muster(...args)).stderr).toContain("resume --from");
  expect(readFileSync(file).equals(whole)).toBe(true);
  rmSync(join(clone.dir, ".tasks"), { recursive: true });

  const refusal = async (where = clone, from = bad) => {
    const { code, stderr } = await where.muster("resume", "--from", from);
    expect([code, existsSync(join(where.dir, ".tasks", "runs"))]).toEqual([2, false]);
    expect(stderr).toContain(from);
    return stderr;
  };
  writeFileSync(bad, whole.subarray(0, whole.length / 2));
  expect(await refusal()).toContain("is damaged");
  writeFileSync(bad, "some other file");
  expect(await refusal()).toContain("is not a Muster checkpoint");
  writeFileSync(bad, whole.toString("latin1").replace('{"version":2', '{"version":7'), "latin1");
  expect(await refusal()).toContain("Upgrade Muster");
  const { manifest, entries } = await readArchive(file);
  entries.set("board/../outside.txt.gz", gzipSync("text"));
  await writeArchive(
    bad,
    { ...manifest },
    new Map([...entries].map(([name, data]) => [name, entryOf(data)])),
  );
  expect(await refusal()).toContain("is not a file of a board");
  expect(existsSync(join(clone.dir, "outside.txt"))).toBe(false);
  expect(await refusal(repository({ other: "project" }), file)).toContain("which this repository lacks");

  writeFileSync(go, "");
  const resumed = await clone.muster("resume", "--from", file, "--deadline", "1h");
  expect(resumed.code, resumed.text).toBe(0);
  expect(clone.git("show", "result:one")).toBe("1");
  // The first board may grow longer than the checkpoint's, and still lacks its work.

  appendFileSync(join(origin.dir, ".tasks", "events.jsonl"), "{}\n".repeat(10_000));
  expect((await origin.muster("resume")).stderr).toContain("that this board lacks");
});

test("a decision about a stopped run is in its checkpoint at once, so a wipe cannot undo a cancel", async () => {
  const script = () => call("TaskOutput", { status: "needs_input", summary: "Tabs or spaces?" });
  const tasks = [{ subject: "Ask" }, { subject: "Fail", run: "false" }];
  const origin = await agentProject(script, tasks, { plan: { attempts: 1 } });
  const file = join(origin.root, "run.tar");
  await origin.run(["--checkpoint", file]);
  origin.write({ ".tasks/notes.txt": `my key is ${DUMMY_KEY}` });
  const saved = async (path) => String(gunzipSync((await readArchive(file)).entries.get(`board/${path}.gz`)));
  for (const [args, status] of [
    [["answer", 1, "Spaces"], "pending"],
    [["retry", 2], "pending"],
  ]) {
    await origin.muster(...args);
    expect(JSON.parse(await saved(`task_${args[1]}.json`)).status).toBe(status);
  }
  // Those commands were not given the key.
  expect(await saved("notes.txt")).toMatch(/^my key is \*+$/);

  const whole = readFileSync(file);
  writeFileSync(file, "some other file");
  expect((await origin.muster("cancel", 2)).stderr).toContain("on this board, but not in the checkpoint");
  expect(readFileSync(file, "utf8")).toBe("some other file");
  writeFileSync(file, whole);

  await origin.muster("cancel");
  const { runId } = (await readArchive(file)).manifest;
  expect(JSON.parse(await saved(`runs/${runId}/run.json`)).status).toBe("cancelled");
});
