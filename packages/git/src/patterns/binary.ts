// A NUL byte alone does not make a file binary, or one in a comment would hide the code around it.
import { isUtf8 } from "node:buffer";
import { languageOf } from "./language.ts";

const FEW = 8;
const TEXT_CONTROLS = new Set(Buffer.from("\t\n\f\r\x1b"));

/** Counts the bytes that text does not have in one file's changed lines, from the first line with a NUL. */
export class BinaryEvidence {
  #odd = 0;

  add(line: Buffer): void {
    if (this.#odd === 0 && !line.includes(0)) return;
    const valid = isUtf8(line);
    for (const byte of line) if (byte < 32 ? !TEXT_CONTROLS.has(byte) : byte > 127 && !valid) this.#odd++;
  }

  isBinary(path: string, bytes: number): boolean {
    return this.#odd > Math.max(FEW, bytes / 10) && !languageOf(path).source;
  }
}
