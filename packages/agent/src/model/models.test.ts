import { expect, test } from "vitest";
import { models as served } from "../../../../test/support/messages-models.ts";
import {
  DEFAULT_LEAD_MODEL,
  DEFAULT_WORKER_MODEL,
  modelOverridesSchema,
  modelTable,
  requirePriced,
} from "./models.ts";

test.each([DEFAULT_LEAD_MODEL, DEFAULT_WORKER_MODEL, "claude-haiku-4-5-20251001"])(
  "%s is never priced below what is billed",
  (model) => {
    const { price } = modelTable().get(model);
    expect(price).toMatchObject({
      input: served[model].input,
      output: served[model].output,
      cacheWrite: served[model].input * 1.25,
    });
    expect(price.cacheRead).toBeGreaterThanOrEqual(served[model].cacheRead);
  },
);

test("an override changes only what it names, and cache prices follow the input price", () => {
  const table = modelTable({ [DEFAULT_WORKER_MODEL]: { input: 8 }, local: { input: 0, output: 0 } });
  expect(table.get(DEFAULT_WORKER_MODEL)).toMatchObject({
    thinking: true,
    price: { input: 8, output: 10, cacheWrite: 10, cacheRead: 0.8 },
  });
  expect(table.get("local")).toMatchObject({ thinking: false, effort: false, price: { input: 0 } });
});

test("a published cache price holds until the input price is overridden", () => {
  const cacheRead = (override) =>
    modelTable({ [DEFAULT_LEAD_MODEL]: override }).get(DEFAULT_LEAD_MODEL).price.cacheRead;
  expect([{}, { input: 40 }, { input: 40, cacheRead: 1 }].map(cacheRead)).toEqual([0.2, 4, 1]);
});

test("a budget with an unpriced model is refused with the remedy", () => {
  const table = modelTable({ half: { input: 1 } });
  expect(() => requirePriced(table, [DEFAULT_LEAD_MODEL, "half", "constructor"])).toThrow(
    /none for half, constructor\..*muster.config.json/,
  );
});

test.each([{ input: -1 }, { inptu: 1 }, { contextTokens: 1.5 }])("the override %j is refused", (override) => {
  expect(modelOverridesSchema.safeParse({ model: override }).success).toBe(false);
});
