import { sharingWay, WorktreePool } from "@muster/git";
import { loadConfig } from "../store/config.ts";
import { type Check, ok } from "./check.ts";

const OVERLAY = {
  auto: "shared by overlay among sandboxed commands; copied for others, unless sharePackages is `always`",
  always: "shared by overlay",
  never: "copied into each worktree, since sharePackages is `never`",
};

/** Says how worktrees get `node_modules` and virtual environments. */
export const packagesCheck: Check = {
  name: "packages",
  async look({ board, repo, env }) {
    if (!repo) return [];
    if (process.platform === "darwin")
      return [ok("copied into each worktree; on APFS the copies share blocks")];
    const found = await sharingWay(repo, WorktreePool.folderFor(repo, board.dir, env));
    if (found.way === "copy")
      return [ok(`copied into each worktree: no reflink or overlay (${found.reason})`)];
    if (found.way === "reflink") return [ok("shared by reflink")];
    // The check of the config reports what is wrong with it.
    const config = await loadConfig(repo.root).catch(() => undefined);
    if (config?.setup) return [ok("copied into each worktree, where setup installs")];
    return [ok(OVERLAY[config?.sharePackages ?? "auto"])];
  },
};
