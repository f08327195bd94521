import { messageOf, refused } from "@muster/host";
import { settingsOf } from "../model/run.ts";
import { keeperOf } from "../store/checkpoint/keeper.ts";
import { RunStore } from "../store/run-store.ts";
import { secretsOf } from "../workspace/environment.ts";
import { openRepository, type Project } from "../workspace/project.ts";

export async function saveCheckpoint(project: Project, runId: string): Promise<void> {
  const run = new RunStore(project.board, runId);
  const settings = settingsOf(run.record());
  try {
    await keeperOf(run, await openRepository(project), settings, secretsOf(project.env))?.save();
  } catch (error) {
    throw refused(
      `The change is on this board, but not in the checkpoint ${settings.checkpoint}. ${messageOf(error)}`,
    );
  }
}
