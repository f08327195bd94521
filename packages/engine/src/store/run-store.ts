import { join } from "node:path";
import { Ledger } from "@muster/agent";
import type { Board, NewEvent, Task } from "@muster/board";
import type { RunRecord } from "../model/run.ts";
import type { TaskState } from "../model/task-state.ts";
import { tasksOf } from "../model/tasks.ts";
import type { Warning } from "../model/warnings.ts";
import { runFolder } from "./layout.ts";
import { readState } from "./read-state.ts";
import { findRun, readRun, updateRun, warnRun } from "./runs.ts";

/** One run on one board, for code that works on that run alone. */
export class RunStore {
  readonly board: Board;
  readonly runId: string;
  readonly folder: string;
  readonly #unsaved: RunRecord | undefined;

  /** Until the run is on disk, `unsaved` takes its warnings. */
  constructor(board: Board, runId: string, unsaved?: RunRecord) {
    this.board = board;
    this.runId = runId;
    this.folder = runFolder(board, runId);
    this.#unsaved = unsaved;
  }

  readonly record = (): RunRecord => readRun(this.board, this.runId);
  readonly tasks = (): Task[] => tasksOf(this.board.read().tasks.values(), this.runId);
  readonly state = (taskId: number): TaskState => readState(this.board, this.runId, taskId);
  readonly ledger = (): Ledger => new Ledger(join(this.folder, "spending.jsonl"));
  readonly emit = (event: NewEvent): Promise<void> => this.board.emit({ runId: this.runId, ...event });

  readonly update = (fields: Partial<RunRecord>): Promise<RunRecord> =>
    this.board.transact((tx) => updateRun(tx, this.runId, fields));

  readonly warn = (found: Warning): Promise<void> =>
    this.board.transact((tx) => {
      if (findRun(tx, this.runId)) warnRun(tx, this.runId, found);
      else this.#unsaved?.warnings.push(found);
    });
}
