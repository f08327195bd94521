import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync } from "node:fs";
import { Socket } from "node:net";
import { CommandOutput } from "./command-output.ts";
import { errorCode, invalid, refused } from "./errors.ts";
import { takePipe } from "./output-pipe.ts";
import { newTag, type ProcessScope, withTag } from "./process-scope.ts";
import { endTree, signalTree, type Tree } from "./process-tree.ts";

export interface CommandOptions {
  /** Shell text. */
  command: string;
  /** Reach the command as `"$@"`, never as shell text. */
  args?: readonly string[];
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  /** Standard input. Without it, a read meets the end at once. */
  input?: string;
  timeoutMs?: number;
  /** Ends the command's whole tree; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
  logFile?: string;
  /** Masked wherever they appear in the output or the log. */
  secrets?: readonly string[];
  scope?: ProcessScope;
}

export interface CommandResult {
  ok: boolean;
  exitCode: number | null;
  signal: string | null;
  timedOut: boolean;
  /** Standard output and error as they came, with the middle left out when long. */
  output: string;
  truncated: boolean;
  durationMs: number;
}

const GRACE_MS = 1000;
const PID_ORDER_MS = 1000;
let shell: string | undefined;

export function shellPath(): string {
  shell ??= ["/bin/bash", "/usr/bin/bash"].find((path) => existsSync(path)) ?? "/bin/sh";
  return shell;
}

function spawnShell(options: CommandOptions, tag: string, out: number | "pipe"): ChildProcess {
  // Given a socket as input, bash takes itself for a remote shell and reads ~/.bashrc.
  const flags = shellPath().endsWith("bash") ? ["--norc", "-c"] : ["-c"];
  return spawn(shellPath(), [...flags, `exec 2>&1; ${options.command}`, "muster", ...(options.args ?? [])], {
    cwd: options.cwd,
    env: withTag({ ...(options.scope?.mark(options.env) ?? options.env), PWD: options.cwd }, tag),
    stdio: [options.input === undefined ? "ignore" : "pipe", out, out],
    detached: true,
  });
}

function explainStart(error: unknown, cwd: string): unknown {
  switch (errorCode(error)) {
    case "E2BIG":
      return invalid(
        "The command and its arguments are too long for this system. Shorten it, or pass fewer files.",
      );
    case "ERR_INVALID_ARG_VALUE":
      return invalid("The command, an argument or a variable holds a NUL character. Remove it.");
    case "ENOENT":
      return existsSync(cwd)
        ? error
        : refused(`The command did not start: its folder ${cwd} does not exist.`);
    default:
      return error;
  }
}

/** Runs a shell command. When this settles, nothing that the command started is still running. */
export async function runCommand(options: CommandOptions): Promise<CommandResult> {
  const { signal, scope } = options;
  signal?.throwIfAborted();
  const began = performance.now();
  const output = new CommandOutput(options.logFile, options.secrets ?? []);
  const tag = newTag();
  const pipe = takePipe();
  let child: ChildProcess;
  try {
    child = spawnShell(options, tag, pipe?.write ?? "pipe");
    if (child.pid === undefined) throw (await once(child, "error"))[0];
  } catch (error) {
    output.finish();
    if (pipe) closeSync(pipe.read);
    throw explainStart(error, options.cwd);
  } finally {
    if (pipe) closeSync(pipe.write);
  }
  const { pid } = child;
  scope?.record(pid);
  child.stdin?.on("error", () => {}).end(options.input);
  const streams = pipe
    ? [new Socket({ fd: pipe.read, readable: true, writable: false })]
    : [child.stdout, child.stderr].filter((stream) => stream !== null);
  for (const stream of streams) stream.on("data", (chunk: Buffer) => output.write(chunk));
  const closed = Promise.allSettled(streams.map((stream) => once(stream, "close")));

  const tree: Tree = { tag, groups: [pid], since: pid };
  // During a long command pids can wrap round, and a low pid then no longer means an older process.
  const timers = [setTimeout(() => delete tree.since, PID_ORDER_MS)];
  let timedOut = false;
  const stop = () => {
    tree.groups.push(...signalTree(tree, "SIGTERM"));
    timers.push(setTimeout(() => signalTree(tree, "SIGKILL"), GRACE_MS));
  };
  if (options.timeoutMs !== undefined) {
    const expire = () => {
      timedOut = true;
      stop();
    };
    timers.push(setTimeout(expire, Math.min(options.timeoutMs, 2 ** 31 - 1)));
  }
  signal?.addEventListener("abort", stop, { once: true });

  await once(child, "exit");
  signal?.removeEventListener("abort", stop);
  for (const timer of timers) clearTimeout(timer);
  await endTree(tree);
  // A process that escaped the tree may hold the pipes for ever.
  const giveUp = setTimeout(() => {
    for (const stream of streams) stream.destroy();
  }, GRACE_MS * 2);
  await closed;
  clearTimeout(giveUp);

  const text = output.finish();
  signal?.throwIfAborted();
  return {
    ok: child.exitCode === 0 && !timedOut,
    exitCode: child.exitCode,
    signal: child.signalCode,
    timedOut,
    output: text,
    truncated: output.truncated,
    durationMs: Math.round(performance.now() - began),
  };
}

/** How a command ended, to follow its name: "exited 1", "timed out after 60 s". */
export function describeExit(
  result: Pick<CommandResult, "exitCode" | "signal" | "timedOut" | "durationMs">,
): string {
  if (result.timedOut) return `timed out after ${Math.round(result.durationMs / 1000)} s`;
  return result.signal ? `was killed by ${result.signal}` : `exited ${result.exitCode}`;
}

/** One word of shell text that stands for exactly `text`. */
export const shellQuote = (text: string): string =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
