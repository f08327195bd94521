import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { CommandOutput } from "./command-output.ts";
import { newTag, type ProcessScope, withTag } from "./process-scope.ts";
import { endTree, signalTree } from "./process-tree.ts";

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
let shell: string | undefined;

export function shellPath(): string {
  shell ??= ["/bin/bash", "/usr/bin/bash"].find((path) => existsSync(path)) ?? "/bin/sh";
  return shell;
}

/** Runs a shell command. When this settles, nothing that the command started is still running. */
export async function runCommand(options: CommandOptions): Promise<CommandResult> {
  const { signal, scope } = options;
  signal?.throwIfAborted();
  const began = performance.now();
  const output = new CommandOutput(options.logFile, options.secrets ?? []);
  const tag = newTag();
  // Given a socket as input, bash takes itself for a remote shell and reads ~/.bashrc.
  const flags = shellPath().endsWith("bash") ? ["--norc", "-c"] : ["-c"];
  const argv = [...flags, `exec 2>&1; ${options.command}`, "muster", ...(options.args ?? [])];
  const child = spawn(shellPath(), argv, {
    cwd: options.cwd,
    env: withTag({ ...(scope?.mark(options.env) ?? options.env), PWD: options.cwd }, tag),
    stdio: [options.input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    detached: true,
  });
  const { pid } = child;
  if (pid === undefined) {
    output.finish();
    const [error] = await once(child, "error");
    throw error;
  }
  scope?.record(pid);
  child.stdin?.on("error", () => {}).end(options.input);
  for (const pipe of [child.stdout, child.stderr]) pipe?.on("data", (chunk: Buffer) => output.write(chunk));
  const closed = new Promise((resolve) => child.once("close", resolve));

  const tree = { tag, groups: [pid], since: pid };
  const timers: NodeJS.Timeout[] = [];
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
    child.stdout?.destroy();
    child.stderr?.destroy();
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
