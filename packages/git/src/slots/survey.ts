import { type BigIntStats, lstatSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { ancestors, isCovered, locate } from "../runner/paths.ts";
import type { IndexFile } from "./index-file.ts";
import type { Scan } from "./mark.ts";

/** Past this many paths, git is quicker, and does not hold up the event loop. */
export const MOST_PATHS = 400;

/** How a worktree differs from its index. Paths are raw. */
export interface Survey {
  /** Tracked files that were written to, replaced or deleted. */
  touched: Set<string>;
  /** Untracked files and folders, each without what it holds. */
  strays: Set<string>;
}

/** Such a file changes what git does with others. */
export const isRuleFile = (path: string): boolean => /(^|\/)\.git(attributes|ignore|modules)$/.test(path);

/**
 * Looks only where a scan found something. `kept` are the untracked paths that belong here.
 * Undefined if much was done, or a tracked folder is gone.
 */
export function survey(root: string, index: IndexFile, scan: Scan, kept: Set<string>): Survey | undefined {
  if ([...kept].some((path) => index.get(path) || index.firstIn(path))) return undefined;
  if (scan.changes.some((path) => kept.has(path) && isRuleFile(path))) return undefined;
  const outside = (paths: string[]) => paths.filter((path) => path !== ".git" && !isCovered(path, kept));
  const changed = new Set(outside(scan.changes));
  if ([...changed].some(isRuleFile)) return undefined;
  const found: Survey = { touched: new Set(), strays: new Set() };
  const stat = (path: string): BigIntStats | undefined =>
    lstatSync(locate(root, path), { bigint: true, throwIfNoEntry: false });
  const isIntact = (path: string) => {
    const entry = changed.has(path) ? undefined : stat(path);
    return entry !== undefined && index.describes(path, entry);
  };
  const isFolder = (path: string) => path === "" || index.firstIn(path) !== undefined;

  const folders = new Set<string>();
  for (const path of [...changed, ...outside(scan.earlier)]) {
    const outermost = [...ancestors(path), path].find((name) => !isFolder(name));
    if (outermost === undefined) folders.add(path);
    else if (!index.get(outermost)) found.strays.add(outermost);
    else if (outermost !== path) return undefined;
    else if (!isIntact(outermost)) found.touched.add(outermost);
    if (folders.size + found.strays.size + found.touched.size > MOST_PATHS) return undefined;
  }
  // A folder can be moved into another's place, and what it holds then looks old. One file in each shows that.
  const suspects = new Set([...folders].filter((folder) => changed.has(folder)));
  for (const folder of folders) {
    if (folders.size > MOST_PATHS || !stat(folder)?.isDirectory()) return undefined;
    const tracked = index.namesIn(folder);
    for (const entry of readdirSync(locate(root, folder), { encoding: "latin1", withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      const wasFolder = tracked.get(entry.name);
      tracked.delete(entry.name);
      if (wasFolder === undefined) found.strays.add(path);
      else if (wasFolder !== entry.isDirectory()) return undefined;
      else if (!suspects.has(folder) || isIntact(wasFolder ? (index.firstIn(path) ?? "") : path)) continue;
      else if (!wasFolder) found.touched.add(path);
      else if (!suspects.has(path)) {
        suspects.add(path);
        // So that its turn comes again.
        folders.delete(path);
        folders.add(path);
      }
    }
    for (const [name, wasFolder] of tracked) {
      if (wasFolder) return undefined;
      found.touched.add(posix.join(folder, name));
    }
  }
  found.strays = new Set(outside([...found.strays]));
  const paths = [...found.touched, ...found.strays];
  return paths.length > MOST_PATHS || paths.some(isRuleFile) ? undefined : found;
}
