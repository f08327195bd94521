import type { Task } from "@muster/board";
import type { RehearsalNote } from "../../store/rehearsals.ts";
import { batchesOrWarn } from "../fan-out.ts";
import { note } from "./judge.ts";
import { sampleBatches } from "./sample.ts";
import type { Terms, TrialParts, TrialRunner } from "./trials.ts";

/** The batches on which a fan-out's commands are tried. */
export async function sampleFanOut(
  _runner: TrialRunner,
  { workspace, commit, signal }: TrialParts,
  forEach: NonNullable<Task["forEach"]>,
  _terms: Terms,
): Promise<{ batches: string[][]; notes: RehearsalNote[] }> {
  // The plan's lint tells of a pattern that is at fault.
  const batches =
    (await batchesOrWarn(() => {}, workspace.repo, commit, forEach, workspace.exclude, signal)) ?? [];
  const notes = batches.length === 0 ? [note("not-rehearsed", "Its forEach has no file to try.")] : [];
  return { batches: sampleBatches(batches), notes };
}
