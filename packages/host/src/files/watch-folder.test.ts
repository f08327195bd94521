import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../../../../test/support/scratch.ts";
import { scratchForTest } from "../processes.fixture.ts";
import { watchFolder } from "./watch-folder.ts";

test("a folder made after the watch began is watched", async () => {
  const scratch = scratchForTest();
  const names = [];
  onTestFinished(watchFolder(join(scratch.dir, "later"), (name) => names.push(name)));
  scratch.write({ "later/first": "" });
  await until(() => names.length > 0);
  scratch.write({ "later/second": "" });
  expect(await until(() => names.find((name) => name === "second"))).toBe("second");
});
