import fs from "node:fs";
import { dirname } from "node:path";
import { ifPresent, openInFolder, syncFolder, type WriteOptions } from "./durable-file.ts";

const NEWLINE = 10;

/** The length of the log without a torn last line. */
function wholeLength(fd: number, size: number): number {
  const chunk = Buffer.allocUnsafe(4096);
  for (let end = size; end > 0; end -= chunk.length) {
    const start = Math.max(0, end - chunk.length);
    const read = fs.readSync(fd, chunk, 0, end - start, start);
    const at = chunk.subarray(0, read).lastIndexOf(NEWLINE);
    if (at >= 0) return start + at + 1;
  }
  return 0;
}

/**
 * Appends whole lines, first dropping a line that a crash tore. Returns the log's new length.
 * Writers of one log must exclude each other, or one could take another's half-written line for torn.
 */
export function appendLines(path: string, lines: readonly string[], options: WriteOptions = {}): number {
  const fd = openInFolder(path, "a+", options.mode);
  try {
    const { size } = fs.fstatSync(fd);
    const whole = wholeLength(fd, size);
    if (whole < size) fs.ftruncateSync(fd, whole);
    const data = Buffer.from(lines.map((line) => `${line}\n`).join(""));
    try {
      fs.writeFileSync(fd, data);
    } catch (error) {
      // The lines that fitted would otherwise be read as if the append had succeeded.
      fs.ftruncateSync(fd, whole);
      throw error;
    }
    if (options.sync !== false) {
      fs.fdatasyncSync(fd);
      if (size === 0) syncFolder(dirname(path));
    }
    return whole + data.length;
  } finally {
    fs.closeSync(fd);
  }
}

/** The whole lines from byte `offset` on, and the offset to read from next. A missing log is empty. */
export function readLines(path: string, offset = 0): { lines: string[]; offset: number } {
  const fd = ifPresent(() => fs.openSync(path, "r"));
  if (fd === undefined) return { lines: [], offset };
  try {
    const buffer = Buffer.allocUnsafe(Math.max(0, fs.fstatSync(fd).size - offset));
    const data = buffer.subarray(0, fs.readSync(fd, buffer, 0, buffer.length, offset));
    const end = data.lastIndexOf(NEWLINE);
    if (end < 0) return { lines: [], offset };
    return { lines: data.toString("utf8", 0, end).split("\n"), offset: offset + end + 1 };
  } finally {
    fs.closeSync(fd);
  }
}

/** Where the next whole line of a log will start. */
export function logLength(path: string): number {
  const fd = ifPresent(() => fs.openSync(path, "r"));
  if (fd === undefined) return 0;
  try {
    return wholeLength(fd, fs.fstatSync(fd).size);
  } finally {
    fs.closeSync(fd);
  }
}
