import { readFileSync } from "node:fs";
import { Paused, refused } from "@muster/host";
import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "./tool.ts";

const use = (run, input = {}, signal = new AbortController().signal) =>
  defineTool({ name: "probe", description: "", schema: z.object({ n: z.number().default(1) }), run }).run(
    input,
    { callId: "a", signal },
  );
const throwing = (error) => () => {
  throw error;
};
const full = Object.assign(new Error("no space"), { code: "ENOSPC" });

test("a tool gets parsed input, and bad input is an error that names the field", async () => {
  expect(await use(({ n }) => `got ${n}`)).toBe("got 1");
  expect(await use(() => "ran", { n: "2" })).toEqual({
    isError: true,
    text: expect.stringMatching(/probe.*at n/s),
  });
});

test.each([
  ["a refusal", throwing(refused("not there")), /not there/],
  ["a missing file", () => readFileSync("/no/such/file"), /ENOENT/],
  ["a NUL in a path", () => readFileSync("a\0b"), /null bytes/],
])("%s goes back to the model", async (_, run, text) => {
  expect(await use(run)).toEqual({ isError: true, text: expect.stringMatching(text) });
});

test.each([
  ["a pause", new Paused("budget", "spent")],
  ["a fatal refusal", Object.assign(refused("lost"), { fatal: true })],
  ["a full disk", full],
  ["an explained full disk", Object.assign(refused("full"), { cause: full })],
  ["a bug", new TypeError("oops")],
])("%s passes through", async (_, error) => {
  await expect(use(throwing(error))).rejects.toBe(error);
});

test("an abort passes through, whatever error it caused", async () => {
  const reason = refused("cancelled");
  await expect(use(throwing(refused("killed")), {}, AbortSignal.abort(reason))).rejects.toBe(reason);
});
