import { invalid, oneLine, plural } from "@muster/host";
import { type Git, GitError } from "../runner/git.ts";
import { isCovered, trimSlash } from "../runner/paths.ts";
import { hasCommit, submoduleGitDir } from "./checked-out-submodules.ts";

const some = (paths: string[]) => paths.slice(0, 3).map(oneLine).join(", ") + (paths.length > 3 ? ", …" : "");

/** What a person should know before a run starts. Throws where no run could work. */
export async function inspect(git: Git, exclude: string[]): Promise<string[]> {
  await requireLfs(git);
  const [status, tree, shallow] = await Promise.all([
    git.fields(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]),
    git.fields(["ls-tree", "-r", "-d", "-z", "HEAD"]),
    git.text(["rev-parse", "--is-shallow-repository"]),
  ]);
  const excluded = new Set(exclude.map(trimSlash));
  const edited = status.map((row) => trimSlash(row.slice(3))).filter((path) => !isCovered(path, excluded));
  const submodules = await unavailable(git, tree);
  const warnings: string[] = [];
  if (edited.length > 0) {
    warnings.push(
      `Your uncommitted edits to ${plural(edited.length, "file")} (${some(edited)}) are left out of the run. Commit them first if the tasks need them.`,
    );
  }
  if (submodules.length > 0) {
    warnings.push(
      `Submodules (${some(submodules)}) are empty in worktrees, since your checkout lacks them or their commits. If the checks need them, run \`git submodule update --init --recursive\` first.`,
    );
  }
  if (shallow === "true") {
    warnings.push(
      "This is a shallow clone. If a check needs older history, run `git fetch --unshallow` first.",
    );
  }
  return warnings;
}

/** The submodules among `ls-tree`'s rows, and nested in those, that the checkout cannot supply. */
async function unavailable(git: Git, rows: string[], prefix = ""): Promise<string[]> {
  const missing: string[] = [];
  for (const row of rows) {
    const [, commit, name] = /^160000 commit (\w+)\t(.*)$/s.exec(row) ?? [];
    if (!commit) continue;
    const path = prefix + name;
    const gitDir = await submoduleGitDir(git, path);
    if (gitDir && (await hasCommit(git, gitDir, commit))) {
      const inside = await git.fields(["ls-tree", "-r", "-d", "-z", commit], { env: { GIT_DIR: gitDir } });
      missing.push(...(await unavailable(git, inside, `${path}/`)));
    } else missing.push(path);
  }
  return missing;
}

async function requireLfs(git: Git): Promise<void> {
  const files = await git.fields(["ls-files", "-z", "--", ":(attr:filter=lfs)"]);
  if (files.length === 0) return;
  const installed = await git.run(["lfs", "version"]).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
  });
  const filter = await git.text(["config", "--get-regexp", "^filter\\.lfs\\."], { answers: [1] });
  if (installed && filter) return;
  throw invalid(
    `This repository keeps files in Git LFS (${some(files)}), which is not set up here. Install git-lfs and run \`git lfs install\`.`,
  );
}
