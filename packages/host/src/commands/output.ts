import fs from "node:fs";
import { openInFolder } from "../files/durable-file.ts";
import { SecretMask } from "./secret-mask.ts";
import { withoutTerminalCodes } from "./terminal-codes.ts";

const HEAD_BYTES = 4_000;
const TAIL_BYTES = 16_000;
export const LOG_CAP_BYTES = 16 * 1024 * 1024;
/** A line waits for its end, since it may be written over. One this long waits no more. */
const LONGEST_LINE_BYTES = 64 * 1024;
const decode = (bytes: string) => Buffer.from(bytes, "latin1").toString("utf8");

/** Keeps the start and end of a command's output in memory and, up to a cap, all of it in a file, as plain text. */
export class CommandOutput {
  #head = "";
  #tail = "";
  #total = 0;
  #line = "";
  #fd: number | undefined;
  // Dropping terminal codes can both split a secret and join one, so secrets are masked before and after.
  readonly #before: SecretMask;
  readonly #after: SecretMask;

  constructor(logFile: string | undefined, secrets: readonly string[]) {
    this.#fd = logFile === undefined ? undefined : openInFolder(logFile, "w", 0o600);
    this.#before = new SecretMask(secrets);
    this.#after = new SecretMask(secrets);
  }

  get truncated(): boolean {
    return this.#total > HEAD_BYTES + TAIL_BYTES;
  }

  write(chunk: Buffer): void {
    // latin1 maps bytes to characters one to one, so no chunk boundary splits a character.
    const text = this.#line + this.#before.push(chunk.toString("latin1"));
    const lineStart = text.lastIndexOf("\n") + 1;
    const cut = text.length - lineStart > LONGEST_LINE_BYTES ? text.length : lineStart;
    this.#line = text.slice(cut);
    this.#keep(this.#after.push(withoutTerminalCodes(text.slice(0, cut))));
  }

  /** The last line so far that is not blank, finished or not. */
  lastLine(): string {
    const kept = this.truncated ? this.#tail : this.#head + this.#tail;
    const text = decode(kept + this.#after.peek(withoutTerminalCodes(this.#line))).trimEnd();
    return text.slice(text.lastIndexOf("\n") + 1).trim();
  }

  finish(): string {
    this.#keep(this.#after.end(withoutTerminalCodes(this.#line + this.#before.end())));
    if (this.#total > LOG_CAP_BYTES) this.#log(`\n[log capped; the output ended with:]\n${this.#tail}`);
    if (this.#fd !== undefined) fs.closeSync(this.#fd);
    this.#fd = undefined;
    const gap = this.truncated ? `\n[... ${this.#total - HEAD_BYTES - TAIL_BYTES} bytes left out ...]\n` : "";
    return decode(this.#head + gap + this.#tail);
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
