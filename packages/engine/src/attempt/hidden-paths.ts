import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve } from "node:path";
import type { Settings } from "../model/settings.ts";

/** The `denyRead` paths. A relative one starts at the checkout, wherever Muster was started. */
export const deniedPaths = ({ denyRead = [] }: Settings, checkout: string): string[] =>
  denyRead.map((path) => resolve(checkout, path.replace(/^~(?=\/|$)/, homedir)));

/** Those of them that lie in the checkout, relative to it. Every worktree may hold a copy of each. */
export function hiddenInProject(settings: Settings, checkout: string): string[] {
  return deniedPaths(settings, checkout)
    .flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path))
    .map((path) => relative(checkout, path))
    .filter((path) => path !== "" && path.split("/")[0] !== ".." && !isAbsolute(path));
}
