import { type Hold, uniqueOwner } from "../model/claim.ts";
import type { Problem } from "../model/task.ts";
import type { Board } from "./board.ts";
import { claimBest } from "./claim-best.ts";

export const DEFAULT_LEASE_SECONDS = 900;

/** Claims task `id`, or else the best ready task, under a lease of so many seconds. */
export function claimOne(
  board: Board,
  { id, owner, lease }: { id?: number; owner: string; lease: number },
  onProblem?: (problem: Problem) => void,
): ReturnType<typeof claimBest> {
  const hold: Hold = { kind: "lease", seconds: lease };
  return id === undefined
    ? claimBest(board, { owner, hold }, onProblem)
    : board.transact((tx) => tx.claim(id, { owner: uniqueOwner(owner, tx.claims()), hold }));
}
