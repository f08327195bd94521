// The names of the board's files, relative to its folder.
import { isAbsolute, normalize } from "node:path";
import { invalid } from "@muster/host";
import { asNumber } from "../parsing/lenient.ts";

export const FORMAT_VERSION = 1;

export const STATE = "state";
export const CLAIMS = "state/claims";
export const KEPT = "state/kept";
export const REPLACED = "state/replaced";
export const LOCK = "state/board.lock";
export const JOURNAL = "state/journal";
export const EVENTS = "events.jsonl";
export const MARK = ".highwatermark";
export const VERSION = ".version";
export const GITIGNORE = ".gitignore";

const TASK_FILE = /^task_[1-9]\d{0,14}\.json$/;

export const taskFile = (id: number): string => `task_${id}.json`;
export const claimFile = (id: number): string => `${CLAIMS}/${id}.lock`;

export const taskIdOf = (name: string): number | undefined =>
  TASK_FILE.test(name) ? Number(name.slice(5, -5)) : undefined;

export const claimIdOf = (name: string): number | undefined =>
  /^[1-9]\d*\.lock$/.test(name) ? Number.parseInt(name, 10) : undefined;

/** A name that other tools give to task files. */
export const isForeignTaskFile = (name: string): boolean =>
  !TASK_FILE.test(name) && /^((task[-_ ]?)?\d+|tasks)\.json$/i.test(name);

export function sideFile(relativePath: string): string {
  const path = normalize(relativePath);
  if (isAbsolute(path) || path.split("/")[0] === "..") throw invalid(`${relativePath} is outside the board.`);
  return path;
}

export function checkVersion(found: unknown, file: string): void {
  const version = asNumber(found);
  if (typeof version !== "number" || version <= FORMAT_VERSION) return;
  throw invalid(
    `${file} has format version ${version}, and this Muster reads up to version ${FORMAT_VERSION}. Upgrade Muster.`,
  );
}
