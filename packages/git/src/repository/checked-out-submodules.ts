import { join } from "node:path";
import type { Git } from "../runner/git.ts";
import { entryAt } from "../runner/paths.ts";

/** The git directory of the submodule at `path` in the user's checkout, if it is checked out there. */
export async function submoduleGitDir(git: Git, path: string): Promise<string | undefined> {
  const dotGit = join(git.cwd, path, ".git");
  if (!entryAt(dotGit)) return undefined;
  const args = ["rev-parse", "--path-format=absolute", "--git-common-dir"];
  return (await git.text(args, { env: { GIT_DIR: dotGit }, answers: [128] })) || undefined;
}

export async function hasCommit(git: Git, gitDir: string, commit: string): Promise<boolean> {
  const env = { GIT_DIR: gitDir, GIT_NO_LAZY_FETCH: "1" };
  return (await git.run(["cat-file", "-e", commit], { env, answers: [1, 128] })).code === 0;
}
