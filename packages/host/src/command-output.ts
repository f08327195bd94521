import fs from "node:fs";
import { openInFolder } from "./durable-file.ts";

const HEAD_BYTES = 4_000;
const TAIL_BYTES = 16_000;
export const LOG_CAP_BYTES = 16 * 1024 * 1024;
const MASK = "[redacted]";

/** Keeps the start and end of a command's output in memory and, up to a cap, all of it in a file. */
export class CommandOutput {
  #head = "";
  #tail = "";
  #total = 0;
  #pending = "";
  #fd: number | undefined;
  readonly #secrets: string[];

  constructor(logFile: string | undefined, secrets: readonly string[]) {
    this.#fd = logFile === undefined ? undefined : openInFolder(logFile, "w", 0o600);
    // Longest first, since one secret may begin with another.
    this.#secrets = secrets
      .filter(Boolean)
      .map((secret) => Buffer.from(secret).toString("latin1"))
      .sort((a, b) => b.length - a.length);
  }

  get truncated(): boolean {
    return this.#total > HEAD_BYTES + TAIL_BYTES;
  }

  write(chunk: Buffer): void {
    // latin1 maps bytes to characters one to one, so no chunk boundary splits a character.
    const text = this.#pending + chunk.toString("latin1");
    // A secret may straddle two chunks, so the end waits for the next one, and no secret is cut in two.
    let cut = Math.max(0, text.length - (this.#secrets[0]?.length ?? 0));
    for (const secret of this.#secrets) {
      const at = text.indexOf(secret, cut - secret.length + 1);
      if (at >= 0 && at < cut) cut = at;
    }
    this.#pending = text.slice(cut);
    this.#keep(this.#mask(text.slice(0, cut)));
  }

  finish(): string {
    this.#keep(this.#mask(this.#pending));
    if (this.#total > LOG_CAP_BYTES) this.#log(`\n[log capped; the output ended with:]\n${this.#tail}`);
    if (this.#fd !== undefined) fs.closeSync(this.#fd);
    this.#fd = undefined;
    const gap = this.truncated ? `\n[... ${this.#total - HEAD_BYTES - TAIL_BYTES} bytes left out ...]\n` : "";
    return Buffer.from(this.#head + gap + this.#tail, "latin1").toString("utf8");
  }

  #mask(text: string): string {
    return this.#secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }

  #keep(text: string): void {
    if (this.#total < LOG_CAP_BYTES) this.#log(text.slice(0, LOG_CAP_BYTES - this.#total));
    this.#total += text.length;
    const room = HEAD_BYTES - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room).slice(-TAIL_BYTES)).slice(-TAIL_BYTES);
  }

  #log(text: string): void {
    try {
      if (this.#fd !== undefined && text) fs.writeFileSync(this.#fd, text, "latin1");
    } catch {
      // A full disk cuts the log short. The next durable write reports it.
    }
  }
}
