import { createHash } from "node:crypto";
import type { Task, Transaction } from "@muster/board";
import { clip, plural } from "@muster/host";
import { countFindings, listFindings } from "../../checks/findings.ts";
import { acceptedOf } from "../../model/task-state.ts";
import { warning } from "../../model/warnings.ts";
import { whyStalled } from "../../model/waves.ts";
import { readState } from "../../store/read-state.ts";
import { warnRun } from "../../store/runs.ts";
import { addWave, wavesOf } from "../../store/waves.ts";
import { expand } from "./expand.ts";
import type { Survey } from "./survey.ts";

/** Acts on what a fan-out's `from` found when `after` of its children had completed: new children, a stop, or nothing. */
export function startWave(
  tx: Transaction,
  runId: string,
  task: Task,
  { parts, found: { findings, check } }: Required<Survey>,
  after: number,
): void {
  const earlier = wavesOf(tx, runId, task.id);
  // A file that a child made, say by a rename, is no new ground.
  const touchedBy = ({ id, files }: Task) => [
    ...files,
    ...(acceptedOf(readState(tx, runId, id))?.changed ?? []),
  ];
  const known = new Set(tx.childrenOf(task.id).flatMap(touchedBy));
  const work = parts.flatMap((part) => part.findings ?? []);
  const keys = findings.map(({ path, message }) => `${path}\0${message}`).sort();
  const measure = {
    findings: findings.length,
    digest: createHash("sha256").update(keys.join("\0")).digest("hex").slice(0, 16),
    newFiles: work.some(({ path }) => !known.has(path)),
  };
  const tried = earlier.filter((wave) => wave.children > 0 || wave.stalled);
  const why = parts.length > 0 ? whyStalled(tried, measure) : undefined;
  const children = why ? 0 : parts.length;
  addWave(tx, runId, task.id, { ...measure, after, children, check, stalled: why ? true : undefined });
  const command = `\`${clip(check.command, 200)}\``;
  if (why) {
    const reason = `Its waves make no progress: ${why}. ${command} still has ${countFindings(findings)}:\n${listFindings(findings, 20)}`;
    tx.setStatus(task.id, "failed", { force: true, reason });
  } else if (children > 0) {
    const number = earlier.filter((wave) => wave.children > 0).length + 1;
    expand(tx, task, parts, `wave ${number}: ${plural(work.length, "finding")}, `);
  } else {
    tx.update(task.id, { expanded: true });
    const message =
      findings.length > 0
        ? `${countFindings(findings)} left, with children that did not complete`
        : `${command} is clean`;
    tx.emit({ event: "task.expanded", runId, taskId: task.id, message });
    const nothing = `#${task.id}: ${command} found nothing, so nothing was done. Muster sees only what is committed.`;
    if (!task.expanded && task.files.length === 0) warnRun(tx, runId, warning("fan-out", nothing, task.id));
  }
}
