import fs from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { invalid, messageOf, refused } from "../basics/errors.ts";
import { oneLine } from "../basics/text.ts";
import {
  type CommandOptions,
  type CommandResult,
  describeExit,
  notStarted,
  obstacleTo,
  runCommand,
  shellPath,
  shellQuote,
} from "../commands/command.ts";
import { fitsInline, scriptOf } from "../commands/script.ts";
import type { ProcessScope } from "../processes/scope.ts";
import { withGitRestore } from "./git-restore.ts";
import { absolute, credentialPaths, existing, findProgram, literal, sharedWritePaths } from "./paths.ts";
import { SandboxRuntime } from "./runtime.ts";
import { NODE_SOCKETS, type SocketRule, socketRule, UNDER_LANDLOCK } from "./sockets.ts";

export { explainRefusal } from "./refusal.ts";

export interface SandboxOptions {
  /** Hosts that commands may reach, such as `example.com` or `*.example.com`. */
  allowedDomains: readonly string[];
  /** Writable besides each command's folder. Here and in `denyRead`, `~` is the home folder. */
  allowWrite: readonly string[];
  /** Hidden besides the usual places for credentials. */
  denyRead: readonly string[];
  scope?: ProcessScope;
}

export interface SandboxedCommand extends CommandOptions {
  /** Paths inside `denyRead` that this command may read all the same. */
  readable?: readonly string[];
  /** More paths that this command cannot read, also inside `cwd`. */
  hidden?: readonly string[];
  /** Not even `cwd` can be written. */
  readOnly?: boolean;
}

const HELPER_VARIABLES = /^(PATH|HOME|NODE_EXTRA_CA_CERTS|MUSTER_PROCESS_TAG|(https?|all|no)_proxy)$/i;

/** On Linux the relay to the proxy starts beside the command, which could otherwise get there first. */
const AWAIT_PROXY =
  "for port in 3128 1080; do for try in {1..500}; do (: <>/dev/tcp/127.0.0.1/$port) 2>/dev/null && break; sleep 0.01; done; done";

function remedy(reason: string): string {
  if (process.platform !== "linux")
    return "The sandbox needs Linux or macOS, and cannot start inside another sandbox.";
  if (/not (installed|found)/.test(reason)) return "Install the packages bubblewrap, socat and ripgrep.";
  return (
    "It needs unprivileged user namespaces: in a container, allow them in its security options; " +
    "on Ubuntu 24.04 and later, see the sysctl kernel.apparmor_restrict_unprivileged_userns."
  );
}

/** A socket's path holds about 100 bytes, and programs put theirs some folders below `$TMPDIR`. */
const LONGEST_TEMPORARY_ROOT = 30;

function makeOwnFolder(): string {
  const make = (root: string) => fs.realpathSync(fs.mkdtempSync(join(root, "muster-box-")));
  try {
    if (Buffer.byteLength(fs.realpathSync(tmpdir())) > LONGEST_TEMPORARY_ROOT) return make("/tmp");
  } catch {
    // A long path is better than none.
  }
  return make(tmpdir());
}

/** A command may leave folders that cannot be emptied. That is no reason to lose its result. */
const discard = (folder: string) => fs.promises.rm(folder, { recursive: true, force: true }).catch(() => {});

/** Runs commands that can write only in their own folder, read no credentials and reach only listed hosts. */
export class Sandbox {
  readonly #options: SandboxOptions;
  readonly #folder: string;
  readonly #runtime: SandboxRuntime;
  readonly #sockets: SocketRule;

  private constructor(options: SandboxOptions, sockets: SocketRule) {
    this.#sockets = sockets;
    this.#options = options;
    this.#folder = makeOwnFolder();
    fs.mkdirSync(join(this.#folder, "t"));
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => HELPER_VARIABLES.test(name)),
    );
    this.#runtime = new SandboxRuntime(this.#folder, options.scope?.mark(env) ?? env);
  }

  /** Whether a command really runs in a sandbox on this machine. */
  static async probe(): Promise<{ available: true } | { available: false; reason: string }> {
    try {
      await (await Sandbox.open({ allowedDomains: [], allowWrite: [], denyRead: [] })).close();
      return { available: true };
    } catch (error) {
      return { available: false, reason: messageOf(error) };
    }
  }

  /** Tries a command too, so there is no need to `probe` first. */
  static async open(options: SandboxOptions): Promise<Sandbox> {
    const allowWrite = options.allowWrite.map(absolute).map(literal);
    const denyRead = options.denyRead.map(absolute).map(literal);
    let sandbox: Sandbox | undefined;
    try {
      sandbox = new Sandbox({ ...options, allowWrite, denyRead }, await socketRule());
      await sandbox.#start();
      return sandbox;
    } catch (error) {
      await sandbox?.close();
      const reason = oneLine(messageOf(error));
      throw invalid(`The sandbox is not available: ${reason}. ${remedy(reason)}`);
    }
  }

  async #start(): Promise<void> {
    await this.#runtime.ask({
      start: {
        network: {
          allowedDomains: [...this.#options.allowedDomains],
          deniedDomains: [],
          allowLocalBinding: true,
          allowAllUnixSockets: this.#sockets === "landlock",
          allowUnixSockets: this.#sockets === "paths" ? [join(this.#folder, "t")] : [],
        },
        filesystem: { allowWrite: [], denyWrite: [], denyRead: [] },
        bwrapPath: findProgram("bwrap"),
        socatPath: findProgram("socat"),
      },
    });
    const cwd = fs.mkdtempSync(join(this.#folder, "trial-"));
    const trial = await this.run({
      command: "true",
      cwd,
      env: { PATH: process.env.PATH },
      timeoutMs: 60_000,
    });
    if (!trial.ok) throw new Error(`a trial command ${describeExit(trial)}: ${trial.output}`);
  }

  /** Like `runCommand`, but the command may write only in `cwd` and in a `TMPDIR` that lasts as long as it does. */
  async run(options: SandboxedCommand): Promise<CommandResult> {
    options.signal?.throwIfAborted();
    const obstacle = obstacleTo(options);
    if (obstacle) return notStarted(options, obstacle);
    const cwd = literal(fs.realpathSync(options.cwd));
    const own = fs.mkdtempSync(join(this.#folder, "t", "c"));
    try {
      const script = this.#writeScript(options, own);
      const credentials = [...credentialPaths(process.env), ...credentialPaths(options.env)];
      const filesystem = {
        allowWrite: existing([...(options.readOnly ? [] : [cwd]), own, ...this.#options.allowWrite]),
        // A rewritten `.git` would choose the settings and hooks of the next git command outside the sandbox.
        denyWrite: existing([join(cwd, ".git"), ...sharedWritePaths()])
          .filter(
            (path) =>
              ![cwd, own, ...this.#options.allowWrite].some((mine) => `${mine}/`.startsWith(`${path}/`)),
          )
          .concat(options.readOnly ? [cwd] : []),
        denyRead: existing([
          ...credentials,
          ...this.#options.denyRead,
          ...(options.hidden ?? []),
          join(this.#folder, "t"),
        ]).map(literal),
        allowRead: existing([cwd, own, ...(options.readable ?? [])]),
      };
      const shell = shellPath();
      const enter = this.#sockets === "landlock" ? UNDER_LANDLOCK : "exec";
      const confined = await this.#runtime
        .ask({ command: `${enter} ${shell} ${shellQuote(script)}`, shell, filesystem })
        .catch((error: unknown) => {
          throw refused(`The sandbox failed, so the command did not run: ${messageOf(error)}. Try again.`);
        });
      return await runCommand({
        scope: this.#options.scope,
        ...options,
        // `exec` makes the sandbox Muster's child, so it dies with Muster. A nested bash skips ~/.bashrc.
        command: `export SHLVL=2; exec ${confined}`,
        args: [],
        // This shell is not confined yet, and the command's own PATH may lead into its worktree.
        env: { ...options.env, PATH: "/usr/bin:/bin" },
      });
    } finally {
      await discard(own);
    }
  }

  /** Fills a command's own folder, and returns the script that starts it. */
  #writeScript(options: CommandOptions, own: string): string {
    const put = (name: string, text: string) => {
      fs.writeFileSync(join(own, name), text);
      return join(own, name);
    };
    const temporary = join(own, "tmp");
    fs.mkdirSync(temporary);
    const path = withGitRestore(options.env.PATH ?? "/usr/bin:/bin", own);
    const lines = [`export TMPDIR=${shellQuote(temporary)} PATH=${shellQuote(path)}`];
    if (process.platform === "linux" && this.#options.allowedDomains.length > 0) lines.unshift(AWAIT_PROXY);
    if (this.#lacksUvCache(options.env)) lines.push('export UV_CACHE_DIR="$TMPDIR/uv"');
    if (this.#sockets === "loopback") {
      const preload = `--require ${JSON.stringify(put("sockets.cjs", NODE_SOCKETS))}`;
      lines.push(`export NODE_OPTIONS=${shellQuote(`${preload} ${options.env.NODE_OPTIONS ?? ""}`.trim())}`);
    }
    const { command, args = [] } = fitsInline(options)
      ? options
      : { command: `. ${shellQuote(put("command", scriptOf(options)))}` };
    lines.push(`exec ${[shellPath(), "-c", command, "muster", ...args].map(shellQuote).join(" ")}\n`);
    return put("run", lines.join("\n"));
  }

  /** uv does not start without a cache that it can write. */
  #lacksUvCache(env: NodeJS.ProcessEnv): boolean {
    const usual = join(env.XDG_CACHE_HOME || join(env.HOME || homedir(), ".cache"), "uv/");
    return (
      !env.UV_CACHE_DIR && !this.#options.allowWrite.some((folder) => usual.startsWith(join(folder, "/")))
    );
  }

  async close(): Promise<void> {
    await this.#runtime.close();
    await discard(this.#folder);
  }
}
