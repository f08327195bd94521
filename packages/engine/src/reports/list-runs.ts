import type { Board, Task } from "@muster/board";
import { MusterError } from "@muster/host";
import type { RunStatus } from "../model/run.ts";
import { recallRun } from "../store/recall.ts";
import { RunStore } from "../store/run-store.ts";
import { findRun, isEarlier, runFolders, statusOf } from "../store/runs.ts";
import { reportPathOf } from "./deliver.ts";

interface ReadableRun {
  runId: string;
  status: RunStatus;
  /** Only the latest run can be continued or changed. */
  latest: boolean;
  goal: string;
  branch: string;
  startedAt: string;
  finishedAt?: string;
  tasks: number;
  completed: number;
  costUsd: number;
  reportPath: string;
}

export type ListedRun = ReadableRun | { runId: string; status: "unreadable"; problem: string };

const isDone = (task: Task) => task.status === "completed";

function describe(board: Board, runId: string): ListedRun | undefined {
  try {
    const record = findRun(board, runId);
    if (!record) return undefined;
    const { goal, branch, startedAt, finishedAt } = record;
    const { tasks } = recallRun(board, runId);
    return {
      ...{ runId, status: statusOf(board, record), latest: !isEarlier(board, runId) },
      ...{ goal, branch, startedAt, finishedAt, tasks: tasks.length, completed: tasks.filter(isDone).length },
      costUsd: new RunStore(board, runId).ledger().totals().total.costUsd,
      reportPath: reportPathOf(board, runId),
    };
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    return { runId, status: "unreadable", problem: error.message };
  }
}

/** An id begins with its run's time, but only to the second. */
const timeOf = (run: ListedRun) => ("startedAt" in run ? run.startedAt : run.runId).replace(/\D/g, "");

/** The board's runs, newest first. */
export const listRuns = (board: Board): ListedRun[] =>
  runFolders(board)
    .flatMap((runId) => describe(board, runId) ?? [])
    .sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
