import fs from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Ledger } from "@muster/agent";
import type { Board } from "@muster/board";
import type { Repository } from "@muster/git";
import { ifPresent, invalid, oneLine, plural, refused, shellQuote, writeDurably } from "@muster/host";
import { branchRef, LATEST_RUN, ledgerPath, runRefs } from "../layout.ts";
import { withRunLock } from "../run-lock.ts";
import { latestRun, readRun, updateRun } from "../runs.ts";
import { damaged, type Manifest, readArchive } from "./archive.ts";
import { hasReached, travels } from "./board-copy.ts";

function boardFilesOf(file: string, entries: ReadonlyMap<string, Buffer>): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  for (const [name, data] of entries) {
    if (/^git\/\d+\.pack$/.test(name)) continue;
    const path = /^board\/(.+)\.gz$/s.exec(name)?.[1];
    if (path === undefined || !travels(path))
      throw damaged(file, `${oneLine(name)} is not a file of a board`);
    try {
      files.set(path, gunzipSync(data));
    } catch {
      throw damaged(file, `${oneLine(name)} cannot be unpacked`);
    }
  }
  if (!files.has(LATEST_RUN)) throw damaged(file, "it holds no run");
  return files;
}

/** A clone can bring links into the board's folder, and a write through one would land outside it. */
function requireNoLinks(board: Board, paths: Iterable<string>): void {
  const all = new Set(paths);
  for (const path of all) {
    if (fs.lstatSync(join(board.dir, path), { throwIfNoEntry: false })?.isSymbolicLink())
      throw refused(`${join(board.dir, path)} is a symbolic link, so nothing was restored. Remove it.`);
    if (dirname(path) !== ".") all.add(dirname(path));
  }
}

async function restoreGit(
  repo: Repository,
  file: string,
  manifest: Manifest,
  entries: ReadonlyMap<string, Buffer>,
) {
  const { runId, branch, base, refs } = manifest;
  const own = branchRef(branch);
  const stray = Object.keys(refs).find((ref) => ref !== own && !ref.startsWith(runRefs(runId)));
  if (stray !== undefined) throw damaged(file, `${oneLine(stray)} is not a ref of its run`);
  await repo.checkBranchName(branch);
  if (!(await repo.resolve(base))) {
    throw invalid(
      `The checkpoint ${file} builds on commit ${base}, which this repository lacks. Resume in a clone of the same repository, with its history: git fetch origin ${base}`,
    );
  }
  for (const [name, input] of entries)
    if (name.startsWith("git/")) await repo.git(["index-pack", "--stdin"], { input });
  const [here, saved] = [await repo.resolve(own), refs[own]];
  // Commits that someone added to the branch meanwhile are kept, as in any run.
  const isAhead = here !== undefined && saved !== undefined && (await repo.isAncestor(saved, here));
  if (
    here &&
    saved &&
    !isAhead &&
    (!(await repo.isAncestor(here, saved)) || (await repo.checkedOutAt(own)))
  ) {
    throw refused(
      `This repository's branch ${branch} differs from the checkpoint's. Rename it with \`git branch -m ${shellQuote(branch)} <name>\`, then try again.`,
    );
  }
  await repo.clearStaleLocks({ refs: [own, runRefs(runId)] });
  const updates = Object.entries(refs).filter(([ref]) => ref !== own || !isAhead);
  await repo.refs.update(updates.map(([ref, to]) => ({ ref, to })));
}

async function restoreBoard(
  board: Board,
  file: string,
  manifest: Manifest,
  files: ReadonlyMap<string, Buffer>,
) {
  const { runId, claimed } = manifest;
  let replaced = 0;
  for (const [path, data] of files) {
    const target = join(board.dir, path);
    const before = ifPresent(() => fs.readFileSync(target));
    if (path === LATEST_RUN || before?.equals(data)) continue;
    if (before && /^task_\d+\.json$/.test(path)) {
      writeDurably(join(board.dir, "state", "replaced", path), before);
      replaced++;
    }
    writeDurably(target, data, { mode: path.includes("/transcripts/") ? 0o600 : undefined });
  }
  await new Ledger(ledgerPath(board, runId)).chargeOpen();
  await board.transact((tx) => {
    for (const id of claimed) {
      if (tx.find(id)?.status === "in_progress")
        tx.setStatus(id, "pending", { force: true, reason: "its claim stayed on another machine" });
    }
    // The path that the run remembers is of another machine.
    updateRun(tx, runId, { chosen: { ...readRun(tx, runId).chosen, checkpoint: file } });
    // Written last: a board without it has no run, so a restore that was cut short is simply done again.
    tx.writeFile(LATEST_RUN, String(files.get(LATEST_RUN)));
    const kept = replaced > 0 ? `; ${plural(replaced, "differing task file")} went to state/replaced/` : "";
    tx.emit({ event: "run.restored", runId, message: `from ${file}${kept}` });
  });
}

/** Puts a checkpoint's run into this clone, ready to resume. A board that is as far already is left alone. */
export async function restoreCheckpoint(board: Board, repo: Repository, file: string): Promise<string> {
  const { manifest, entries } = await readArchive(file);
  const files = boardFilesOf(file, entries);
  requireNoLinks(board, [...files.keys(), "state/replaced"]);
  await withRunLock(board, undefined, async () => {
    const present = latestRun(board)?.runId;
    if (present === manifest.runId && hasReached(board, manifest)) return;
    if (present !== undefined) {
      const holds = present === manifest.runId ? "another state of that run" : `another run, ${present}`;
      throw refused(
        `The board ${board.dir} holds ${holds}. Move it away, or restore ${file} in a fresh clone.`,
      );
    }
    await restoreGit(repo, file, manifest, entries);
    await restoreBoard(board, file, manifest, files);
  });
  return manifest.runId;
}
