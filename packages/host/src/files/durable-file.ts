import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode } from "../basics/errors.ts";

export interface WriteOptions {
  mode?: number;
  /** False for files that mean nothing after a reboot, such as locks. */
  sync?: boolean;
}

export function syncFolder(folder: string): void {
  const fd = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** Syncs a file or a folder off the event loop. The disk serves several at once in little more than the time of one. */
export function syncInBackground(path: string, call: "fsync" | "fdatasync" = "fsync"): Promise<void> {
  return new Promise((resolve, reject) => {
    const fd = fs.openSync(path, "r");
    fs[call](fd, (error) => {
      fs.closeSync(fd);
      if (error) reject(error);
      else resolve();
    });
  });
}

/** Creates a folder and its parents so that they survive a power cut. */
export function makeFolder(folder: string, mode?: number): void {
  const first = fs.mkdirSync(folder, { recursive: true, mode });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) syncFolder(dirname(made));
}

/** Opens a file, creating its folder when that is missing. */
export function openInFolder(path: string, flags: string, mode?: number): number {
  try {
    return fs.openSync(path, flags, mode);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    makeFolder(dirname(path));
    return fs.openSync(path, flags, mode);
  }
}

/** Writes `data` to a hidden `.tmp` file beside `path` and returns its name, ready to be renamed. */
export function stageFile(path: string, data: string | Uint8Array, options: WriteOptions = {}): string {
  const staged = join(dirname(path), `.${basename(path)}.${randomBytes(6).toString("hex")}.tmp`);
  const fd = openInFolder(staged, "wx", options.mode);
  try {
    fs.writeFileSync(fd, data);
    if (options.sync !== false) fs.fsyncSync(fd);
  } catch (error) {
    fs.rmSync(staged, { force: true });
    throw error;
  } finally {
    fs.closeSync(fd);
  }
  return staged;
}

/** Replaces a file. Readers, and the disk after a crash, hold either all of the old text or all of the new. */
export function writeDurably(path: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const staged = stageFile(path, data, options);
  try {
    fs.renameSync(staged, path);
  } catch (error) {
    fs.rmSync(staged, { force: true });
    throw error;
  }
  if (options.sync !== false) syncFolder(dirname(path));
}

/** Creates a file with its whole content, unless it exists. Of any number of callers, one gets `true`. */
export function createExclusively(path: string, data: string, options: WriteOptions = {}): boolean {
  const staged = stageFile(path, data, options);
  try {
    fs.linkSync(staged, path);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    fs.rmSync(staged, { force: true });
  }
  if (options.sync !== false) syncFolder(dirname(path));
  return true;
}

/** The result of `read`, or undefined when what it reads does not exist. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export const readIfPresent = (path: string): string | undefined =>
  ifPresent(() => fs.readFileSync(path, "utf8"));

export const listFolder = (folder: string): string[] => ifPresent(() => fs.readdirSync(folder)) ?? [];

/** The bytes from `start` up to `end`, or to the file's end if that comes first. */
export function readSlice(path: fs.PathLike, start: number, end: number): Buffer {
  const fd = fs.openSync(path, "r");
  try {
    const data = Buffer.alloc(end - start);
    return data.subarray(0, fs.readSync(fd, data, 0, data.length, start));
  } finally {
    fs.closeSync(fd);
  }
}
