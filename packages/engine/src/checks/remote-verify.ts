import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { encodeName, globMatcher, refused, writeDurably } from "@muster/host";
import type { Cluster, Verified, VerifyRequest } from "../workspace/cluster.ts";
import { ReportFiles } from "../workspace/report-files.ts";
import { type CheckResult, failedSetup } from "../workspace/shell.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Runs the `verify` command in a prepared worktree of this machine. */
export async function verifyHere(
  { shell, folder }: Workspace,
  { command, base, changed, confined }: VerifyRequest,
  cwd: string,
  signal: AbortSignal,
): Promise<CheckResult> {
  const list = join(folder, "logs", `changed.${randomBytes(3).toString("hex")}.txt`);
  try {
    writeDurably(list, encodeName(changed.map((path) => `${path}\n`).join("")), { sync: false });
    const variables = { MUSTER_BASE: base, MUSTER_CHANGED_FILES: list };
    return await shell.check("verify", { command, cwd, variables, confined, name: "landing", signal });
  } finally {
    rmSync(list, { force: true });
  }
}

/** A worker's side of `--remote-verify`. */
export async function verifyForCoordinator(
  workspace: Workspace,
  request: VerifyRequest,
  signal: AbortSignal,
): Promise<Verified> {
  const { commit } = request;
  const worktree = await workspace.pool.acquire({ base: commit, purpose: "verify", prepare: false, signal });
  const { junit } = workspace.settings;
  const files = junit?.length ? new ReportFiles(junit) : undefined;
  try {
    await worktree.prepare(signal);
    await files?.expire(worktree.path, () => workspace.repo.listFiles(commit));
    const check = await verifyHere(workspace, request, worktree.path, signal);
    const read = (path: string) => ({ path, data: readFileSync(join(worktree.path, path), "base64") });
    return {
      check: { ...check, ranIn: worktree.path },
      reports: files?.fresh(worktree.path).map(read) ?? [],
    };
  } catch (error) {
    return { check: failedSetup(error), reports: [] };
  } finally {
    worktree.release();
  }
}

function staysInside(root: string, path: string): boolean {
  if (path.split("/").some((part) => /^(\.{0,2}|\.git)$/i.test(part))) return false;
  let parent = dirname(join(root, path));
  while (!existsSync(parent)) parent = dirname(parent);
  return `${realpathSync(parent)}/`.startsWith(`${realpathSync(root)}/`);
}

/** The coordinator's side. Reports are put where the command would have written them, to be judged as usual. */
export async function verifyElsewhere(
  cluster: Cluster,
  request: VerifyRequest,
  { cwd, junit, signal }: { cwd: string; junit: readonly string[]; signal: AbortSignal },
): Promise<CheckResult> {
  const { check, reports } = await cluster.withWorker("verify", signal, (worker) =>
    worker.verify(request, signal),
  );
  const isNamed = globMatcher(junit);
  for (const { path, data } of reports) {
    if (!isNamed(path) || !staysInside(cwd, path))
      throw refused(
        `A worker sent the test report ${path}, which is no --junit file inside the worktree. Check that worker.`,
      );
    writeDurably(join(cwd, path), Buffer.from(data, "base64"), { sync: false });
  }
  return check;
}
