import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../packages/board/src/index.ts";
import { call } from "../support/messages-server.ts";
import { until } from "../support/scratch.ts";
import { kill, scripted, stage } from "./stage.ts";
import { BRANCH_MOVED, linesAt, runFolders, survivors, textAt, withFault } from "./witness.ts";

const append = { subject: "Append", run: "echo line >> log" };

/** A run that was killed after its task reached the branch, and before the board knew. */
async function killedAsItLanded() {
  const p = stage();
  await p.start(p.plan([append]), withFault({ how: "alone", matching: BRANCH_MOVED })).done;
  expect([p.task(1).status, p.landed()]).toEqual(["in_progress", ["log"]]);
  return p;
}

test.each([
  [["cancel"], 0],
  [["cancel", "1"], 1],
  [["claim", "--owner", "visitor"], 1],
  [["doctor", "--fix"], 0],
  [["clean"], 0],
])("%j first records what a killed run had landed", async (args, code) => {
  const p = await killedAsItLanded();
  expect(await p.muster(...args)).toMatchObject({ code });
  expect(p.task(1)).toMatchObject({ status: "completed", commit: p.git("rev-parse", "result") });
});

test("a commit for a task that had already landed is refused and kept", async () => {
  const p = await killedAsItLanded();
  const landed = p.git("rev-parse", "result").slice(0, 10);
  const { token } = await new Board(join(p.dir, ".tasks")).transact((tx) =>
    tx.claim(1, { owner: "visitor", hold: { kind: "open" } }),
  );
  p.write({ other: "mine" });
  p.git("add", "other");
  p.git("commit", "-qm", "Do it again");
  const report = ["--token", token, "--status", "completed", "--summary", "Done.", "--commit", "HEAD"];
  expect(await p.muster("output", 1, ...report)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`already landed as ${landed}`),
  });
  p.git("reset", "-q", "--hard", p.base);
  const { unlanded } = (await p.muster("clean", "--json")).json;
  expect(unlanded).toMatchObject([{ taskId: 1, dropped: false }]);
  expect([p.git("show", `${unlanded[0].ref}:other`), p.landed()]).toEqual(["mine", ["log"]]);
});

test("a cancel that comes as the branch moves leaves the task completed, with a warning", async () => {
  const p = stage();
  const run = p.start(p.plan([append]), withFault({ how: "pause", matching: BRANCH_MOVED }));
  await until(() => run.seen.stderr.includes("paused after"));
  await p.muster("cancel", 1);
  const { json } = await kill(run, "SIGCONT");
  expect(json.warnings).toContainEqual(expect.stringContaining("cancelled too late"));
  expect(p.task(1)).toMatchObject({ status: "completed", commit: p.git("rev-parse", "result") });
});

test("a cancel ends the task's verify, so that others land, and keeps a command's edits", async () => {
  const p = stage();
  const tasks = [
    { subject: "Never verified", run: "touch stuck" },
    { subject: "Behind it", run: `touch behind; ${p.hold("behind")}` },
    { subject: "Cut short", run: `echo hours > draft; ${p.hold("draft")}` },
  ];
  const run = p.start(p.plan(tasks, { verify: `if test -e stuck; then ${p.hold("verify")}; fi` }));
  await Promise.all(["verify", "draft"].map(p.reached));
  p.open("behind");
  await Promise.all([1, 3].map((id) => p.muster("cancel", id)));
  const { runId } = (await run.done).json;
  expect(p.landed()).toEqual(["behind"]);
  expect(p.git("show", `refs/muster/${runId}/task-3/1:draft`)).toBe("hours");
});

test("a holder in another container keeps the board until --take-over", async () => {
  const p = stage();
  const run = p.start(p.plan([{ subject: "Work", run: `touch work; ${p.hold("task")}` }], { attempts: 1 }));
  await p.reached("task");
  expect((await p.muster("resume", "--take-over")).stderr).toContain("already working");
  await kill(run);
  p.open("task");
  for (const name of ["run.lock", "claims/1.lock"]) {
    const path = `.tasks/state/${name}`;
    const moved = (_, value) => (value?.pid ? { ...value, pids: "another container" } : value);
    p.write({ [path]: JSON.stringify(JSON.parse(textAt(p.dir, path), moved)) });
  }
  const [refusal, diagnosis] = await Promise.all([p.muster("resume"), p.muster("doctor")]);
  for (const { text } of [refusal, diagnosis]) expect(text).toContain("muster resume --take-over");
  expect(refusal.code).toBe(1);
  expect(await p.muster("resume", "--take-over")).toMatchObject({ code: 0 });
  expect(p.landed()).toEqual(["work"]);
});

test.each([[["cancel"]], [["doctor", "--fix"]]])(
  "%j sets aside a run with a damaged record",
  async (args) => {
    const p = stage();
    const tasks = [append, { subject: "Open", run: p.hold("open") }];
    await p.start(p.plan(tasks), withFault({ how: "alone", matching: BRANCH_MOVED })).done;
    const [folder] = runFolders(p);
    writeFileSync(join(folder, "run.json"), "{ torn");
    expect(await p.muster(...args)).toMatchObject({ code: 0 });
    expect([textAt(folder, "run.json.damaged"), survivors(p)]).toEqual(["{ torn", []]);
    expect([p.task(1).status, p.task(2).status, p.task(2).runId]).toEqual([
      "completed",
      "pending",
      undefined,
    ]);
    p.open("open");
    expect(await p.muster("run", "--sandbox", "off")).toMatchObject({ code: 0 });
  },
);

test("a damaged transcript costs one attempt and no edits, and doctor names it and a moved project's worktree", async () => {
  const p = stage();
  let killed = false;
  const server = await scripted(() =>
    killed
      ? call("TaskOutput", { status: "completed", summary: "Done." })
      : call("bash", { command: `echo unsaved > draft; ${p.hold("agent")}` }),
  );
  const run = p.start(p.plan([{ subject: "Draft" }]), { env: server.env });
  const worktree = await p.reached("agent");
  await kill(run);
  killed = true;
  const folder = join(runFolders(p)[0], "transcripts");
  const [name] = readdirSync(folder);
  writeFileSync(join(folder, name), `${linesAt(folder, name).with(1, "garbage").join("\n")}\n`);

  const cwd = join(p.root, "renamed");
  renameSync(p.dir, cwd);
  const { stdout } = await p.start(["doctor"], { cwd }).done;
  expect(stdout).toContain(`${name} is damaged`);
  expect(stdout).toContain(`${worktree} is from before the project moved`);
  renameSync(cwd, p.dir);

  expect(await p.start(["resume"], { env: server.env }).done).toMatchObject({ code: 0 });
  expect(p.events("task.attempt_failed")).toMatchObject([{ message: expect.stringContaining("damaged") }]);
  expect(p.git("show", "result:draft")).toBe("unsaved");
});
