import type { ChildProcessWithoutNullStreams as Child } from "node:child_process";
import { Socket } from "node:net";
import { clipStart } from "@muster/host";
import PQueue from "p-queue";

const LIFETIME_MS = 30_000;

/** The process ended before its answer was whole. */
export class ProcessEnded extends Error {
  readonly signal: string | null;
  readonly stderr: string;

  constructor(signal: string | null, stderr: string) {
    super(stderr || "The process ended");
    this.signal = signal;
    this.stderr = stderr;
  }
}

/** A process's output, read piece by piece. */
export class Answer {
  readonly #chunks: Buffer[] = [];
  #failure: Error | undefined;
  #wake = () => {};

  constructor(child: Child) {
    let stderr = "";
    const fail = (error: Error) => {
      this.#failure ??= error;
      this.#wake();
    };
    child.on("error", fail).on("close", (_, signal) => fail(new ProcessEnded(signal, stderr)));
    child.stdout?.on("data", (chunk: Buffer) => {
      this.#chunks.push(chunk);
      this.#wake();
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = clipStart(stderr + text, 4000);
    });
  }

  get isOver(): boolean {
    return this.#failure !== undefined;
  }

  /** The raw text before the next `end`, which is one character and is passed over. */
  async until(end: string): Promise<string> {
    for (let text = ""; ; ) {
      const chunk = this.#chunks.shift() ?? (await this.#next());
      const at = chunk.indexOf(end);
      text += chunk.toString("latin1", 0, at < 0 ? chunk.length : at);
      if (at < 0) continue;
      if (at + 1 < chunk.length) this.#chunks.unshift(chunk.subarray(at + 1));
      return text;
    }
  }

  async take(length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    for (let at = 0; at < length; ) {
      const chunk = this.#chunks.shift() ?? (await this.#next());
      const copied = chunk.copy(bytes, at);
      if (copied < chunk.length) this.#chunks.unshift(chunk.subarray(copied));
      at += copied;
    }
    return bytes;
  }

  async #next(): Promise<Buffer> {
    for (;;) {
      const chunk = this.#chunks.shift();
      if (chunk) return chunk;
      if (this.#failure) throw this.#failure;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }
}

export interface KeepOptions {
  /** It is replaced after this long, so that what it read at its start stays recent. */
  lifetimeMs?: number;
  /** It is also replaced whenever this changes. */
  stamp?: () => unknown;
}

/**
 * A process that answers one request after another, since starting one blocks Node for longer than most answers take.
 * It must end when its input does. So it cannot outlive this process, which it holds open only during a request.
 */
export class KeptProcess {
  readonly #start: () => Child;
  readonly #options: KeepOptions;
  readonly #requests = new PQueue({ concurrency: 1 });
  #running: { child: Child; answer: Answer; stamp: unknown; timer: NodeJS.Timeout } | undefined;

  constructor(start: () => Child, options: KeepOptions = {}) {
    this.#start = start;
    this.#options = options;
  }

  /** `read` must take the whole answer. The request is made once more if the process is killed. */
  ask<T>(request: string | Buffer, read: (answer: Answer) => Promise<T>): Promise<T> {
    return this.#requests.add(() =>
      this.#exchange(request, read).catch((error: unknown) => {
        if (error instanceof ProcessEnded && error.signal) return this.#exchange(request, read);
        throw error;
      }),
    );
  }

  /** Ends the process after the requests made so far. A later one starts another. */
  retire(): void {
    if (this.#running) void this.#requests.add(() => this.#end());
  }

  async #exchange<T>(request: string | Buffer, read: (answer: Answer) => Promise<T>): Promise<T> {
    const stamp = this.#options.stamp?.();
    if (this.#running?.answer.isOver || this.#running?.stamp !== stamp) this.#end();
    if (!this.#running) {
      const child = this.#start();
      // A broken pipe means that it has ended, and its exit says why.
      child.stdin?.on("error", () => {});
      const timer = setTimeout(() => this.retire(), this.#options.lifetimeMs ?? LIFETIME_MS).unref();
      this.#running = { child, answer: new Answer(child), stamp, timer };
    }
    const { child, answer } = this.#running;
    hold(child, "ref");
    try {
      child.stdin?.write(request);
      return await read(answer);
    } catch (error) {
      this.#end();
      throw error;
    } finally {
      hold(child, "unref");
    }
  }

  #end(): void {
    clearTimeout(this.#running?.timer);
    this.#running?.child.stdin?.end();
    this.#running = undefined;
  }
}

function hold(child: Child, how: "ref" | "unref"): void {
  child[how]();
  for (const stream of [child.stdin, child.stdout, child.stderr])
    if (stream instanceof Socket && !stream.destroyed) stream[how]();
}
