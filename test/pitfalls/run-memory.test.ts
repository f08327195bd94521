import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kill, scripted as serve, stage } from "../crash/stage.ts";
import { cloneOf } from "../support/clone.ts";
import { create, done, scripted, write } from "../support/lead-project.ts";
import { stall } from "../support/messages-server.ts";
import { lacks } from "../support/programs.ts";
import { until } from "../support/scratch.ts";

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "checks stay confined once an agent has repaired a group of commands",
  async () => {
    const p = await scripted({ 1: [[write("repaired"), done()]] }, { config: { sandbox: "auto" } });
    const escaped = join(p.root, "escaped");
    const tasks = [
      { key: "group", subject: "Group", atomic: true },
      { subject: "Part", parent: "group", run: "touch part" },
      { subject: "Later", blockedBy: ["group"], run: `test -e '${p.root}/go' && touch later` },
    ];
    const verify = `if test -e repaired; then touch '${escaped}'; true; else test ! -e part; fi`;
    expect((await p.muster(...p.planFile({ verify, attempts: 1, tasks }))).code).toBe(1);
    p.write({ "../go": "" });
    await p.muster("retry", 3);
    expect((await p.muster("resume")).code).toBe(0);
    expect(() => readFileSync(escaped)).toThrow("ENOENT");
  },
);

test("a resume reads the config again, also after failed final checks", async () => {
  const config = (settings) => ({ "muster.config.json": JSON.stringify(settings) });
  const p = stage(config({ accept: ["test -e typo"], verify: "true", budget: 5 }));
  expect((await p.start(p.plan([{ subject: "A", run: "touch a" }])).done).code).toBe(1);
  p.write(config({ accept: ["test -e other"] }));
  expect((await p.muster("resume")).stdout).toContain("`test -e other` exited 1");
  p.write(config({}));
  const { status, warnings } = (await p.muster("resume", "--json")).json;
  expect([status, warnings]).toEqual(["completed", [expect.stringMatching(/no longer sets accept\b/)]]);
  expect((await p.muster("status", "--json")).json.budgetUsd).toBe(5);
});

test("a discarded amendment stays discarded in the checkpoint", async () => {
  const p = await scripted({ lead: [create("Extra", { run: "touch extra" }), "Added", "Fine"] });
  const file = join(p.root, "run.tar");
  await p.muster(...p.planFile({ checkpoint: file, tasks: [{ subject: "A", run: "touch a" }] }));
  expect((await p.muster("amend", "Add more")).code).toBe(3);
  await p.muster("amend", "--discard");
  const { json } = await cloneOf(p).muster("resume", "--from", file, "--json");
  expect([json.status, json.summary]).toEqual(["completed", expect.stringContaining("1 of 1 task")]);
});

test("a run from a subfolder names the config that it passes over, and says where paths begin", async () => {
  const p = stage({ "web/muster.config.json": '{"verify":"false"}', "web/src/a.js": "" });
  const args = p.plan([{ subject: "A", run: "touch a" }]);
  for (const more of [["--dry-run"], []]) {
    const { json } = await p.start([...args, ...more], { cwd: join(p.dir, "web", "src") }).done;
    expect(json.warnings).toContainEqual(
      expect.stringMatching(/top of the repository.*web\/src\/.*web\/muster\.config\.json is not read/),
    );
  }
});

test("after a kill, status counts the time that ran and labels what was forfeited", async () => {
  const p = stage();
  const server = await serve(() => stall());
  const run = p.start(p.plan([{ subject: "A" }]), { env: server.env });
  const status = async () => (await p.muster("status", "--json")).json;
  await until(() => server.requests.length > 0);
  const quietFrom = (await status()).durationMs;
  await until(async () => (await status()).durationMs > quietFrom + 2500);
  await kill(run);
  const { durationMs, spending } = await status();
  expect(durationMs).toBeGreaterThan(quietFrom);
  expect(spending.forfeited).toEqual({ requests: 1, costUsd: spending.total.costUsd });
  expect((await p.muster("status")).stdout).toMatch(/of which \$[\d.]+ is forfeited/);
  await p.muster("cancel");
  expect((await status()).durationMs).toBe(durationMs);
});

test("only what steers a run writes its checkpoint, and only from the run's own repository", async () => {
  const p = stage();
  const tasks = [
    { subject: "A", run: "touch a" },
    { subject: "B", run: `test -e '${p.root}/go' && touch b` },
  ];
  const file = join(p.root, "run.tar");
  await p.start([...p.plan(tasks), "--attempts", 1, "--checkpoint", file]).done;
  const saved = readFileSync(file);
  expect((await p.muster("update", 2, "--description", "More")).code).toBe(0);
  expect(readFileSync(file).equals(saved)).toBe(true);
  expect((await cloneOf(p).muster("--dir", join(p.dir, ".tasks"), "retry", 2)).code).toBe(0);
  p.write({ "../go": "" });
  expect((await cloneOf(p).muster("resume", "--from", file)).stdout).toContain("2 of 2 tasks completed");
});
