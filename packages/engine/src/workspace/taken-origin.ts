// A taken worktree is outside the project and has a git directory of its own, so a note beside it says whose it is.

import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { isRecord } from "@muster/board";
import { readIfPresent, writeDurably } from "@muster/host";

export interface TakenOrigin {
  taskId: number;
  boardDir: string;
  checkout: string;
}

export const ORIGIN_FILE = "origin.json";
/** An empty folder for a shell that stood in the worktree when that was removed. */
export const STAND_IN = "removed";
const INSIDE = /^(.*?-[0-9a-f]{12}-take-\d+-[0-9a-f]{4})\/(muster-[0-9a-f]{8}-[0-9a-f]{8}|removed)(\/|$)/s;

/** Starts the name of each taken task's folder. It lies beside the board's pool, where no run looks. */
export const takenPrefix = (poolFolder: string): string => `${poolFolder}-take-`;

export const newTakenFolder = (poolFolder: string, taskId: number): string =>
  `${takenPrefix(poolFolder)}${taskId}-${randomBytes(2).toString("hex")}`;

export const writeOrigin = (folder: string, origin: TakenOrigin): void =>
  writeDurably(join(folder, ORIGIN_FILE), JSON.stringify(origin));

/** Whose worktree `cwd` is in, if that is a taken one. */
export function takenOrigin(cwd: string): TakenOrigin | undefined {
  const folder = INSIDE.exec(cwd)?.[1];
  if (!folder) return undefined;
  try {
    const value: unknown = JSON.parse(readIfPresent(join(folder, ORIGIN_FILE)) ?? "");
    const { taskId, boardDir, checkout } = isRecord(value) ? value : {};
    const isWhole =
      typeof taskId === "number" && typeof boardDir === "string" && typeof checkout === "string";
    return isWhole ? { taskId, boardDir, checkout } : undefined;
  } catch {
    return undefined;
  }
}
