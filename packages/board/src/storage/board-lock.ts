import fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, withLock } from "@muster/host";
import { LOCK, STATE } from "./layout.ts";

function removeIfEmpty(folders: string[]): void {
  try {
    for (const folder of folders) fs.rmdirSync(folder);
  } catch {
    // Something was written there.
  }
}

/** Runs `work` under the board lock. Folders made only to hold the lock are removed again. */
export async function withBoardLock<T>(dir: string, work: () => Promise<T>): Promise<T> {
  const missing: string[] = [];
  for (let folder = join(dir, STATE); !fs.existsSync(folder); folder = dirname(folder)) missing.push(folder);
  let locked = false;
  for (let tries = 1; ; tries++) {
    try {
      return await withLock(join(dir, LOCK), () => {
        locked = true;
        return work();
      });
    } catch (error) {
      // Another process may remove the empty folder just as this one enters it.
      if (locked || errorCode(error) !== "ENOENT" || tries === 20) throw error;
    } finally {
      removeIfEmpty(missing);
    }
  }
}
