import { join } from "node:path";
import { makeWorktreesHome, worktreesHome } from "@muster/git";
import { makeFolder, tryLock } from "@muster/host";

/** Takes the first numbered folder that no live worker has, so that a restarted worker finds a warm one. */
export async function takeFolder(env: NodeJS.ProcessEnv): Promise<{ folder: string; release(): void }> {
  const home = worktreesHome(env);
  makeWorktreesHome(home);
  for (let number = 1; ; number++) {
    const folder = join(home, "workers", String(number));
    makeFolder(folder, 0o700);
    const lock = await tryLock(join(folder, "worker.lock"));
    if (lock.held) return { folder, release: lock.release };
  }
}
