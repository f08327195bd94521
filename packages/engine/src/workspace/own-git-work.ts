// A worktree has a git directory of its own, which goes with it. These tell whether a person has put work there.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository, Worktree } from "@muster/git";
import { listFolder, oneLine, readIfPresent } from "@muster/host";

const gitDirOf = ({ path }: Worktree) => /^gitdir: (.*)$/m.exec(readIfPresent(join(path, ".git")) ?? "")?.[1];

/** Whether anything was ever staged or committed there. */
export function hasStoredWork(worktree: Worktree): boolean {
  const gitDir = gitDirOf(worktree);
  if (gitDir === undefined) return false;
  const objects = join(gitDir, "objects");
  return listFolder(objects).some((name) => name !== "info" && listFolder(join(objects, name)).length > 0);
}

/** In words, a stash or a branch whose work is not in the working files. */
export async function workOffHead(repo: Repository, worktree: Worktree): Promise<string | undefined> {
  const gitDir = gitDirOf(worktree);
  if (gitDir === undefined) return undefined;
  if (existsSync(join(gitDir, "logs", "refs", "stash"))) return "a stash";
  if (!hasStoredWork(worktree)) return undefined;
  const args = ["for-each-ref", "--no-merged=HEAD", "--format=%(objectname) %(refname:short)", "refs/heads"];
  const rows = (await repo.git(args, { env: { GIT_DIR: gitDir } })).split("\n").filter(Boolean);
  const known = await repo.objects.describe(rows.map((row) => row.slice(0, row.indexOf(" "))));
  const own = rows.find((_, at) => !known[at]);
  return own && `the branch ${oneLine(own.slice(own.indexOf(" ") + 1))}`;
}
