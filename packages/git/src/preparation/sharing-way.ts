import { constants, copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, oneLine, overlayObstacle } from "@muster/host";
import type { Repository } from "../repository/repository.ts";

/** With `reflink`, plain copies share their blocks already. */
export type SharingWay = { way: "reflink" | "overlay" } | { way: "copy"; reason: string };

const nearestFolder = (path: string): string => (existsSync(path) ? path : nearestFolder(dirname(path)));

function canReflink(file: string, parent: string): boolean {
  const probe = mkdtempSync(join(parent, "probe-"));
  try {
    copyFileSync(file, join(probe, "clone"), constants.COPYFILE_FICLONE_FORCE);
    return true;
  } catch {
    return false;
  } finally {
    rmSync(probe, { recursive: true, force: true });
  }
}

/** Muster's own git runs filters in worktrees, with no overlay, and a filter may load a package. */
async function filterObstacle({ runner }: Repository): Promise<string | undefined> {
  const query = ["config", "--name-only", "--get-regexp", "^filter\\."];
  const names = (await runner.text(query, { answers: [1] })).split("\n");
  const name = names.find((key) => key !== "" && !key.startsWith("filter.lfs."));
  return name && `git's ${oneLine(name)} may need the packages`;
}

/** Tries how worktrees in `poolFolder`, which need not exist yet, can share the checkout's packages. */
export async function sharingWay(repo: Repository, poolFolder: string): Promise<SharingWay> {
  const parent = nearestFolder(poolFolder);
  try {
    if (canReflink(join(repo.commonDir, "HEAD"), parent)) return { way: "reflink" };
    const reason = (await filterObstacle(repo)) ?? (await overlayObstacle(parent));
    return reason === undefined ? { way: "overlay" } : { way: "copy", reason };
  } catch (error) {
    return { way: "copy", reason: oneLine(messageOf(error)) };
  }
}
