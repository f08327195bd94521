import fs from "node:fs";
import { dirname, join, resolve } from "node:path";

function nearest(start: string, holds: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (holds(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** `dir` if given, else the nearest `.tasks` at or above `cwd`, else where a new one belongs. */
export function findBoard({ cwd, dir }: { cwd: string; dir?: string }): string {
  if (dir) return resolve(cwd, dir);
  const start = resolve(cwd);
  const having = (name: string) => nearest(start, (folder) => fs.existsSync(join(folder, name)));
  return join(having(".tasks") ?? having(".git") ?? start, ".tasks");
}
