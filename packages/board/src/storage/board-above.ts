import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { isRecord } from "../parsing/lenient.ts";

/** What git prints in `cwd`, or nothing if it fails. GIT_DIR and its like must not choose the repository. */
function git(cwd: string, ...args: string[]): string {
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    env: { PATH, HOME, XDG_CONFIG_HOME },
    encoding: "utf8",
  });
  return status === 0 ? stdout.trim() : "";
}

function stored(path: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(fs.readFileSync(path, "utf8"));
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function holdsRunOf(board: string, top: string): boolean {
  const { runId } = stored(join(board, "runs", "current.json"));
  if (typeof runId !== "string") return false;
  if (git(top, "for-each-ref", "--count=1", `refs/muster/${runId}`)) return true;
  const { base, branch, branchCreated } = stored(join(board, "runs", runId, "run.json"));
  const has = (name: string) =>
    git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`) !== "";
  // Another clone has the base too, but not the branch.
  return has(String(base)) && (branchCreated === false || has(`refs/heads/${branch}`));
}

/** Why a board above the checkout at `top` is that repository's own, if it is. */
export function belongsTo(board: string, top: string): string | undefined {
  const repositoryAt = (cwd: string) => git(cwd, "rev-parse", "--path-format=absolute", "--git-common-dir");
  const outer = repositoryAt(dirname(board));
  if (outer && outer === repositoryAt(top)) return "this is a worktree of its repository";
  return holdsRunOf(board, top) ? "it holds this repository's run" : undefined;
}
