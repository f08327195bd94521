import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { belongsTo } from "./board-above.ts";

export interface BoardLocation {
  dir: string;
  /** What the user must be told about a board above the repository. */
  notice?: string;
}

function nearest(start: string, holds: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (holds(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

const hasBoard = (folder: string) => fs.existsSync(`${join(folder, ".tasks")}/`);

/** Git passes over a `.git` folder with no HEAD, such as the empty ones that sandboxes leave behind. */
function isRepositoryTop(folder: string): boolean {
  const git = join(folder, ".git");
  return fs.existsSync(join(git, "HEAD")) || (fs.existsSync(git) && fs.statSync(git).isFile());
}

/**
 * `dir` if given, else the nearest `.tasks` at or above `cwd`, else where a new one belongs.
 * The search ends at the repository's top, unless the board above is plainly this repository's.
 */
export function locateBoard({ cwd, dir }: { cwd: string; dir?: string }): BoardLocation {
  if (dir) return { dir: resolve(cwd, dir) };
  const start = resolve(cwd);
  const folder = nearest(start, (candidate) => hasBoard(candidate) || isRepositoryTop(candidate)) ?? start;
  const own = join(folder, ".tasks");
  const holder = nearest(folder, hasBoard);
  if (holder === undefined || holder === folder) return { dir: own };
  const above = join(holder, ".tasks");
  const reason = belongsTo(above, folder);
  if (reason) return { dir: above, notice: `Using the board ${above}, above ${folder}, since ${reason}.` };
  return {
    dir: own,
    notice: `The board ${above} is outside this repository, which uses ${own}. To use that one, pass --dir or set MUSTER_DIR.`,
  };
}
