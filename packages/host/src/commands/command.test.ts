import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { until } from "../../../../test/support/scratch.ts";
import { readLines } from "../files/append-log.ts";
import { DESCENDANTS, running, scratchForTest, withEachTable } from "../processes.fixture.ts";
import { describeExit, runCommand, shellQuote } from "./command.ts";
import { CommandOutput, LOG_CAP_BYTES } from "./output.ts";

function shell() {
  const scratch = scratchForTest();
  const logFile = join(scratch.root, "logs/command.log");
  return {
    scratch,
    logFile,
    run: (command, options = {}) =>
      runCommand({ command, cwd: scratch.dir, env: scratch.env, logFile, ...options }),
    pids: () => readLines(join(scratch.dir, "pids")).lines,
  };
}

withEachTable(() => {
  test("a command that reads input gets what was given, or its end", async () => {
    const { run, scratch } = shell();
    scratch.write({ "../home/.bashrc": "echo read" });
    expect(await run("cat; echo out; echo err >&2")).toMatchObject({ ok: true, output: "out\nerr\n" });
    expect((await run("cat", { input: "given" })).output).toBe("given");
    expect((await run("true", { input: "x".repeat(1e6) })).ok).toBe(true);
  });

  test("death by a signal is failure", async () => {
    const result = await shell().run("kill -9 $$");
    expect([result.ok, describeExit(result)]).toEqual([false, "was killed by SIGKILL"]);
  });

  test("a timeout is failure even when the command then exits 0", async () => {
    const result = await shell().run("trap 'exit 0' TERM; sleep 600 & wait", { timeoutMs: 200 });
    expect(result).toMatchObject({ ok: false, timedOut: true });
  });

  test("a gigabyte of output leaves its two ends and a capped log", async () => {
    const { run, logFile } = shell();
    const result = await run("echo first; head -c 1073741824 /dev/zero; echo last");
    expect(result).toMatchObject({ ok: true, truncated: true });
    expect(result.output).toMatch(/^first\n.{1,21000}last\n$/s);
    const log = fs.readFileSync(logFile, "latin1");
    expect(log.length - LOG_CAP_BYTES).toBeLessThan(20_000);
    expect([log.slice(0, 6), log.slice(-5)]).toEqual(["first\n", "last\n"]);
  });

  test("what a finished command left on its pipes is ended, and another command is not", async () => {
    const [mine, other] = [shell(), shell()];
    const bystander = other.run("echo $$ > pids; until [ -e stop ]; do sleep 0.05; done");
    await until(() => other.pids().length);
    expect((await mine.run(DESCENDANTS)).ok).toBe(true);
    expect(mine.pids().map(running)).toEqual([false, false, false, false]);
    other.scratch.write({ stop: "" });
    expect((await bystander).ok).toBe(true);
  });

  test("cancelling ends the whole tree, even what ignores SIGTERM", async () => {
    const { run, pids } = shell();
    const controller = new AbortController();
    const result = run(`trap '' TERM; ${DESCENDANTS}; sleep 600`, { signal: controller.signal });
    await until(() => pids().length === 4);
    expect(pids().map(running)).toEqual([true, true, true, true]);
    controller.abort(new Error("cancelled"));
    await expect(result).rejects.toThrow("cancelled");
    expect(pids().map(running)).toEqual([false, false, false, false]);
  });

  test("secrets are masked in the output and in a log that only its owner can read", async () => {
    const { run, logFile } = shell();
    const { output } = await run("echo a dummy-key b", { secrets: ["dummy-key", ""] });
    expect([output, fs.readFileSync(logFile, "utf8")]).toEqual(Array(2).fill("a [redacted] b\n"));
    expect(fs.statSync(logFile).mode & 0o777).toBe(0o600);
  });
});

test("secrets are masked however the output is split", () => {
  const data = Buffer.from("é key-1 and key-1-long, pässword.key-1");
  const property = fc.property(fc.array(fc.nat(data.length)), (cuts) => {
    const output = new CommandOutput(undefined, ["key-1", "key-1-long", "pässword"]);
    const edges = [0, ...cuts.sort((a, b) => a - b)];
    for (const [i, from] of edges.entries()) output.write(data.subarray(from, edges[i + 1]));
    expect(output.finish()).toBe("é [redacted] and [redacted], [redacted].[redacted]");
  });
  fc.assert(property, { seed: 1 });
});

test("arguments and quoted words stay text", async () => {
  const { run } = shell();
  const args = ["", "a b", "it's", "$(echo no)", "*", "~", "-n", "x\ny", "a=b", "{a,b}", "\\"];
  const expected = args.map((arg) => `<${arg}>`).join("");
  expect((await run(`printf '<%s>' "$@"`, { args })).output).toBe(expected);
  expect((await run(`printf '<%s>' ${args.map(shellQuote).join(" ")}`)).output).toBe(expected);
});

test("a command that cannot start fails, and says why", async () => {
  const { run, scratch, logFile } = shell();
  const failed = (why) => ({ ok: false, exitCode: 126, output: expect.stringMatching(why) });
  expect(await run("true", { cwd: join(scratch.dir, "gone") })).toMatchObject(failed(/gone does not exist/));
  expect(await run("true", { env: { BIG: "x".repeat(3e6) } })).toMatchObject(failed(/too large/));
  expect(await run("echo \0")).toMatchObject(failed(/NUL/));
  expect(fs.readFileSync(logFile, "utf8")).toMatch(/NUL/);
});

test("a command and a list of files beyond the system's limits run", async () => {
  const args = [...Array(30_000).fill("x".repeat(100)), "it's $(last)"];
  const command = `: ${"x".repeat(200_000)}\ncat; echo "$0 $# \${30001}"; exit 3`;
  const result = await shell().run(command, { args, input: "in " });
  expect(result).toMatchObject({ exitCode: 3, output: "in muster 30001 it's $(last)\n" });
});

test("terminal codes and overwritten progress are dropped, and no secret gets out by them", () => {
  const data = Buffer.from(
    "\x1b[35mé\x1b(B\x1b[m \x1b]8;;file:///a\x1b\\link\x1b]8;;\x07\r\n10%\r50%\x1b[2K\x1b[1G100%\nkey\x1b[1m-1 \x1b[key-1\n",
  );
  const property = fc.property(fc.array(fc.nat(data.length)), (cuts) => {
    const output = new CommandOutput(undefined, ["key-1"]);
    const edges = [0, ...cuts.sort((a, b) => a - b)];
    for (const [i, from] of edges.entries()) {
      output.write(data.subarray(from, edges[i + 1]));
      expect(output.lastLine()).not.toContain("ey-1");
    }
    expect(output.finish()).toBe("é link\r\n100%\n[redacted] redacted]\n");
  });
  fc.assert(property, { seed: 1 });
});

test("the last line is known before it ends, but not the start of a secret", () => {
  const output = new CommandOutput(undefined, ["dummy-key"]);
  const after = (text) => {
    output.write(Buffer.from(text));
    return output.lastLine();
  };
  expect(["one\n\n", "1%\r2%", " dummy-k", "ey"].map(after)).toEqual(["one", "2%", "2%", "2% [redacted]"]);
});

test("a script can write to /dev/stdout and /dev/stderr, command after command", async () => {
  const { run } = shell();
  const results = await Promise.all(
    Array.from({ length: 40 }, (_, i) => run(`echo ${i} > /dev/stderr && echo out > /dev/stdout`)),
  );
  expect(results.map((result) => result.output)).toEqual(results.map((_, i) => `${i}\nout\n`));
});

test("a process that cannot be traced and keeps the pipes does not hang the command", async () => {
  const { run, pids } = shell();
  const stray = `env -i perl -MPOSIX -e 'setsid; exec @ARGV' /bin/sh -c 'echo $$ > pids; exec sleep 600'`;
  const result = await run(`(${stray} &); until [ -s pids ]; do sleep 0.01; done; echo done`);
  process.kill(Number(pids()[0]));
  expect(result).toMatchObject({ ok: true, output: "done\n" });
});
