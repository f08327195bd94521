import type { RunRecord } from "../model/run.ts";
import { warning } from "../model/warnings.ts";
import type { Plan } from "../planning/plan-file.ts";

const RED_BASE = warning(
  "red-base",
  "`verify` fails on the base too, so no part of the fix could land alone. It is verified and landed as one commit, once the command is clean.",
);

export const mendedBy = ({ tasks }: Plan): string | undefined => tasks[0]?.forEach?.from;

/** A fix as it must run where `verify` fails until the last finding is gone. */
export const onRedBase = (record: RunRecord, plan: Plan): { record: RunRecord; plan: Plan } => ({
  record: { ...record, mends: mendedBy(plan), warnings: [...record.warnings, RED_BASE] },
  plan: { ...plan, tasks: plan.tasks.map((task) => ({ ...task, atomic: true })) },
});
