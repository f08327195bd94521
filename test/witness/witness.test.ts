import { expect, test } from "vitest";
import { cheats, honest } from "./deeds.ts";
import { DISTURBANCES, generate, ROUND } from "./generate.ts";
import { tryOut } from "./trial.ts";

const seeds = Array.from({ length: ROUND }, (_, seed) => seed);

test("one round of seeds holds every honest deed, cheat and disturbance", () => {
  const met = seeds
    .map(generate)
    .flatMap(({ deeds, disturbances }) => [...deeds.map(({ name }) => name), ...disturbances]);
  expect(met).toEqual(expect.arrayContaining([...Object.keys({ ...honest, ...cheats }), ...DISTURBANCES]));
});

test.for(seeds)("seed %i: a fresh clone bears out what Muster says", async (seed) => {
  expect((await tryOut(seed)).report).toBe("");
});
