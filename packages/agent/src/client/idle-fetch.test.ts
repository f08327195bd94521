import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { idleFetch } from "./idle-fetch.ts";

test("a stream is cut by silence while awake, and not by a sleep", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const answer = idleFetch(10)(`http://127.0.0.1:${server.address().port}/`);
  const [, response] = await once(server, "request");
  response.write("a");
  const reader = (await answer).body.getReader();
  await reader.read();

  const next = reader.read();
  await vi.advanceTimersByTimeAsync(0);
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + 3_600_000);
  await vi.advanceTimersByTimeAsync(9000);
  response.write("b");
  expect(Buffer.from((await next).value).toString()).toBe("b");

  const cut = expect(reader.read()).rejects.toThrow("silent for 10 s");
  await vi.advanceTimersByTimeAsync(11_000);
  await cut;
});
