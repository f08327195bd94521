import fs from "node:fs";
import { join } from "node:path";
import { ownIdentity } from "@muster/host";
import { afterEach, describe, expect, test, vi } from "vitest";
import { contents, scratchBoard } from "../board.fixture.ts";
import { Board, claimBest, LostClaim, limits, locateBoard } from "../index.ts";

afterEach(() => vi.useRealTimers());
const passSeconds = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

describe("edges", () => {
  test("completing a task unblocks its dependents in their files", async () => {
    const { add, set, onDisk, log } = scratchBoard();
    await add();
    await add();
    await add({ blockedBy: [1, 2] });
    await set(1, "completed");
    expect(onDisk(3)).toMatchObject({ blockedBy: [2], unblockedBy: [1] });
    expect(onDisk(1)).toMatchObject({ blocks: [3], completedOutside: true, completedAt: expect.any(String) });
    await set(2, "completed", { landed: true, commit: "abc" });
    expect(onDisk(2).completedOutside).toBeUndefined();
    expect(log().slice(3)).toEqual(["task.completed 1", "task.completed 2", "task.unblocked 3"]);
    expect(await add({ blockedBy: [2] })).toMatchObject({ blockedBy: [], unblockedBy: [2] });
  });

  test.each([
    ["a cycle", (tx) => tx.update(1, { subject: "new", addBlockedBy: [3] }), "1 → 3 → 2 → 1"],
    ["waiting for itself", (tx) => tx.update(2, { addBlockedBy: [2] }), "2 → 2"],
    ["an unknown blocker", (tx) => tx.create({ subject: "x", blockedBy: [4] }), "no task #4"],
    ["deleting what others wait on", (tx) => tx.delete(1), "others wait on it (2)"],
    ["completing a blocked task", (tx) => tx.setStatus(2, "completed"), "blocked by 1"],
    ["starting a blocked task", (tx) => tx.claim(2, { owner: "a", hold: { kind: "open" } }), "blocked by 1"],
    ["a priority out of range", (tx) => tx.update(1, { priority: 9 }), "from 0 to 4"],
    ["a blank subject", (tx) => tx.create({ subject: " " }), "needs a subject"],
    ["an oversized task", (tx) => tx.update(1, { description: "x".repeat(limits.taskFileBytes) }), "4 MB"],
    ["a side file outside the board", (tx) => tx.writeFile("runs/../../x", ""), "outside the board"],
  ])("%s is refused and changes nothing", async (_name, change, message) => {
    const { board, add } = scratchBoard();
    for (const blockedBy of [[], [1], [2]]) await add({ blockedBy });
    const before = contents(board.dir);
    await expect(board.transact(change)).rejects.toThrow(message);
    expect(contents(board.dir)).toEqual(before);
  });

  test("files with only blockedBy are read, completed and guarded like any others", async () => {
    const { board, byHand, set, onDisk, claim, update } = scratchBoard();
    byHand({ id: 1 }, { id: 2, blockedBy: [1] }, { id: 3, status: "done" }, { id: 4, blockedBy: [3] });
    expect(board.read().tasks.get(1).blocks).toEqual([2]);
    expect(board.read().tasks.get(4)).toMatchObject({ blockedBy: [], unblockedBy: [3] });
    await expect(board.transact((tx) => tx.delete(1))).rejects.toThrow("others wait");
    await expect(update(1, { addBlockedBy: [2] })).rejects.toThrow("1 → 2 → 1");
    await set(1, "completed");
    expect(onDisk(2)).toMatchObject({ blockedBy: [], unblockedBy: [1] });
    expect((await claim(4)).task.status).toBe("in_progress");
  });

  test("a new task cannot close a cycle with a file that named its id in advance", async () => {
    const { byHand, add } = scratchBoard();
    byHand({ id: 1, blockedBy: [2] });
    await expect(add({ blockedBy: [1] })).rejects.toThrow("1 → 2 → 1");
  });

  test("a chain 10,000 deep is built, and a cycle through all of it is found", () => {
    const { board } = scratchBoard();
    const chain = (tx) => {
      for (let id = 1; id <= 10_000; id++) tx.create({ subject: "link", blockedBy: id > 1 ? [id - 1] : [] });
    };
    expect(board.preview((tx) => [chain(tx), tx.get(10_000).blockedBy][1])).toEqual([9999]);
    expect(() => board.preview((tx) => [chain(tx), tx.update(1, { addBlockedBy: [10_000] })])).toThrow(
      /cycle: 1 → 10000 → 9999 .* … .* 2 → 1\./,
    );
  });
});

describe("ids", () => {
  test("the next id is above a deleted newest task, a lagging mark and a reserved id", async () => {
    const { board, add, write, byHand } = scratchBoard();
    byHand({ id: 7 });
    await board.transact((tx) => tx.delete(7));
    expect((await add()).id).toBe(8);
    write(".highwatermark", "2");
    expect((await add()).id).toBe(9);
    const reserved = await board.transact((tx) => tx.reserveId());
    expect((await add()).id).toBe(11);
    expect((await add({ id: reserved })).id).toBe(10);
    await expect(add({ id: reserved })).rejects.toThrow("already exists");
    write(".highwatermark", "<<<<<<< HEAD\n12\n=======\n20\n>>>>>>> other\n");
    expect((await add()).id).toBe(21);
  });
});

describe("claims", () => {
  test("a lease lasts while it is renewed, and its token is fenced once another takes over", async () => {
    const { board, add, claim, set } = scratchBoard();
    await add();
    const { token } = await claim(1);
    passSeconds(50);
    await board.transact((tx) => tx.heartbeat(1, token));
    passSeconds(50);
    await expect(claim(1, "bob")).rejects.toThrow("claimed by alice");
    await expect(set(1, "completed")).rejects.toThrow("claimed by alice");
    passSeconds(11);
    await expect(set(1, "completed", { token })).rejects.toThrow("lease ran out");
    const second = await claimBest(board, { owner: "bob", hold: { kind: "open" } });
    for (const late of [
      (tx) => tx.heartbeat(1, token),
      (tx) => tx.release(1, token),
      (tx) => tx.rebind(1, token, { kind: "open" }),
      (tx) => tx.setStatus(1, "completed", { token }),
    ]) {
      await expect(board.transact(late)).rejects.toThrow(LostClaim);
    }
    expect(await set(1, "completed", { token: second.token })).toMatchObject({ owner: "bob" });
    expect(board.claims()).toEqual([]);
  });

  test("a process's claim ends with it, even when its pid lives on", async () => {
    const { add, claim, log } = scratchBoard();
    await add();
    await claim(1, "dead", { kind: "process", process: { ...ownIdentity(), started: "earlier/1" } });
    await claim(1, "live", { kind: "process", process: ownIdentity() });
    await expect(claim(1, "third")).rejects.toThrow(`live (pid ${process.pid})`);
    expect(log().slice(1)).toEqual(["task.claimed 1", "task.released 1", "task.claimed 1"]);
  });

  test("an open claim is finished by its owner alone, unless forced", async () => {
    const { add, claim, set } = scratchBoard();
    await add();
    await claim(1, "alice", { kind: "open" });
    await expect(set(1, "failed", { owner: "bob" })).rejects.toThrow("claimed by alice");
    expect(await set(1, "failed", { owner: "alice", reason: "why" })).toMatchObject({ failure: "why" });
    expect(await set(1, "pending")).toMatchObject({ owner: "", failure: undefined });
    await claim(1);
    expect((await set(1, "cancelled", { force: true })).status).toBe("cancelled");
  });

  test("a task found landed completes from any status, and completed is final", async () => {
    const { add, set } = scratchBoard();
    await add();
    await set(1, "cancelled");
    await expect(set(1, "completed")).rejects.toThrow("cannot become completed");
    expect(await set(1, "completed", { force: true, landed: true, commit: "c" })).toMatchObject({
      commit: "c",
    });
    await expect(set(1, "pending", { force: true })).rejects.toThrow("cannot become pending");
  });
});

describe("the store", () => {
  test("a read, a preview and a refused first write create no folder", async () => {
    const { root, board, add } = scratchBoard();
    expect(board.read().tasks.size).toBe(0);
    expect(board.preview((tx) => tx.create({ subject: "x" })).id).toBe(1);
    await expect(add({ blockedBy: [5] })).rejects.toThrow("no task #5");
    expect(fs.readdirSync(root)).toEqual([]);
  });

  test("unknown fields and non-ASCII text survive, and undefined removes a field", async () => {
    const { write, update, path, onDisk, board } = scratchBoard();
    write("task_1.json", '{"id":1,"subject":"迁移","run":"x","team":{"a":[1]},"__proto__":{"b":2}}');
    await update(1, { run: undefined, priority: 0, subject: "迁移" });
    expect(fs.readFileSync(path("task_1.json"), "utf8")).toMatch(/\n {2}"subject": "迁移",.*"__proto__"/s);
    expect(onDisk(1)).toMatchObject({ team: { a: [1] }, priority: 0 });
    expect(onDisk(1)).not.toHaveProperty("run");
    expect(board.events().events).toMatchObject([{ event: "task.updated", fields: ["run", "priority"] }]);
  });

  test("side files are private and change with their transaction", async () => {
    const { board, path } = scratchBoard();
    await board.transact((tx) => tx.writeFile("runs/r/run.json", "one"));
    expect(fs.statSync(path("runs/r/run.json")).mode & 0o777).toBe(0o600);
    await expect(board.transact((tx) => [tx.removeFile("runs/r/run.json"), tx.get(1)])).rejects.toThrow();
    expect(board.readFile("runs/r/run.json")).toBe("one");
    await board.transact((tx) => tx.removeFile("runs/r/run.json"));
    expect(board.readFile("runs/r/run.json")).toBeUndefined();
  });

  test("a newer format is refused by name", async () => {
    const { board, write, byHand, add } = scratchBoard();
    byHand({ id: 1, version: 3 });
    expect(() => board.get(1)).toThrow(/task_1.json has format version 3/);
    write(".version", "2\n");
    expect(() => board.read()).toThrow(/\.version has format version 2/);
    await expect(add()).rejects.toThrow("Upgrade Muster");
  });

  test("a torn last line of the log is dropped, and the next append is clean", async () => {
    const { board, add, path, log } = scratchBoard();
    await add();
    fs.appendFileSync(path("events.jsonl"), '{"time":"2030-01-01T00:00:00Z","event":"to');
    expect(log()).toEqual(["task.created 1"]);
    await add();
    await board.emit({ event: "note", taskId: 2 });
    const lines = fs.readFileSync(path("events.jsonl"), "utf8").trimEnd().split("\n");
    expect(lines.map((line) => JSON.parse(line).event)).toEqual(["task.created", "task.created", "note"]);
  });

  test("a follower gets its own board's events at once and another's soon, each once", async () => {
    const { board, add } = scratchBoard();
    await add();
    const seen = [];
    const follower = board.follow(board.eventsEnd(), (events) => seen.push(...events.map((e) => e.taskId)));
    await add();
    expect(seen).toEqual([2]);
    await new Board(board.dir).transact((tx) => tx.create({ subject: "other" }));
    await vi.waitFor(() => expect(seen).toEqual([2, 3]), 60_000);
    follower.stop();
    await add();
    expect(seen).toEqual([2, 3]);
  });

  test("the board is the nearest one above, or else belongs at the repository's top", () => {
    const { root } = scratchBoard();
    const cwd = join(root, "a", "b");
    for (const folder of [cwd, join(root, ".git")]) fs.mkdirSync(folder, { recursive: true });
    expect(locateBoard({ cwd }).dir).toBe(join(cwd, ".tasks"));
    fs.writeFileSync(join(root, ".git", "HEAD"), "ref: refs/heads/main\n");
    expect(locateBoard({ cwd }).dir).toBe(join(root, ".tasks"));
    fs.mkdirSync(join(root, "a", ".tasks"));
    expect(locateBoard({ cwd }).dir).toBe(join(root, "a", ".tasks"));
    expect(locateBoard({ cwd, dir: "x" }).dir).toBe(join(cwd, "x"));
  });
});
