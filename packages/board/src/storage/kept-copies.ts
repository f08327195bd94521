// Git may remove task files, or put back old ones, as `stash -u`, `clean` and `reset --hard` do. So each file of a
// run's task has a second name in the ignored state folder. A link costs no write, and follows an edit in place.
import fs from "node:fs";
import { join } from "node:path";
import { errorCode, ifPresent } from "@muster/host";
import type { Task } from "../model/task.ts";
import { KEPT, taskFile } from "./layout.ts";

export const dropCopy = (dir: string, name: string): void =>
  fs.rmSync(join(dir, KEPT, name), { force: true });

export function keepCopy(dir: string, name: string): void {
  const [file, copy] = [join(dir, name), join(dir, KEPT, name)];
  try {
    fs.linkSync(file, copy);
  } catch (error) {
    if (errorCode(error) === "EEXIST") dropCopy(dir, name);
    else if (errorCode(error) === "ENOENT") fs.mkdirSync(join(dir, KEPT), { recursive: true });
    else throw error;
    ifPresent(() => fs.linkSync(file, copy));
  }
}

/** Whether the task's file is no longer the one that Muster wrote last. */
export function differsFromCopy(dir: string, id: number): boolean {
  const inode = (folder: string) => fs.statSync(join(folder, taskFile(id)), { throwIfNoEntry: false })?.ino;
  const kept = inode(join(dir, KEPT));
  return kept !== undefined && kept !== inode(dir);
}

/** A person's edit keeps `updatedAt` and `runId`. A file from git's history has older ones, or none. */
export const isBehind = (task: Task | undefined, copy: Task): boolean =>
  task?.runId === undefined || (task.updatedAt ?? "") < (copy.updatedAt ?? "");
