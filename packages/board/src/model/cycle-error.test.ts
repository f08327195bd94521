import { expect, test } from "vitest";
import { scratchBoard } from "../board.fixture.ts";
import { CycleError } from "./cycle-error.ts";

test("a cycle carries all its ids, though its message shortens a long one", async () => {
  const { board } = scratchBoard();
  const error = await board
    .transact((tx) => {
      for (let id = 1; id <= 50; id++) tx.create({ subject: "A", blockedBy: id > 1 ? [id - 1] : [] });
      tx.update(1, { addBlockedBy: [50] });
    })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CycleError);
  expect([new Set(error.ids).size, error.ids.at(-1), error.kind]).toEqual([50, error.ids[0], "invalid"]);
  expect(error.message).toContain("…");
});
