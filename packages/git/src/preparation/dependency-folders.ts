import { basename, join } from "node:path";
import { ancestors, entryAt, trimSlash } from "../runner/paths.ts";

/** Whether a package manager fills this folder. Such folders are large, and are handled as a whole. */
export const isDependencyFolder = (path: string): boolean =>
  basename(path) === "node_modules" || entryAt(join(path, "pyvenv.cfg")) !== undefined;

export const untrackedStatus = [
  "status",
  "--porcelain",
  "-z",
  "--no-renames",
  "--ignore-submodules=all",
  "--untracked-files=all",
  "--ignored=matching",
];

/** The paths of the status rows with one of `marks`, with each dependency folder as a single path. */
export function untrackedPaths(root: string, rows: string[], marks: string[]): string[] {
  const known = new Map<string, boolean>();
  const holdsDependencies = (folder: string) => {
    if (!known.has(folder)) known.set(folder, isDependencyFolder(join(root, folder)));
    return known.get(folder);
  };
  const paths = rows.filter((row) => marks.includes(row.slice(0, 2))).map((row) => trimSlash(row.slice(3)));
  return [...new Set(paths.map((path) => ancestors(path).find(holdsDependencies) ?? path))];
}
