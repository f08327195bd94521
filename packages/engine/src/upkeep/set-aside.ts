import { renameSync } from "node:fs";
import { join } from "node:path";
import { isOpen } from "@muster/board";
import { endOrphans } from "@muster/host";
import { unrecordedLandings } from "../landing/find-landings.ts";
import { tasksOf } from "../model/tasks.ts";
import { processFolder, runFolder, tipRef } from "../store/layout.ts";
import { withRunLock } from "../store/run-lock.ts";
import { RunStore } from "../store/run-store.ts";
import { type Project, repositoryIfAny } from "../workspace/project.ts";
import { recordLandings } from "./recovery.ts";

/** Gives up a run that has no readable record. Its open tasks return to the board, and its files and refs stay. */
export function setAside(project: Project, runId: string): Promise<void> {
  const { board } = project;
  return withRunLock(board, undefined, async () => {
    await endOrphans(processFolder(board));
    const repo = await repositoryIfAny(project);
    const run = new RunStore(board, runId);
    if (repo)
      await recordLandings(
        run,
        await unrecordedLandings(run, repo, "HEAD", await repo.resolve(tipRef(runId))),
      );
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
