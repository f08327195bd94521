import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchBoard } from "../board.fixture.ts";
import { Board } from "./board.ts";

const grouped = { grouped: true };

test("grouped changes share one commit, see each other, and lose only the one that throws", async () => {
  const { board } = scratchBoard();
  await board.transact((tx) => tx.create({ subject: "first" }));
  const syncs = vi.spyOn(fs, "fdatasync");
  onTestFinished(() => syncs.mockRestore());
  const hold = { kind: "open" };
  const results = await Promise.allSettled([
    board.transact((tx) => tx.create({ subject: "second" }).id, grouped),
    board.transact((tx) => tx.claim(2, { owner: "a", hold }).task.owner, grouped),
    board.transact((tx) => [tx.update(1, { subject: "half" }), tx.claim(2, { owner: "b", hold })], grouped),
    board.emit({ event: "task.updated", taskId: 2, fields: [] }),
    board.transact((tx) => tx.create({ subject: "third" }).id, grouped),
  ]);

  expect(results.map(({ value, reason }) => value ?? reason?.kind)).toEqual([
    2,
    "a",
    "refused",
    undefined,
    3,
  ]);
  expect([...board.read().tasks.values()].map(({ subject }) => subject)).toEqual([
    "first",
    "second",
    "third",
  ]);
  expect(
    board
      .events()
      .events.map(({ event, taskId }) => `${event} ${taskId}`)
      .slice(1),
  ).toEqual(["task.created 2", "task.claimed 2", "task.updated 2", "task.created 3"]);
  // The journal and the event log.
  expect(syncs).toHaveBeenCalledTimes(2);
});

test("a change that is not grouped finds all earlier ones in the files", async () => {
  const { board } = scratchBoard();
  const [, seen] = await Promise.all([
    board.transact((tx) => tx.create({ subject: "first" }), grouped),
    board.transact(() => [board.find(1)?.subject, board.events().events.length]),
  ]);
  expect(seen).toEqual(["first", 1]);
});

test("when a shared commit fails, every change in it fails and none is made", async () => {
  const { board } = scratchBoard();
  await board.transact((tx) => tx.create({ subject: "first" }));
  const syncs = vi.spyOn(fs, "fdatasync").mockImplementationOnce((_fd, done) => done(new Error("EIO")));
  onTestFinished(() => syncs.mockRestore());
  const results = await Promise.allSettled(
    ["a", "b"].map((subject) => board.transact((tx) => tx.create({ subject }), grouped)),
  );
  expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await board.transact((tx) => tx.all().length)).toBe(1);
});

test.each([true, false])(
  "other code runs during a commit unless the board is blocking (%s)",
  async (blocking) => {
    const { board, path, add } = scratchBoard();
    await add();
    let [met, done] = [0, false];
    const look = () => {
      met += Number(fs.existsSync(path("state/board.lock")));
      if (!done) setImmediate(look);
    };
    setImmediate(look);
    await new Board(board.dir, { blocking }).transact((tx) => tx.create({ subject: "second" }));
    done = true;
    expect(met === 0).toBe(blocking);
  },
);
