import { expect, test } from "vitest";
import { readRedisUrl, redisAddress } from "./redis-address.ts";
import { parseFlags } from "./settings.ts";

test.each([
  [
    "redis://host",
    { host: "host", port: 6379, db: 0, tls: false, password: undefined, shown: "redis://host" },
  ],
  ["rediss://me:p%2Fw@[::1]:7/3", { host: "::1", db: 3, tls: true, username: "me", password: "p/w" }],
  ["redis://secret@host:7", { username: undefined, password: "secret", shown: "redis://host:7" }],
])("%s is understood", (url, address) => {
  expect(readRedisUrl(url)).toMatchObject(address);
});

test.each([
  "host:6379",
  "http://host",
  "redis://",
  "redis://me:12/secret@host",
  "redis://host?password=secret",
])("%s is refused without being repeated", (url) => {
  expect(() => redisAddress(url, {})).toThrow(/^--redis must look like (?!.*secret)/);
});

test("the setting never holds the password, and the environment lends one only to its own server", () => {
  const env = { MUSTER_REDIS_URL: "rediss://:secret@host:7" };
  expect(parseFlags({ redis: env.MUSTER_REDIS_URL })).toEqual({ redis: "rediss://host:7" });
  const lent = ["rediss://host:7/2", "rediss://other:7", "rediss://host:8", "redis://host:7"].map(
    (url) => redisAddress(url, env).password,
  );
  expect(lent).toEqual(["secret", undefined, undefined, undefined]);
});
