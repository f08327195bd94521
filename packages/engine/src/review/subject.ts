// What one review is about: a task's change, or all the batches of a codemod as one.

import { createHash } from "node:crypto";
import type { Task } from "@muster/board";
import { describePatterns, type EditPatterns, editPatterns, type Repository } from "@muster/git";
import type { Accepted, TaskState } from "../model/task-state.ts";
import { readableDiff } from "./readable-diff.ts";

/** A longer diff is shown by its patterns, so that no edit is out of sight. */
const DIFF_BYTES = 120_000;

export interface Member {
  task: Task;
  state: TaskState;
  accepted: Accepted;
}

export interface Subject {
  /** The task whose instructions apply. For a codemod that is the fan-out. */
  brief: Task;
  members: Member[];
  from: string;
  to: string;
  /** Differs whenever there is something new to judge, and only then. */
  digest: string;
  diff: string;
  /** Given when `diff` shows patterns in place of every edit. */
  patterns?: EditPatterns;
  /** Whether `diff` accounts for every edit. */
  whole: boolean;
}

export function memberOf(task: Task, state: TaskState): Member | [] {
  return state.phase.name === "reviewing" ? { task, state, accepted: state.phase.accepted } : [];
}

/** `others` are stacked on `own`. One that conflicts is left to a later review. */
export async function subjectOf(
  repo: Repository,
  own: Member,
  tip: string,
  codemod: { fanOut: Task; others: readonly Member[] } | undefined,
  signal: AbortSignal,
): Promise<Subject> {
  let to = own.accepted.commit ?? tip;
  const from = (own.accepted.commit && (await repo.commits.read(to)).parent) || tip;
  const members = [own];
  for (const other of codemod?.others ?? []) {
    signal.throwIfAborted();
    const stacked = other.accepted.commit ? await repo.replay(other.accepted.commit, to) : undefined;
    if (stacked?.conflicts.length) continue;
    to = stacked?.commit ?? to;
    members.push(other);
  }
  const facts = members.map(({ task, state, accepted }) => [
    task.id,
    state.round,
    state.failures.length,
    accepted.commit,
  ]);
  const digest = createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 8);
  const subject = { brief: codemod?.fanOut ?? own.task, members, from, to, digest };
  const diff = codemod ? undefined : await readableDiff(repo, subject, { maxBytes: 20 * DIFF_BYTES });
  if (diff && !diff.cut && Buffer.byteLength(diff.text) <= DIFF_BYTES)
    return { ...subject, diff: diff.text, whole: diff.whole };
  const patterns = await editPatterns(repo, from, to, { signal });
  const { text, whole } = describePatterns(patterns, { maxBytes: DIFF_BYTES });
  const hasBinary = [...patterns.exceptions, ...patterns.patterns].some(({ kind }) => kind === "binary");
  return { ...subject, diff: text, patterns, whole: whole && !hasBinary };
}
