import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
import { beforeEach, describe, onTestFinished, vi } from "vitest";
import { makeScratch } from "../../../test/support/scratch.ts";

export function scratchForTest() {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  return scratch;
}

/** Builds a program that has this package as `host`, and returns a function that starts a copy of it. */
export function program(scratch, source) {
  const outfile = join(scratch.root, `program-${Math.random()}.cjs`);
  buildSync({
    stdin: {
      contents: `import * as host from "./index.ts"; import fs from "node:fs"; (async () => { ${source} })();`,
      resolveDir: import.meta.dirname,
    },
    define: { "import.meta.url": JSON.stringify(import.meta.url) },
    bundle: true,
    platform: "node",
    outfile,
  });
  return (env = {}, prelude = "") => {
    const child = spawn("bash", ["--norc", "-c", `${prelude}\nexec "$@"`, "-", process.execPath, outfile], {
      cwd: scratch.dir,
      env: { ...scratch.env, MUSTER_PORTABLE: process.env.MUSTER_PORTABLE, ...env },
      stdio: ["pipe", "pipe", "inherit", "ipc"],
    });
    const exited = once(child, "exit");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const kill = async () => {
      child.kill("SIGKILL");
      await exited;
    };
    onTestFinished(kill);
    const ask = async (message) => {
      child.send(message);
      return (await once(child, "message"))[0];
    };
    return { child, exited, kill, ask, line: async () => (await lines.next()).value };
  };
}

const ps = (...args) => spawnSync("ps", args, { encoding: "utf8" }).stdout;

/** Asks `ps` directly, so that the code under test is not its own witness. */
export const running = (pid) => /^\s*[^Z\s]/.test(ps("-p", String(pid), "-o", "stat="));
export const commandLinesWith = (text) =>
  ps("-Aww", "-o", "command=")
    .split("\n")
    .filter((line) => line.includes(text));

/** Declares tests once for the process table in /proc and once for the one from `ps`. */
export function withEachTable(declare) {
  describe.each([
    ["natively", "0"],
    ["with MUSTER_PORTABLE=1", "1"],
  ])("%s", (_name, portable) => {
    beforeEach(() => {
      vi.stubEnv("MUSTER_PORTABLE", portable);
      return () => void vi.unstubAllEnvs();
    });
    declare(portable === "1");
  });
}

/**
 * Shell text that leaves four processes and lists them in `pids`: a child, an orphaned grandchild,
 * one with no environment and one in a session of its own. Perl stands in for `setsid`, which macOS lacks.
 */
export const DESCENDANTS = `
  stay='echo $$ >> pids; exec sleep 600'; : > pids
  sh -c "$stay" &
  (sh -c "$stay" &)
  (env -i /bin/sh -c "$stay" &)
  (perl -MPOSIX -e 'setsid; exec @ARGV' sh -c "$stay" &)
  until [ $(wc -l < pids) -eq 4 ]; do sleep 0.01; done`;
