import { join } from "node:path";
import { Board } from "@muster/board";
import { Repository } from "@muster/git";
import { onTestFinished } from "vitest";
import { makeScratch } from "../../../test/support/scratch.ts";
import { describeRun } from "./api/new-run.ts";
import { createRun } from "./store/runs.ts";

/** A run with `tasks` on its board, and no scheduler. */
export async function scratchRun(tasks, flags = {}) {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  scratch.init();
  const board = new Board(join(scratch.dir, ".tasks"));
  const repo = await Repository.open(scratch.dir, { env: scratch.env });
  const project = { board, cwd: scratch.dir, env: scratch.env };
  const record = await describeRun(project, repo, { goal: "The goal", flags });
  const { runId } = record;
  await board.transact((tx) => {
    createRun(tx, record);
    for (const task of tasks) tx.create({ subject: "A task", runId, ...task });
  });
  return { board, repo, record, runId, project };
}
