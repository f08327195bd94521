import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program, scratchForTest, withEachTable } from "../processes.fixture.ts";
import { lockHolder, tryLock, withLock } from "./lock.ts";

const CONTENDER = `
  let lock;
  process.on("message", async (order) => {
    if (order === "take") lock = await host.tryLock("lock");
    else lock.release();
    process.send(lock.held);
  });`;

async function held() {
  const scratch = scratchForTest();
  const start = program(scratch, CONTENDER);
  const holder = start();
  expect(await holder.ask("take")).toBe(true);
  const path = join(scratch.dir, "lock");
  return { dir: scratch.dir, start, holder, path, stamp: JSON.parse(fs.readFileSync(path, "utf8")) };
}

withEachTable((portable) => {
  test("a killed holder's lock is taken at the first try", async () => {
    const { dir, holder, path } = await held();
    await holder.kill();
    expect(lockHolder(path)).toBeUndefined();
    expect(await withLock(path, () => lockHolder(path).pid, 0)).toBe(process.pid);
    expect(fs.readdirSync(dir)).toEqual([]);
  });

  test("a stopped holder keeps its lock however old, is named in the error, and carries on", async () => {
    const { holder, path } = await held();
    holder.child.kill("SIGSTOP");
    fs.utimesSync(path, 0, 0);
    await expect(withLock(path, () => expect.unreachable(), 50)).rejects.toMatchObject({
      kind: "refused",
      message: expect.stringContaining(`locked by pid ${holder.child.pid}`),
    });
    const waiting = withLock(path, () => "mine", 90_000);
    holder.child.kill("SIGCONT");
    await holder.ask("release");
    expect(await waiting).toBe("mine");
    expect(await holder.ask("take")).toBe(true);
  });

  test("a holder whose lock was deleted by hand does not release the next holder's", async () => {
    const { holder, path } = await held();
    fs.rmSync(path);
    await withLock(path, async () => {
      await holder.ask("release");
      expect(lockHolder(path)?.pid).toBe(process.pid);
    });
  });

  test("a damaged lock or a reused pid holds nothing; another machine's lock holds", async () => {
    const { path, stamp } = await held();
    for (const text of ["", '{"pid":', JSON.stringify({ ...stamp, started: `${stamp.started}0` })]) {
      fs.writeFileSync(path, text);
      expect(await withLock(path, () => "mine", 0)).toBe("mine");
    }
    fs.writeFileSync(path, JSON.stringify({ ...stamp, host: "elsewhere", boot: "another", started: "" }));
    expect(await tryLock(path)).toMatchObject({ held: false, holder: { host: "elsewhere" } });
  });

  test("a lock follows its process through a new host name, and holds for another container", async () => {
    const { path, stamp, holder } = await held();
    const holds = async (change) => {
      fs.writeFileSync(path, JSON.stringify({ ...stamp, ...change }));
      const lock = await tryLock(path);
      if (lock.held) lock.release();
      return !lock.held;
    };
    expect(await holds({ host: "renamed" })).toBe(true);
    expect(await holds({ boot: "before a restart" })).toBe(false);
    await holder.kill();
    expect(await holds({ host: "renamed" })).toBe(false);
    expect(await holds({ pids: "another container" })).toBe(true);
    expect(await holds({ boot: "another", machine: "a namesake" })).toBe(true);
    expect(await holds({ boot: "another", host: "a clone" })).toBe(true);
  });

  test("a contender that died while recovering a lock does not block it", async () => {
    const { dir, holder, path } = await held();
    await holder.kill();
    const dead = fs.readFileSync(path, "utf8");
    fs.writeFileSync(`${path}.recover-${createHash("sha1").update(dead).digest("hex").slice(0, 12)}.0`, dead);
    expect(await withLock(path, () => fs.readdirSync(dir), 0)).toEqual(["lock"]);
  });

  test("work in one process takes turns, and a failure frees the lock", async () => {
    const path = join(scratchForTest().dir, "new/lock");
    let count = 0;
    const add = async () => {
      const before = count;
      await new Promise(setImmediate);
      count = before + 1;
      throw new Error("failed");
    };
    await Promise.allSettled(Array.from({ length: 8 }, () => withLock(path, add)));
    expect([count, lockHolder(path)]).toEqual([8, undefined]);
  });

  // Without /proc every look at a holder starts `ps`, so a round costs far more.
  const rounds = portable ? 15 : 500;
  test(`of 16 processes racing for a dead holder's lock, one wins, in each of ${rounds} rounds`, async () => {
    const { dir, start, holder, path, stamp } = await held();
    await holder.kill();
    const contenders = Array.from({ length: 16 }, () => start());
    for (let round = 0; round < rounds; round++) {
      fs.writeFileSync(path, JSON.stringify({ ...stamp, nonce: round }));
      const won = await Promise.all(contenders.map((contender) => contender.ask("take")));
      expect(won.filter(Boolean), `round ${round}`).toHaveLength(1);
      await contenders[won.indexOf(true)].ask("release");
    }
    expect(fs.readdirSync(dir)).toEqual([]);
  });
});
