// Version 1 had no phases and no codes. Its prose is read here, once, and nowhere else.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Task } from "@muster/board";
import { z } from "zod";
import type { RunRecord } from "../model/run.ts";
import { type Warning, warning } from "../model/warnings.ts";

const texts = z.array(z.string()).default([]);

function upgradeWarning(message: string): Warning {
  if (message.startsWith("The lead withdrew its own check of the run"))
    return warning("check-withdrawn", message);
  const [, question, task] = /^(?:The requirements need a decision \(#(\d+)\)|#(\d+):)/.exec(message) ?? [];
  return warning(question ? "undecided" : "other", message, Number(question ?? task) || undefined);
}

const runOutline = z.looseObject({ warnings: texts });

export function upgradeRun(stored: unknown): unknown {
  const { gate, warnings, ...rest } = runOutline.parse(stored);
  const amending = rest.reason === "It is being amended." || undefined;
  return { ...rest, amending, finalChecks: gate, warnings: warnings.map(upgradeWarning) };
}

/** A run of version 1 kept no list of the tasks that were cancelled with it. */
export const wentWithItsRun = ({ cancelledTasks }: RunRecord, task: Task): boolean =>
  cancelledTasks?.includes(task.id) ?? task.failure === "The run was cancelled.";

const progressOutline = z.looseObject({
  notes: texts,
  accepted: z.looseObject({ commit: z.string().optional(), warnings: texts }).optional(),
});

/** Version 1 told a question and a failure by the task's status alone. A claim leads on from `working` in the same way. */
export function upgradeTaskState(stored: unknown): unknown {
  const { base, feedback, submission, completedRound, ...rest } = progressOutline.parse(stored);
  const accepted = rest.accepted && {
    ...rest.accepted,
    warnings: rest.accepted.warnings.map(upgradeWarning),
  };
  const done = completedRound !== undefined && completedRound === rest.round;
  const name = done ? "completed" : accepted ? "landing" : submission ? "submitted" : "working";
  return {
    ...rest,
    phase: { name, base, feedback, submission, accepted },
    offered: accepted?.commit ?? rest.offered,
    notes: rest.notes.map((text) => ({
      text,
      binding: !text.startsWith("The lead found your task unaffected"),
    })),
  };
}

/** A run of version 1 shows only by its transcripts that a model has worked in it. */
export const didModelWork = (record: RunRecord, folder: string): boolean =>
  record.modelWork || existsSync(join(folder, "transcripts"));
