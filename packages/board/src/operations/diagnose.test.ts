import fs from "node:fs";
import { expect, test } from "vitest";
import { contents, scratchBoard } from "../board.fixture.ts";
import { diagnose, mendEdges, repair } from "../index.ts";

const brief = (findings) => findings.map(({ kind, taskId }) => `${kind} ${taskId ?? ""}`.trim()).sort();

test("repair fixes what is safe, and keeps corrupt files, live claims and every wait", async () => {
  const { board, byHand, write, claim, path, onDisk } = scratchBoard();
  byHand(
    { id: 1, status: "completed", blocks: [40] },
    { id: 2, blockedBy: [1] },
    { id: 3, blockedBy: [41] },
    { id: 4, blockedBy: [5], blocks: [5] },
    { id: 5, blockedBy: [4], blocks: [4] },
    { id: 6, status: "in_progress", owner: "gone" },
    { id: 7 },
    { id: 8 },
    { id: 10, parent: 3 },
  );
  write("task_9.json", "{ oops");
  await claim(7, "dead", { kind: "lease", seconds: 0.0001 });
  await claim(8, "live");
  write(".task_1.json.0123456789ab.tmp", "");
  fs.utimesSync(path(".task_1.json.0123456789ab.tmp"), 0, 0);

  const before = contents(board.dir);
  const left = ["corrupt-file 9", "cycle 4", "dangling-edge 3"];
  const fixable = ["dangling-edge 1", "dead-claim 7", "missing-claim 6", "one-way-edge 1", "one-way-edge 10"];
  fixable.push("stale-blocker 2", "temporary-file");
  expect(brief(diagnose(board))).toEqual([...left, ...fixable].sort());
  expect(contents(board.dir)).toEqual(before);

  expect(brief(await repair(board))).toEqual(fixable);
  expect(brief(diagnose(board))).toEqual(left);
  expect(contents(board.dir)["task_9.json"]).toBe("{ oops");
  expect([6, 7, 8].map((id) => onDisk(id).status)).toEqual(["pending", "pending", "in_progress"]);
  expect(onDisk(3).blockedBy).toEqual([41, 10]);
});

test("mending follows hand edits both ways, and then has nothing to write", async () => {
  const { board, byHand, onDisk, log } = scratchBoard();
  byHand({ id: 1, status: "completed" }, { id: 2, blockedBy: [1] }, { id: 3, unblockedBy: [2] });
  await board.transact(mendEdges);
  expect([1, 2, 3].map(onDisk)).toMatchObject([
    { blocks: [2] },
    { blockedBy: [], unblockedBy: [1], blocks: [3] },
    { blockedBy: [2], unblockedBy: [] },
  ]);
  expect(log()).toContain("task.unblocked 2");
  const mended = contents(board.dir);
  await board.transact(mendEdges);
  expect(contents(board.dir)).toEqual(mended);
});
