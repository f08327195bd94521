import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { givenSettingsSchema, withDefaults } from "./settings.ts";

test("the manual lists every setting, with its default", () => {
  const page = readFileSync(new URL("../../../../docs/configuration.md", import.meta.url), "utf8");
  const rows = page.split("\n").map((line) => line.split("|").slice(1));
  const rowOf = (key) => rows.find(([names]) => names?.includes(`\`${key}\``));
  expect(Object.keys(givenSettingsSchema.shape).filter((key) => !rowOf(key))).toEqual([]);
  for (const [key, value] of Object.entries(withDefaults({})))
    expect(rowOf(key)[1].replaceAll("`", "").trim(), key).toBe(String(value));
});
