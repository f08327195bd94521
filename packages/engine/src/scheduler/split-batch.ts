// With `batch: auto`, a command's batch that fails is split, and only a file that fails alone uses up attempts.

import { namedFiles } from "@muster/analysis";
import type { Task, Transaction } from "@muster/board";
import { clip, plural } from "@muster/host";
import type { TaskState } from "../model/task-state.ts";
import type { Setback } from "../model/transition.ts";
import { findingFields, inherited, subjectFor } from "../planning/fan-out/expand.ts";
import { type Piece, splitFiles } from "../planning/fan-out/split-files.ts";
import { advance, readState } from "../store/task-states.ts";
import type { TaskClaim } from "./attempt-spec.ts";

/** When this many arbitrary files have failed alone and none has passed, the command is at fault. */
const PROBES_TO_GIVE_UP = 8;

function standingOf(
  tx: Transaction,
  runId: string,
  fanOut: Task,
  own: number,
): "proven" | "unproven" | "broken" {
  const children = tx.childrenOf(fanOut.id).filter(({ id, run }) => run && id !== own);
  let failedProbes = 0;
  for (const { id, status } of children) {
    const state = readState(tx, runId, id);
    const passed = status === "completed" || state.phase.name === "reviewing";
    if (passed && !state.handedOver) return "proven";
    if (state.part === "probe" && state.failures.length > 0) failedProbes++;
  }
  return failedProbes >= PROBES_TO_GIVE_UP ? "broken" : "unproven";
}

function piecesOf(files: string[], { part }: TaskState, setback: Setback, unproven: boolean): Piece[] {
  const exact = (setback.files ?? setback.findings?.map(({ path }) => path))?.filter(isAmong(files)) ?? [];
  const where = { roots: [], files: new Set(files) };
  const said = exact.length > 0 ? exact : namedFiles(setback.detail, where);
  const named = said.length > 0 ? said : namedFiles(setback.reason, where);
  return splitFiles(files, { named, exact: exact.length > 0, again: part !== undefined, unproven });
}

function isAmong(files: readonly string[]): (path: string) => boolean {
  const all = new Set(files);
  return (path) => all.has(path);
}

/**
 * Splits the claimed task if it is such a batch. It keeps the first piece, and new siblings take the others.
 * A `broken` command is not split, and no agent may be paid to do all its work.
 */
export function splitBatch(
  tx: Transaction,
  runId: string,
  claim: TaskClaim,
  setback: Setback,
): TaskState | "broken" | undefined {
  const task = tx.get(claim.task.id);
  const fanOut = tx.find(task.parent ?? 0);
  if (fanOut?.forEach?.batch !== "auto" || claim.role !== "command" || setback.cause === "conflict")
    return undefined;
  const isExact = setback.files !== undefined || setback.findings !== undefined;
  const standing = isExact ? "proven" : standingOf(tx, runId, fanOut, task.id);
  const cannotRun = setback.checks.some(
    ({ kind, exitCode }) => kind === "run" && (exitCode === 126 || exitCode === 127),
  );
  if (standing === "broken" || (cannotRun && standing === "unproven")) return "broken";
  const [first, ...others] =
    task.files.length > 1 ? piecesOf(task.files, claim.state, setback, standing === "unproven") : [];
  if (!first) return undefined;
  tx.requireRoom(others.length);

  const byFile = (all: readonly { path: string; message: string }[] = []) => {
    const found = new Map<string, NonNullable<Task["findings"]>>();
    for (const one of all) found.set(one.path, [...(found.get(one.path) ?? []), one]);
    return (files: readonly string[]) => files.flatMap((path) => found.get(path) ?? []);
  };
  const [given, left] = [byFile(task.findings), byFile(setback.findings)];
  const findingsOf = (files: readonly string[]) => {
    const still = left(files);
    return still.length > 0
      ? findingFields(still)
      : { findings: given(files), moreFindings: task.moreFindings };
  };
  const fieldsOf = ({ files }: Piece) => ({
    files,
    subject: subjectFor(fanOut, files),
    ...(task.findings && findingsOf(files)),
  });
  const isSibling = (id: number) => tx.find(id)?.parent === fanOut.id;
  const blockedBy = task.unblockedBy.filter(isSibling);
  const ids = others.map((piece) => {
    const { id } = tx.create({ ...inherited(task), ...fieldsOf(piece), parent: fanOut.id, blockedBy });
    advance(tx, runId, id, { kind: "split", part: piece.part });
    return id;
  });
  const waits = (id: number) => id !== fanOut.id && (tx.find(id)?.status ?? "completed") !== "completed";
  for (const id of task.blocks.filter(waits)) tx.update(id, { addBlockedBy: ids });
  tx.update(task.id, fieldsOf(first));
  const message = `${plural(task.files.length, "file")} into ${plural(ids.length + 1, "task")}, since ${clip(setback.reason, 300)}`;
  tx.emit({ event: "task.split", taskId: task.id, message });
  tx.release(task.id, claim.token, "its batch was split");
  return advance(tx, runId, task.id, { kind: "split", part: first.part });
}
