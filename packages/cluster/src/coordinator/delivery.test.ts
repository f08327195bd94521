import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DamagedTranscript, senderLost } from "@muster/agent";
import { WorkerLost, withDefaults } from "@muster/engine";
import { Repository } from "@muster/git";
import { expect, onTestFinished, test } from "vitest";
import { makeScratch } from "../../../../test/support/scratch.ts";
import { makeBundle } from "../protocol/bundles.ts";
import { PIECE } from "../protocol/frames.ts";
import { Line } from "../worker/line.ts";
import { Delivery } from "./delivery.ts";

const said = (text) => ({ kind: "said", key: "k", text });
const output = { status: "needs_input", summary: "Which?" };

/** A delivery and its line, over a network that repeats every frame. `drop` may lose frames on their way back. */
async function connected({ drop = (_frame) => false } = {}) {
  const [here, there] = [makeScratch(), makeScratch()];
  const base = here.init();
  there.git("clone", "-q", here.dir, ".");
  const [repo, clone] = await Promise.all([here, there].map(({ dir, env }) => Repository.open(dir, { env })));
  const run = { repo, settings: withDefaults({}), exclude: [".tasks"], folder: join(here.root, "run") };
  const kept = { entries: [], edits: [], settlements: [] };
  const port = {
    transcript: { load: async () => kept.entries, append: async (entry) => kept.entries.push(entry) },
    meter: {
      admit: async () => ({ id: "ticket", maxTokens: 1 }),
      settle: async (_ticket, result) => kept.settlements.push(result),
    },
    keepEdits: async (commit) => kept.edits.push(commit),
  };
  const network = (hear) => ({
    inbox: "inbox",
    async send(_channel, frame) {
      if (!drop(frame)) for (const copy of [frame, frame]) setImmediate(() => hear(copy));
      return 1;
    },
  });
  const terms = { coordinator: "coordinator", job: "job", worker: "far" };
  const line = new Line(
    network((frame) => delivery.hear(frame)),
    terms,
  );
  const station = { run, bus: network((frame) => line.hear(frame)) };
  const delivery = new Delivery(station, { delivery: line.id, worker: "far", from: "inbox" });
  const result = delivery.runAttempt({ base }, port, new AbortController().signal).catch((error) => error);
  onTestFinished(() => {
    line.close("the test is over");
    for (const scratch of [here, there]) scratch.remove();
  });
  const bundleOf = (commit) => makeBundle(clone, { wants: [commit], haves: [base] }, 1);
  return { there, base, run, port, kept, line, delivery, result, bundleOf };
}

test("a call is carried out once, whole, although frames are repeated and replies are lost", async () => {
  let losses = 2;
  const drop = ({ type, seq }) => type === "reply" && seq === 2 && losses-- > 0;
  const { line, kept } = await connected({ drop });
  const long = said("😀é".repeat(PIECE * 0.8));
  await line.call("appendTranscript", long);
  await line.call("appendTranscript", said("next"));
  expect(losses).toBeLessThan(0);
  expect(kept.entries).toEqual([long, said("next")]);
  expect(await line.call("loadTranscript", null)).toEqual(kept.entries);
});

test("an open request of a lost worker is booked at its worst case", async () => {
  const { line, kept, delivery, result } = await connected();
  const counts = { inputTokens: 1, prefixTokens: 0, maxTokens: 1, preferredTokens: 1 };
  await line.call("admit", { account: "1", model: "m", prefix: "p", ...counts });
  delivery.end(new WorkerLost("far", "vanished", "its job stalled"));
  expect(await result).toBeInstanceOf(WorkerLost);
  expect(kept.settlements).toEqual([senderLost]);
});

test("a damaged transcript fails the attempt, and not the run", async () => {
  const { line, port, result } = await connected();
  port.transcript.load = () => Promise.reject(new DamagedTranscript("task-1.1.jsonl", 3));
  await expect(line.call("loadTranscript", null)).rejects.toThrow();
  expect((await result).setback.reason).toBe("Line 3 of task-1.1.jsonl is damaged.");
});

test("only a whole, well-formed child of the base that leaves the board alone is kept", async () => {
  const { there, base, line, kept, bundleOf, result } = await connected();
  const send = async (commit, bundle) =>
    line.call("keepEdits", { commit, bundle: bundle ?? (await bundleOf(commit)) });
  const git = (input, ...args) => execFileSync("git", args, { cwd: there.dir, env: there.env, input });
  const good = there.commit({ "a.txt": "a\n" });
  const grandchild = there.commit({ "b.txt": "b\n" });
  there.git("reset", "-q", "--hard", base);
  const onBoard = there.commit({ ".tasks/task_1.json": "{}" });
  const tree = git(`040000 tree ${there.git("rev-parse", `${base}^{tree}`)}\t.git\n`, "mktree");
  const intoGit = there.git("commit-tree", "-p", base, "-m", "Bad", tree.toString().trim());
  const withoutFiles = git(`${good}\n`, "pack-objects", "--stdout", "-q").toString("base64");

  await expect(send(good, withoutFiles)).rejects.toThrow("bundle was refused");
  await expect(send(good, (await bundleOf(good)).slice(0, 100))).rejects.toThrow("bundle was refused");
  await expect(send(intoGit)).rejects.toThrow(".git");
  await expect(send(grandchild)).rejects.toThrow("not a child of the task's base");
  await expect(send(onBoard)).rejects.toThrow("on the board");
  await send(good);
  expect(kept.edits).toEqual([good]);

  const outcome = { kind: "attempted", result: { kind: "question", output, commit: onBoard } };
  await line.call("finish", outcome).catch(() => {});
  expect((await result).message).toContain("a commit that it had not sent");
});

test("a worker can write no file but a log, and no event but its attempt's", async () => {
  const { line, run } = await connected();
  await expect(line.call("log", { path: "logs/../run.log", data: "" })).rejects.toThrow("malformed");
  await expect(line.call("emit", { event: "run.cancelled" })).rejects.toThrow("malformed");
  expect(existsSync(run.folder)).toBe(false);
});
