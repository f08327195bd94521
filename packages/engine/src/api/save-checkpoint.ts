import { resolve } from "node:path";
import { refused } from "@muster/host";
import { CheckpointKeeper } from "../store/checkpoint/keeper.ts";
import { currentRun, settingsOf } from "../store/runs.ts";
import { secretsOf } from "../workspace/environment.ts";
import { openRepository, type Place } from "../workspace/project.ts";

/** Puts a person's decision into the run's checkpoint, since no scheduler may be there to do it before a wipe. */
export async function checkpointed<T>(place: Place, decision: Promise<T>): Promise<T> {
  const result = await decision;
  const { board, env } = place;
  const run = currentRun(board);
  const file = run && settingsOf(run).checkpoint;
  if (!run || !file) return result;
  try {
    const repo = await openRepository(place);
    const kept = { board, repo, runId: run.runId, secrets: secretsOf(env) };
    await new CheckpointKeeper(resolve(repo.root, file), kept).save();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw refused(`The change is on this board, but not in the checkpoint ${file}. ${error.message}`);
  }
  return result;
}
