import { type ChildProcess, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { signalProcess } from "../processes/tree.ts";

/** The helper's whole program. Its channel closes when Muster ends in any way, and it then clears up. */
const PROGRAM = `
const [library, folder] = process.argv.slice(1);
const leave = () => {
  try { require("node:fs").rmSync(folder, { recursive: true, force: true, maxRetries: 3 }); } catch {}
  process.kill(-process.pid, "SIGKILL");
};
process.on("disconnect", leave).on("SIGTERM", leave);
process.on("message", async ({ id, start, command, shell, filesystem }) => {
  const reply = (answer) => process.send({ id, ...answer }, () => {});
  try {
    const { SandboxManager } = await import(library);
    if (start) return reply({ text: String(await SandboxManager.initialize(start)) });
    reply({ text: await SandboxManager.wrapWithSandbox(command, shell, { filesystem }) });
  } catch (error) {
    reply({ error: String(error?.message ?? error) });
  }
});
if (!process.connected) leave();
`;

type Request =
  | { start: SandboxRuntimeConfig }
  | { command: string; shell: string; filesystem: SandboxRuntimeConfig["filesystem"] };

/**
 * sandbox-runtime, hosted in a helper process. The library keeps one policy per process, takes over SIGINT
 * and SIGTERM, leaves its socat behind when killed, and scans and plants placeholders in `process.cwd()`.
 * In a helper whose working folder no command can write to, none of that touches Muster or a checkout.
 */
export class SandboxRuntime {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<unknown, { resolve(text: string): void; reject(error: Error): void }>();
  readonly #exited: Promise<void>;
  #ended: Error | undefined;
  #requests = 0;

  /** `folder` is the helper's own, and is removed when it ends. */
  constructor(folder: string, env: NodeJS.ProcessEnv) {
    // The nearest package.json says where it is: the build puts a copy beside the bundle.
    const library = pathToFileURL(createRequire(import.meta.url).resolve("#sandbox-runtime"));
    const child = spawn(process.execPath, ["--input-type=commonjs", "-e", PROGRAM, library.href, folder], {
      cwd: folder,
      env: { ...env, TMPDIR: folder },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      detached: true,
    });
    this.#child = child;
    child.on("message", (message) => {
      if (typeof message !== "object" || !("id" in message)) return;
      const waiter = this.#waiting.get(message.id);
      if ("text" in message) waiter?.resolve(String(message.text));
      if ("error" in message) waiter?.reject(new Error(String(message.error)));
    });
    this.#exited = new Promise((resolve) => {
      const end = (cause: unknown) => {
        this.#ended = new Error(`its helper process ended (${cause})`);
        for (const waiter of this.#waiting.values()) waiter.reject(this.#ended);
        resolve();
      };
      child.on("error", end).once("exit", (code, signal) => {
        if (child.pid !== undefined) signalProcess(-child.pid, "SIGKILL");
        end(signal ?? code);
      });
    });
    // An idle helper must not keep Muster running.
    child.channel?.unref();
  }

  /** Starts the network proxy, or turns a command into shell text that runs it confined. */
  async ask(request: Request): Promise<string> {
    if (this.#ended) throw this.#ended;
    const id = ++this.#requests;
    this.#child.ref();
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        this.#child.send({ id, ...request }, (error) => error && reject(error));
      });
    } finally {
      this.#waiting.delete(id);
      if (this.#waiting.size === 0 && this.#child.connected) this.#child.unref();
    }
  }

  async close(): Promise<void> {
    this.#child.ref();
    if (this.#child.connected) this.#child.disconnect();
    await this.#exited;
  }
}
