import { renameSync } from "node:fs";
import { join } from "node:path";
import { type Board, isOpen } from "@muster/board";
import { endOrphans, listFolder } from "@muster/host";
import { recordLandings, repositoryIfAny, unrecordedLandings } from "../landing/find-landings.ts";
import { processFolder, runFolder, tipRef } from "../store/layout.ts";
import { withRunLock } from "../store/run-lock.ts";
import { currentRunId, findRun, tasksOf } from "../store/runs.ts";
import { DamagedFile } from "../store/stored.ts";
import type { Place } from "../workspace/project.ts";

/** The runs whose `run.json` cannot be read. One in a newer format is not damaged. */
export function damagedRuns(board: Board): string[] {
  return listFolder(join(board.dir, "runs")).filter((runId) => {
    try {
      findRun(board, runId);
      return false;
    } catch (error) {
      return error instanceof DamagedFile;
    }
  });
}

/** Gives up a run that has no readable record. Its open tasks return to the board, and its files and refs stay. */
export function setAside(place: Place, runId: string): Promise<void> {
  const { board } = place;
  return withRunLock(board, undefined, async () => {
    await endOrphans(processFolder(board));
    const repo = await repositoryIfAny(place);
    if (repo) {
      const tip = await repo.resolve(tipRef(runId));
      await recordLandings(board, await unrecordedLandings(board, repo, { runId, base: "HEAD", tip }));
    }
    await board.transact((tx) => {
      for (const { id } of tasksOf(tx.all(), runId).filter(isOpen)) {
        if (tx.claimOf(id)?.hold.kind === "process")
          tx.setStatus(id, "pending", { force: true, reason: "its run was set aside" });
        tx.update(id, { runId: undefined });
      }
      tx.emit({ event: "run.cancelled", runId, message: "set aside, since its run.json is damaged" });
    });
    const record = join(runFolder(board, runId), "run.json");
    renameSync(record, `${record}.damaged`);
  });
}

/** Sets the latest run aside if its record is damaged, and then returns its id. */
export async function setAsideLatest(place: Place): Promise<string | undefined> {
  const runId = currentRunId(place.board);
  if (runId === undefined || !damagedRuns(place.board).includes(runId)) return undefined;
  await setAside(place, runId);
  return runId;
}
