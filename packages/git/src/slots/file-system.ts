import { chmodSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryAt } from "../runner/paths.ts";

export interface FileSystem {
  /** Git settings, as `name=value`. */
  config: string[];
  /** Whether it keeps the executable bit, and tells names apart by case. */
  isExact: boolean;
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
    const [fileMode, ignoreCase] = [keeps(0o700) && keeps(0o600), entryAt(join(probe, "FILE")) !== undefined];
    return {
      config: [`core.fileMode=${fileMode}`, `core.ignoreCase=${ignoreCase}`],
      // macOS also respells names with accents.
      isExact: fileMode && !ignoreCase && process.platform !== "darwin",
      folderMode: statSync(join(probe, "folder")).mode,
    };
  } finally {
    rmSync(probe, { recursive: true, force: true });
  }
}
