import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { oneLine } from "@muster/host";
import { hasCommit, submoduleGitDir } from "../repository/checked-out-submodules.ts";
import { listSharedRefs } from "../repository/shared-refs.ts";
import { type Git, GitError } from "../runner/git.ts";
import { remove, toText } from "../runner/paths.ts";
import type { FreshState } from "./mark.ts";
import { OwnGit } from "./own-git.ts";
import type { Slot } from "./slot.ts";
import type { WorkingFiles } from "./working-files.ts";

/** The part of `paths` that lies in `folder`, as paths from there. */
export const pathsIn = (folder: string, paths: Iterable<string>): Set<string> =>
  new Set([...paths].flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])));

/** Fills a worktree's submodules from those of the user's checkout, with no network. Paths are raw. */
export class Submodules {
  readonly #git: Git;
  readonly #warn: (message: string) => void;
  readonly #gitDirs = new Map<string, string | undefined>();

  constructor(git: Git, warn: (message: string) => void) {
    this.#git = git;
    this.#warn = warn;
  }

  async open(slot: Slot, path: string): Promise<ReturnType<Slot["submodule"]> | undefined> {
    if (!this.#gitDirs.has(path)) this.#gitDirs.set(path, await submoduleGitDir(this.#git, toText(path)));
    const gitDir = this.#gitDirs.get(path);
    return gitDir === undefined ? undefined : slot.submodule(path, gitDir);
  }

  /** Brings each to its gitlink, with nothing else in it but what is `kept`. Returns those that it supplied. */
  async supply(
    slot: Slot,
    before: FreshState["submodules"],
    kept: Set<string>,
  ): Promise<FreshState["submodules"]> {
    const supplied: FreshState["submodules"] = [];
    const fill = async (parent: WorkingFiles, prefix: string): Promise<void> => {
      for (const [name, commit] of await parent.gitlinks()) {
        const path = prefix + name;
        const module = kept.has(path) ? undefined : await this.open(slot, path);
        if (!module) continue;
        const { files, ownGit } = module;
        const known = before.some((entry) => entry.path === path && entry.commit === commit);
        if (!known) rmSync(files.index, { force: true });
        mkdirSync(files.path, { recursive: true });
        await files.sweep(pathsIn(path, kept));
        try {
          await files.checkOut(commit);
        } catch (error) {
          if (!(error instanceof GitError) || (await hasCommit(this.#git, files.gitDir, commit))) throw error;
          await remove(join(files.path, ".git"));
          this.#warn(
            `The submodule ${oneLine(toText(path))} is empty in worktrees, since your checkout of it lacks commit ${commit.slice(0, 10)}. Run \`git fetch\` in it.`,
          );
          continue;
        }
        const refs = await listSharedRefs(this.#git, files.gitDir);
        const { config } = slot.disk();
        await new OwnGit(ownGit).renew({
          source: files.gitDir,
          head: commit,
          index: files.index,
          refs,
          config,
        });
        await remove(join(files.path, ".git"));
        writeFileSync(join(files.path, ".git"), `gitdir: ${ownGit}\n`);
        supplied.push({ path, commit });
        await fill(files, `${path}/`);
      }
    };
    await fill(slot.files, "");
    return supplied;
  }
}
