import { lstatSync, type Stats } from "node:fs";
import { rm } from "node:fs/promises";
import { errorCode } from "@muster/host";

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

export function entryAt(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export const remove = (path: string | Buffer): Promise<void> => rm(path, { recursive: true, force: true });
