import type { ClaimRequest, Transaction } from "../changes/transaction.ts";
import { type Claim, isLive, uniqueOwner } from "../model/claim.ts";
import { rankTasks } from "../model/graph.ts";
import type { Problem, Task } from "../model/task.ts";
import { unlessCorrupt } from "../storage/board-files.ts";
import { assignments, isSameOwner } from "./assignment.ts";
import type { Board } from "./board.ts";

function isFree(task: Task, source: Board | Transaction): boolean {
  if (task.status !== "in_progress") return task.status === "pending";
  const claim = source.claimOf(task.id);
  return claim !== undefined && !isLive(claim);
}

/**
 * Claims the best task that is ready or whose claim has ended, under an owner name that no live claim has.
 * Tasks assigned to that owner come first, and those assigned to others are left.
 * The board is read and ranked before the lock is taken, so a large one holds up no other writer.
 */
export async function claimBest(
  board: Board,
  request: ClaimRequest,
  onProblem: (problem: Problem) => void = () => {},
): Promise<{ task: Task; token: string; claim: Claim } | undefined> {
  const { tasks, problems } = board.read();
  for (const problem of problems) onProblem(problem);
  const free = [...tasks.values()]
    .filter((task) => task.blockedBy.length === 0 && isFree(task, board))
    .sort(rankTasks(tasks).compare);
  const assigned = assignments(board, free);
  const candidates = [
    ...free.filter(({ id, owner }) => assigned.has(id) && isSameOwner(owner, request.owner)),
    ...free.filter(({ id }) => !assigned.has(id)),
  ];
  if (candidates.length === 0) return undefined;
  const won = await board.transact((tx) => {
    const owner = uniqueOwner(request.owner, tx.claims());
    for (const { id, owner: seen } of candidates) {
      const task = unlessCorrupt(() => tx.find(id));
      const isCompleted = (blocker: number) => unlessCorrupt(() => tx.find(blocker))?.status === "completed";
      if (task?.owner === seen && isFree(task, tx) && task.blockedBy.every(isCompleted))
        return tx.claim(id, { ...request, owner });
    }
    return undefined;
  });
  // Others took them all meanwhile, and may have unblocked more.
  return won ?? claimBest(board, request);
}
