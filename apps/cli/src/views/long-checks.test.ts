import { expect, test } from "vitest";
import { sparingly } from "./long-checks.ts";

test("a long check is printed ever more rarely, but every five minutes", () => {
  const due = sparingly();
  const seconds = Array.from({ length: 1000 }, (_, i) => i + 10);
  const shown = seconds.filter((second) => due([{ id: "a", elapsedMs: second * 1000 }]).length > 0);
  expect(shown).toEqual([10, 30, 90, 270, 570, 870]);
});
