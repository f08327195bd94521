import { posix } from "node:path";

// A folder is a path from the top of the repository, which is itself "".

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

export const isWithin = (folder: string, path: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/** Follows `.` and `..`. A path that leaves the repository matches no tracked file. */
export function follow(folder: string, relative: string): string {
  const path = posix.join(folder, relative).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** `folder` and those above it, nearest first. */
export function upwards(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== ""; folders.push(at)) at = folderOf(at);
  return folders;
}
