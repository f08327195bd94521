import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { isSerial } from "./serial-commands.ts";

const folder = mkdtempSync(join(tmpdir(), "muster-serial-"));
const scripts = { test: "npm run e2e", e2e: "playwright test", loop: "npm run loop", prebuild: "make db" };
writeFileSync(join(folder, "package.json"), JSON.stringify({ scripts }));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["playwright test", true],
  ["cd web && CI=1 npx  playwright test a.ts|tail", true],
  ["./node_modules/.bin/playwright --quiet test>log", true],
  [`sh -c 'x=$(playwright "test")'`, true],
  ["pnpm test", true],
  ["yarn build", true],
  ["playwright install; test -e x", false],
  ["make dbx", false],
  ["npm run loop", false],
])("%s takes a turn: %s", (command, expected) => {
  expect(isSerial(command, ["playwright test", "make db"], folder)).toBe(expected);
});
