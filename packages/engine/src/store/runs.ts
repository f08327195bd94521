import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { Board, Transaction } from "@muster/board";
import { invalid, listFolder, lockHolder, oneLine, refused } from "@muster/host";
import { z } from "zod";
import { isFinished, type RunRecord, type RunStatus, runRecordSchema, standing } from "../model/run.ts";
import { messagesOf, type Warning } from "../model/warnings.ts";
import { keepEnding } from "./endings.ts";
import { LATEST_RUN, recordPath, runLockPath } from "./layout.ts";
import { upgradeRun } from "./migrations.ts";
import { DamagedFile, type Reader, readStored, writeStored } from "./stored.ts";

export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]/g, "").replace("T", "-").slice(0, 15);
  return `${time}-${randomBytes(2).toString("hex")}`;
}

export const findRun = (from: Reader, runId: string): RunRecord | undefined =>
  /^[\w-]+$/.test(runId) ? readStored(from, recordPath(runId), runRecordSchema, upgradeRun) : undefined;

export function readRun(from: Reader, runId: string): RunRecord {
  const record = findRun(from, runId);
  if (!record) throw invalid(`This board has no run ${oneLine(runId)}. \`muster runs\` lists its runs.`);
  return record;
}

/** The id of the board's latest run, even if its record is damaged. One that was set aside is no run. */
export function findLatestRunId(from: Reader): string | undefined {
  const runId = readStored(from, LATEST_RUN, z.object({ runId: z.string() }))?.runId;
  return runId && from.readFile(recordPath(runId)) !== undefined ? runId : undefined;
}

/** The run that a person means when they name none. */
export function latestRunId(from: Reader): string {
  const runId = findLatestRunId(from);
  if (!runId) throw invalid('This board has no run yet. Start one with `muster run "<goal>"`.');
  return runId;
}

export const latestRun = (from: Reader): RunRecord | undefined => findRun(from, findLatestRunId(from) ?? "");

export function unfinishedRun(from: Reader): RunRecord | undefined {
  const run = latestRun(from);
  return run && !isFinished(run) ? run : undefined;
}

/** The run that a person names, or else the latest. */
export const chosenRun = (from: Reader, runId: string | undefined): RunRecord =>
  readRun(from, runId ?? latestRunId(from));

export const isEarlier = (from: Reader, runId: string): boolean => runId !== findLatestRunId(from);

/** A board has one run at a time, so only its latest can be changed. */
export function requireLatest(from: Reader, runId: string): RunRecord {
  if (isEarlier(from, runId))
    throw refused(
      `Run ${oneLine(runId)} is not this board's latest run, so it can only be read. \`muster status\` shows the latest one.`,
    );
  return readRun(from, runId);
}

export function createRun(tx: Transaction, record: RunRecord): void {
  writeStored(tx, recordPath(record.runId), record);
  writeStored(tx, LATEST_RUN, { runId: record.runId });
}

export function updateRun(tx: Transaction, runId: string, fields: Partial<RunRecord>): RunRecord {
  const record = { ...readRun(tx, runId), ...fields };
  writeStored(tx, recordPath(runId), record);
  if (fields.status && isFinished(record)) keepEnding(tx, runId);
  return record;
}

export function warnRun(tx: Transaction, runId: string, found: Warning): void {
  const { warnings } = readRun(tx, runId);
  if (messagesOf(warnings).includes(found.message)) return;
  updateRun(tx, runId, { warnings: [...warnings, found] });
  tx.emit({ event: "run.warning", runId, code: found.code, message: found.message });
}

/** Gives a run that ended more to do, so that `resume` continues it. */
export function reopenRun(tx: Transaction, runId: string, reason: string, amending?: true): void {
  if (readRun(tx, runId).status !== "running")
    updateRun(tx, runId, standing({ status: "interrupted", reason, amending }));
}

/** A killed run cannot record that it stopped; its lock tells. */
export const statusOf = (board: Board, record: RunRecord): RunStatus =>
  record.status === "running" && !lockHolder(runLockPath(board)) ? "interrupted" : record.status;

/** The names of the runs' folders. One may lack a record, if its run never began or was set aside. */
export const runFolders = (board: Board): string[] =>
  listFolder(join(board.dir, "runs")).filter((name) => /^[\w-]+$/.test(name));

/** The runs whose `run.json` cannot be read. One in a newer format is not damaged. */
export function damagedRuns(board: Board): string[] {
  return runFolders(board).filter((runId) => {
    try {
      findRun(board, runId);
      return false;
    } catch (error) {
      return error instanceof DamagedFile;
    }
  });
}
