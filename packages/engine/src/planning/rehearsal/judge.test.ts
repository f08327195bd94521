import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import type { Trial } from "../../store/rehearsals.ts";
import { judgeChecks, judgeCodemod } from "./judge.ts";
import { readEnding } from "./read-ending.ts";
import { sampleBatches } from "./sample.ts";

function tried(command: string): Trial {
  const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-c", command, "muster"], {
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });
  const ended = { ok: status === 0, exitCode: status, signal: null, timedOut: false, durationMs: 1 };
  return readEnding({ ...ended, output: stdout + stderr }, "/nowhere");
}

test.each([
  ["false", "failed"],
  ["grep -q x no-such-file", "failed"],
  ["grep -q x < no-such-file", "failed"],
  ["true", "passed"],
  ["no-such-program", "cannot-run"],
  ["! no-such-program", "cannot-run"],
  ["./no-such-script", "cannot-run"],
  ["! grep --no-such-flag x /dev/null", "cannot-run"],
  ["if then", "cannot-run"],
  ["echo 'open", "cannot-run"],
])("`%s` counts as %s", (command, result) => expect(tried(command).result).toBe(result));

test("a check may call a script that its own task is to write", () => {
  const checks = [{ command: "./new.sh", trial: tried("./new.sh") }];
  expect(judgeChecks(checks, (path) => path === "./new.sh")[0]?.level).toBe("ok");
  expect(judgeChecks(checks, () => false)[0]?.level).toBe("problem");
});

test("with a fallback, a codemod is a problem only if it never works", () => {
  const change = { commit: "c", diff: "", strays: [] };
  const good = { files: ["a"], run: { ...tried("true"), change }, checks: [] };
  const bad = { files: ["b"], run: tried("false"), checks: [] };
  const levels = (...args: Parameters<typeof judgeCodemod>) =>
    judgeCodemod(...args).map(({ level }) => level);
  expect(levels([good, bad], [], true)).toEqual(["ok", "doubt"]);
  expect(levels([good, bad], [], false)).toEqual(["ok", "problem"]);
  expect(levels([bad], [], true)).toEqual(["problem"]);
});

test("a sample is spread from the first batch to the last", () => {
  const batches = Array.from({ length: 101 }, (_, i) => [`${i}`]);
  expect(sampleBatches(batches).flat()).toEqual(["0", "25", "50", "75", "100"]);
});
