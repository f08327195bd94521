import { chmodSync, lstatSync, readdirSync, rmdirSync, type Stats } from "node:fs";
import { rm } from "node:fs/promises";
import { decodeName, encodeName, errorCode } from "@muster/host";

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(`${folder}/`);

/** The folders above a relative path, outermost first. */
export function ancestors(path: string): string[] {
  const found: string[] = [];
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) found.push(path.slice(0, end));
  return found;
}

/** Whether the path, or a folder above it, is one of `paths`. */
export const isCovered = (path: string, paths: ReadonlySet<string>): boolean =>
  paths.has(path) || ancestors(path).some((folder) => paths.has(folder));

export const trimSlash = (path: string): string => path.replace(/\/+$/, "");
export const literal = (path: string): string => `:(top,literal)${path}`;

const bytes = (path: string | Buffer): Buffer => (typeof path === "string" ? encodeName(path) : path);

export function entryAt(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(bytes(path), { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

// File names need not be UTF-8, so between git and the disk they travel raw: as Latin-1, one character a byte.
export const toText = (raw: string): string => decodeName(Buffer.from(raw, "latin1"));
export const toRaw = (text: string): string => encodeName(text).toString("latin1");

/** Where a raw name is on disk. The empty name is `root` itself. */
export const locate = (root: string, raw: string): Buffer =>
  Buffer.from(raw ? `${toRaw(root)}/${raw}` : toRaw(root), "latin1");

/** Like `entryAt`, but nothing is found through a link, which could lead out of `root`. */
export const entryInside = (root: string, raw: string): Stats | undefined =>
  ancestors(raw).every((folder) => entryAt(locate(root, folder))?.isDirectory())
    ? entryAt(locate(root, raw))
    : undefined;

export function removeIfEmpty(root: string, raw: string): void {
  if (!entryInside(root, raw)?.isDirectory()) return;
  try {
    rmdirSync(locate(root, raw));
  } catch (error) {
    if (errorCode(error) !== "ENOTEMPTY" && errorCode(error) !== "EEXIST") throw error;
  }
}

/** The names in a folder, as text that keeps every byte. */
export const namesIn = (folder: string): string[] => readdirSync(bytes(folder), "buffer").map(decodeName);

/** Lets the owner list and change a folder. False if it is no folder. */
export function unlock(path: string | Buffer): boolean {
  const entry = entryAt(path);
  if (!entry?.isDirectory()) return false;
  if ((entry.mode & 0o700) !== 0o700) chmodSync(bytes(path), entry.mode | 0o700);
  return true;
}

function unlockAll(path: Buffer): void {
  if (!unlock(path)) return;
  for (const name of readdirSync(path, "buffer")) unlockAll(Buffer.concat([path, Buffer.from("/"), name]));
}

/** Also removes read-only folders, which Go and Bazel leave. */
export async function remove(path: string | Buffer): Promise<void> {
  try {
    await rm(bytes(path), { recursive: true, force: true });
  } catch {
    unlockAll(bytes(path));
    await rm(bytes(path), { recursive: true, force: true, maxRetries: 2 });
  }
}
