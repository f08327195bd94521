import { expect, test } from "vitest";
import { shown } from "./boundary.ts";

test("a task's batch is never text, and auto shows beside it", () => {
  const withBatch = (batch) => shown({ id: 1, forEach: { files: "src", batch } });
  expect(withBatch(3)).toEqual({ id: 1, forEach: { files: "src", batch: 3 } });
  expect(withBatch("auto")).toEqual({ id: 1, forEach: { files: "src" }, autoBatch: true });
});
