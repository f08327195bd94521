import { chmodSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryAt } from "../runner/paths.ts";

export interface FileSystem {
  /** Git settings, as `name=value`. */
  config: string[];
  /** The mode of a new folder. */
  folderMode: number;
}

/** Tries the disk as `git clone` does. The user's settings describe their checkout's disk, which may be another. */
export function probeFileSystem(folder: string): FileSystem {
  const probe = mkdtempSync(join(folder, "probe-"));
  try {
    mkdirSync(join(probe, "folder"));
    const file = join(probe, "file");
    writeFileSync(file, "");
    const keeps = (mode: number) => {
      try {
        chmodSync(file, mode);
      } catch {
        return false;
      }
      return (statSync(file).mode & 0o100) === (mode & 0o100);
    };
    return {
      config: [
        `core.fileMode=${keeps(0o700) && keeps(0o600)}`,
        `core.ignoreCase=${entryAt(join(probe, "FILE")) !== undefined}`,
      ],
      folderMode: statSync(join(probe, "folder")).mode,
    };
  } finally {
    rmSync(probe, { recursive: true, force: true });
  }
}
