import { spawn } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAwake, awakeNow, clipStart, errorCode, invalid, printable, signalProcess } from "@muster/host";
import { failureOf, GitBusy, GitError } from "./git-error.ts";
import { hookSwitchEnv, hookSwitches, LIST_HOOKS, noHooks } from "./hooks.ts";
import { type Answer, KeptProcess, ProcessEnded } from "./kept-process.ts";
import { awaitPruning } from "./pruning.ts";

export { GitError, PrunedObject } from "./git-error.ts";

export interface GitOptions {
  cwd?: string;
  input?: string | Buffer;
  /** Added to the repository's environment. */
  env?: NodeJS.ProcessEnv;
}

interface RunOptions extends GitOptions {
  /** Exit codes besides 0 that are answers, not failures. */
  answers?: number[];
  config?: string[];
  /** Takes the output in place of a buffer. Returning false stops git early. */
  consume?: (chunk: Buffer) => boolean;
  /** For a git that starts another program, which may wait for a person. */
  timeoutMs?: number;
}

/** A git that stays running between requests. */
export interface KeptGit {
  ask<T>(request: string | Buffer, read: (answer: Answer) => Promise<T>): Promise<T>;
  retire(): void;
}

/** How long a command is given again while another git is in its way. */
const BUSY_MS = 10_000;

const settings = [
  ...noHooks,
  "core.fsmonitor=false",
  "core.fsync=objects,derived-metadata,reference",
  "core.fsyncMethod=fsync",
  "core.filesRefLockTimeout=2000",
  "core.packedRefsTimeout=5000",
  "reftable.lockTimeout=2000",
  "core.quotePath=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "submodule.recurse=false",
  "i18n.commitEncoding=UTF-8",
  "i18n.logOutputEncoding=UTF-8",
];

const redirecting =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|PREFIX|CONFIG|IMPLICIT_WORK_TREE|SHALLOW_FILE|GRAFT_FILE|EXTERNAL_DIFF|DIFF_OPTS|\w+_PATHSPECS)$/;

/** Drops what a git hook or alias passes down, which would aim git at the user's index or checkout. */
export function withoutGitRedirects(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const blankIdentity = (name: string) => /^GIT_(AUTHOR|COMMITTER)_/.test(name) && !env[name];
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !redirecting.test(name) && !blankIdentity(name)),
  );
}

/** Runs git unattended: no hooks, signing, prompts or background work. */
export class Git {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly config: string[];
  readonly #commonDir: string | undefined;
  #switches: Promise<string[]> | undefined;

  constructor(cwd: string, env: NodeJS.ProcessEnv, config: string[] = [], commonDir?: string) {
    this.#commonDir = commonDir;
    this.cwd = cwd;
    this.config = config;
    // Failures are told apart by their English text.
    this.env = {
      ...withoutGitRedirects(env),
      GIT_TERMINAL_PROMPT: "0",
      GIT_OPTIONAL_LOCKS: "0",
      LANGUAGE: "en",
    };
  }

  async run(args: string[], options: RunOptions = {}): Promise<{ code: number; stdout: Buffer }> {
    const switches = await this.#hookSwitches();
    // What `consume` has taken cannot be taken back.
    return this.#patiently(() => this.#runOnce(args, options, switches), !options.consume);
  }

  /** For a command that reads requests from its input. It is started when first asked, and fails as `run` does. */
  keep(
    args: string[],
    options: Pick<RunOptions, "cwd" | "env" | "config"> & { lifetimeMs?: number } = {},
  ): KeptGit {
    let switches: string[] = [];
    const start = () => {
      const { line, where } = this.#invocation(args, options, switches);
      return spawn("git", line, { ...where, env: { ...where.env, GIT_FLUSH: "1" } });
    };
    // A running git goes on finding objects in packs that `git gc` has deleted.
    const stamp = () =>
      this.#commonDir && statSync(`${this.#commonDir}/objects/pack`, { throwIfNoEntry: false })?.mtimeMs;
    const kept = new KeptProcess(start, { stamp, lifetimeMs: options.lifetimeMs });
    const explain = (error: unknown): never => {
      if (error instanceof ProcessEnded) throw endingOf(args, error.signal, error.stderr);
      throw errorCode(error) === "ENOENT" ? cannotStart(options.cwd ?? this.cwd) : error;
    };
    return {
      ask: async (request, read) => {
        switches = await this.#hookSwitches();
        return this.#patiently(() => kept.ask(request, read).catch(explain), true);
      },
      retire: () => kept.retire(),
    };
  }

  async #patiently<T>(command: () => Promise<T>, repeatable: boolean): Promise<T> {
    const began = awakeNow();
    for (let tries = 1; ; tries++) {
      if (this.#commonDir) await awaitPruning(this.#commonDir);
      try {
        return await command();
      } catch (error) {
        if (!(error instanceof GitBusy) || !repeatable || awakeNow() - began > BUSY_MS) throw error;
      }
      await sleep(Math.min(20 * tries, 500));
    }
  }

  #invocation(args: string[], options: RunOptions, switches: string[]) {
    const config = [...settings, ...this.config, ...(options.config ?? [])].flatMap((pair) => ["-c", pair]);
    const env = { ...this.env, ...options.env, ...hookSwitchEnv };
    // Ctrl-C goes to the terminal's process group, and must not cut git off in the middle of a write.
    return {
      line: [...config, ...switches, ...args],
      where: { cwd: options.cwd ?? this.cwd, env, detached: true },
    };
  }

  #hookSwitches(): Promise<string[]> {
    this.#switches ??= this.#runOnce(LIST_HOOKS, { answers: [1, 128] }, []).then(
      ({ stdout }) => hookSwitches(splitFields(stdout.toString())),
      (error: unknown) => {
        this.#switches = undefined;
        throw error;
      },
    );
    return this.#switches;
  }

  #runOnce(
    args: string[],
    options: RunOptions,
    switches: string[],
  ): Promise<{ code: number; stdout: Buffer }> {
    const { cwd = this.cwd, input, consume, timeoutMs } = options;
    const { line, where } = this.#invocation(args, options, switches);
    return new Promise((resolve, reject) => {
      const child = spawn("git", line, {
        ...where,
        stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
      });
      const chunks: Buffer[] = [];
      let stderr = "";
      let stopped = false;
      const expire = () => {
        reject(new GitError(args, "did not finish in time", stderr));
        if (child.pid !== undefined) signalProcess(-child.pid, "SIGKILL");
      };
      const cancel = timeoutMs === undefined ? undefined : afterAwake(timeoutMs, expire);
      child.on("error", (error) => reject(errorCode(error) === "ENOENT" ? cannotStart(cwd) : error));
      child.stdout?.on("data", (chunk: Buffer) => {
        if (!consume) chunks.push(chunk);
        else if (!stopped && !consume(chunk)) {
          stopped = true;
          child.kill();
        }
      });
      child.stderr?.setEncoding("utf8").on("data", (text: string) => {
        stderr = clipStart(stderr + text, 4000);
      });
      // A broken pipe means that git gave up early, and its exit says why.
      child.stdin?.on("error", () => {}).end(input);
      child.on("close", (code, signal) => {
        cancel?.();
        const answered = stopped || code === 0 || (code !== null && options.answers?.includes(code));
        if (answered) resolve({ code: code ?? 0, stdout: Buffer.concat(chunks) });
        else reject(endingOf(args, signal, stderr));
      });
    });
  }

  /** The output, without its last newline. */
  async text(args: string[], options?: RunOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().replace(/\n$/, "");
  }

  /** The NUL-separated fields of the output. */
  async fields(args: string[], options?: RunOptions): Promise<string[]> {
    return splitFields((await this.run(args, options)).stdout.toString());
  }
}

export const splitFields = (text: string): string[] => text.split("\0").filter(Boolean);
export const joinFields = (fields: string[]): string => fields.map((field) => `${field}\0`).join("");
export const isObjectId = (text: string): boolean => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(text);

const endingOf = (args: string[], signal: string | null, stderr: string) =>
  signal ? new GitError(args, `was ended by ${signal}`, stderr) : failureOf(args, stderr);

const cannotStart = (cwd: string) =>
  existsSync(cwd)
    ? invalid("git was not found on PATH. Install git 2.38 or newer.")
    : invalid(`The folder ${printable(cwd)} does not exist, so git cannot run there. Check the path.`);
