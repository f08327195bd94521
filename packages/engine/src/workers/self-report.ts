import { type Board, type Task, type TaskOutput, taskOutputSchema } from "@muster/board";
import { z } from "zod";
import { readStored, writeStored } from "../store/stored.ts";
import type { SelfReport } from "../workspace/job.ts";

const slotSchema = z.object({ token: z.string(), output: taskOutputSchema.optional() });
const slotPath = (runId: string, id: number) => `runs/${runId}/reported/task-${id}.json`;

/** Lets the worker of one claim report from a process of its own. */
export function selfReport(board: Board, runId: string, id: number, token: string): SelfReport {
  return {
    async open() {
      await board.transact((tx) => {
        tx.checkClaim(id, token);
        writeStored(tx, slotPath(runId, id), { token });
      });
      return { MUSTER_DIR: board.dir, MUSTER_TOKEN: token };
    },
    async read() {
      const slot = readStored(board, slotPath(runId, id), slotSchema);
      return slot?.token === token ? slot.output : undefined;
    },
  };
}

/**
 * Keeps a report for the attempt that is waiting for it, which reviews it like any worker's word.
 * Returns nothing if the claim is not an attempt's.
 */
export async function keepForAttempt(
  board: Board,
  { id, token, output }: { id: number; token: string; output: TaskOutput },
): Promise<Task | undefined> {
  const { runId } = board.get(id);
  if (runId === undefined || readStored(board, slotPath(runId, id), slotSchema)?.token !== token)
    return undefined;
  return board.transact((tx) => {
    tx.checkClaim(id, token);
    writeStored(tx, slotPath(runId, id), { token, output });
    return tx.get(id);
  });
}
