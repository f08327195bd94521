import { chmodSync, existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { invalid, makeFolder, printable, writeDurably } from "@muster/host";
import { entryAt, isWithin } from "../runner/paths.ts";

const CACHE_TAG =
  "Signature: 8a477f597d28d172789f06886806bc55\n# Muster's worktrees. Backups may skip them.\n";

/** The real path of something that may not exist yet. */
export const realPath = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));

/**
 * The folder under which all worktrees live: outside `checkout`, and under no dot folder,
 * since file servers and globs take whatever is below one for hidden.
 */
export function worktreesHome(env: NodeJS.ProcessEnv, checkout?: string): string {
  const suits = (path: string) => !path.includes("/.") && !(checkout && isWithin(path, checkout));
  const xdg = env.XDG_CACHE_HOME;
  const own = [
    ...(xdg && isAbsolute(xdg) ? [join(xdg, "muster")] : []),
    resolve(env.HOME || homedir(), "muster-worktrees"),
  ];
  const temporary = [env.TMPDIR || tmpdir(), "/tmp"].map((path) => realPath(resolve(path))).find(suits);
  return own.map(realPath).find(suits) ?? join(temporary ?? "/tmp", `muster-${process.getuid?.()}`);
}

/** Makes that folder, for this user alone: worktrees hold copies of files such as `.env`. */
export function makeWorktreesHome(folder: string): void {
  makeFolder(folder, 0o700);
  const entry = entryAt(folder);
  if (!entry?.isDirectory() || entry.uid !== process.getuid?.()) {
    throw invalid(
      `Worktrees cannot go in ${printable(folder)}, which is a link or another user's folder. Remove it, or set XDG_CACHE_HOME to a folder of yours with no dot folder in its path.`,
    );
  }
  if (entry.mode & 0o077) chmodSync(folder, 0o700);
  const tag = join(folder, "CACHEDIR.TAG");
  if (!entryAt(tag)) writeDurably(tag, CACHE_TAG, { sync: false });
}
