import { expect, test } from "vitest";
import { call } from "../../../../test/support/messages-server.ts";
import { done, report, startAgents, turns, watched } from "../agents.fixture.ts";

const looks = [1, 2, 3, 4, 5].map((n) => call("look", { n, bytes: 45_000 }));

test.each([
  [0.5, 3],
  [5, 0],
])("a turn that reads much goes on under a budget of $%d, with %d results cut", async (budget, cut) => {
  const script = watched(turns(looks, report()));
  const { agent, server } = await startAgents(script, { meter: { budget } });
  expect(await agent()).toEqual(done);
  const results = script.asked[1].body.messages.at(-1).content;
  expect(results.filter(({ content }) => content.includes("the budget cannot cover"))).toHaveLength(cut);
  expect(results[0].content).toBe(`saw 1${"x".repeat(45_000)}`);
  expect(server.usage().cost).toBeLessThanOrEqual(budget);
});
