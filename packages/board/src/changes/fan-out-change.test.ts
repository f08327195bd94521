import { expect, test } from "vitest";
import { scratchBoard } from "../board.fixture.ts";

async function fanOut(fields) {
  const scratch = scratchBoard();
  await scratch.add({ ...fields, forEach: { files: "*.js" }, expanded: true });
  for (const file of ["a.js", "b.js"]) await scratch.add({ ...fields, parent: 1, files: [file] });
  return scratch;
}

test("children follow in every field that they inherited, and one added by hand in none", async () => {
  const { board, add, update } = await fanOut({ run: "old", timeout: 5 });
  await add({ parent: 1 });
  const change = { run: "new", accept: ["ok"], description: "Do", priority: 0, fallback: "agent" };
  await update(1, { ...change, timeout: undefined });
  expect(board.get(2)).toMatchObject({ ...change, timeout: undefined, files: ["a.js"] });
  expect(board.get(4)).toMatchObject({ run: undefined, priority: 2 });
});

test("a model's command stays marked wherever it stays, and is marked wherever it arrives", async () => {
  const { board, update } = await fanOut({ accept: ["first"], modelCommands: ["first"] });
  await update(3, { accept: ["first", "mine"] });
  await update(1, { run: "second", accept: ["user's"], modelCommands: ["second"] });
  expect([2, 3].map((id) => board.get(id).modelCommands)).toEqual([["second"], ["second", "first"]]);
  await update(1, { modelCommands: undefined });
  expect([2, 3].map((id) => board.get(id).modelCommands)).toEqual([undefined, ["first"]]);
});

test("forEach cannot change once the children exist", async () => {
  const { update } = await fanOut({});
  await expect(update(1, { forEach: { files: "*.ts" } })).rejects.toThrow("already made its children");
});
