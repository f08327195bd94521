import fs from "node:fs";

const FALLBACK_MS = 1000;

/**
 * Calls `changed` with the name of each entry that changes in `folder`, until the returned function is
 * called. It also calls it with no name once a second, since some file systems send no notifications
 * and the folder may not exist yet.
 */
export function watchFolder(folder: string, changed: (name?: string) => void): () => void {
  let watcher: fs.FSWatcher | undefined;
  const attach = () => {
    try {
      watcher ??= fs
        .watch(folder, (_kind, name) => changed(name ?? undefined))
        .on("error", () => {
          watcher = undefined;
        });
    } catch {
      // The timer covers for it, and tries again.
    }
  };
  attach();
  const timer = setInterval(() => {
    attach();
    changed();
  }, FALLBACK_MS);
  return () => {
    clearInterval(timer);
    watcher?.close();
  };
}
