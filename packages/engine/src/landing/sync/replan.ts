// The board's half of a sync. A completed task stays completed, so what must land again gets a copy.

import { dependenciesOf, isOpen, type Task, type Transaction, taskFieldsSchema } from "@muster/board";
import { plural } from "@muster/host";
import { paragraphs } from "../../model/prose.ts";
import { acceptedOf } from "../../model/task-state.ts";
import { isGroup, tasksOf } from "../../model/tasks.ts";
import { warning } from "../../model/warnings.ts";
import { expand } from "../../planning/fan-out/expand.ts";
import { readState } from "../../store/read-state.ts";
import { type Move, readSync, type SyncResult, updateSync } from "../../store/sync-state.ts";
import { advance } from "../../store/task-states.ts";
import { dependentsFinder, foundationsOf } from "../history.ts";

const AGAIN =
  "This was done once, and the run has since moved to a newer base. The earlier edits, if any, are in the working files. Keep what both they and the new base mean to do.";

/** Makes a task's first step the landing of these edits. An agent is called only if they do not land. */
function offerEdits(
  tx: Transaction,
  runId: string,
  task: Task,
  commit: string | undefined,
  from?: Task,
): void {
  const earlier = readState(tx, runId, (from ?? task).id);
  const output = from?.output ?? { status: "completed", summary: task.subject };
  const { changed = [], review } = acceptedOf(earlier) ?? {};
  const accepted = { output, commit, changed, review, checks: [], warnings: [] };
  advance(tx, runId, task.id, {
    kind: "inherited",
    accepted,
    handedOver: earlier.handedOver,
    notes: earlier.notes,
  });
}

function followRewrites(tx: Transaction, runId: string, tasks: Iterable<Task>, move: Move): void {
  const dropped = new Set(move.dropped.map(({ commit }) => commit));
  for (const { id, commit } of tasks) {
    if (commit === undefined) continue;
    const next = move.rewritten[commit];
    if (next === undefined && !dropped.has(commit)) continue;
    tx.update(id, { commit: next ?? undefined });
    const upstream = warning("sync", "The new base has its change already, so it has no commit.");
    advance(tx, runId, id, {
      kind: "moved",
      commit: next ?? undefined,
      warning: next === null ? upstream : undefined,
    });
  }
}

/** Holds an open task back until the copies of its dependencies have landed. It keeps its edits. */
function holdBack(tx: Transaction, runId: string, task: Task, blockers: number[], grew: boolean): void {
  if (blockers.length === 0 && !grew && !isGroup(task)) return;
  const claim = tx.claimOf(task.id);
  if (task.status === "in_progress" && claim?.hold.kind === "process") {
    tx.release(task.id, claim.token, "the run moved to a new base");
  }
  // An agent's repair of a group lacks the children that have just joined it.
  if (grew && isGroup(task)) advance(tx, runId, task.id, { kind: "restarted", keepWork: false });
  // A command or a gathering is cheap to repeat, and its result would miss what lands first.
  else if (task.run || isGroup(task)) advance(tx, runId, task.id, { kind: "outdated" });
  if (blockers.length > 0) tx.update(task.id, { addBlockedBy: blockers });
}

/** Points tasks at their new commits, and adds the tasks that the sync leaves to do. */
export function replan(tx: Transaction, runId: string, move: Move): SyncResult["newTasks"] {
  const tasks = new Map(tasksOf(tx.all(), runId).map((task) => [task.id, task]));
  followRewrites(tx, runId, tasks.values(), move);
  const reasons = new Map(
    move.dropped.flatMap(({ tasks: ids, reason }) => ids.map((id) => [id, reason] as const)),
  );
  const stale = dependentsFinder(tasks)(reasons.keys());
  const { originals, superseded: before } = readSync(tx, runId);
  const superseded = new Set(before);
  const newTasks: SyncResult["newTasks"] = [];
  const copies = new Map<number, Task>();

  const copyOf = (task: Task): Task => {
    if (task.status !== "completed") return tx.get(task.id);
    const known = copies.get(task.id);
    if (known) return known;
    const above = tasks.get(task.parent ?? 0);
    const gathers =
      task.forEach !== undefined || task.unblockedBy.some((id) => tasks.get(id)?.parent === task.id);
    const state = readState(tx, runId, task.id);
    // Where a person did what the command could not, running it again would throw their edits away.
    const run = !gathers && (acceptedOf(state)?.submitted || task.completedOutside) ? undefined : task.run;
    const byAgent = !gathers && (!run || state.handedOver);
    const description =
      byAgent && !task.description.endsWith(AGAIN) ? paragraphs(task.description, AGAIN) : task.description;
    const { modelCommands, findings, moreFindings, codemod } = task;
    const fields = { ...taskFieldsSchema.parse(task), modelCommands, findings, moreFindings, codemod };
    const copy = tx.create({ ...fields, description, run, runId, parent: above && copyOf(above).id });
    if (task.forEach) tx.update(copy.id, { expanded: true });
    const edits = move.edits[task.id];
    if (byAgent && (edits || !reasons.has(task.id))) offerEdits(tx, runId, copy, edits, task);
    copies.set(task.id, copy);
    return copy;
  };

  for (const task of tasks.values()) {
    if (!stale.has(task.id) || task.status !== "completed" || superseded.has(task.id)) continue;
    superseded.add(task.id);
    const { id, subject } = copyOf(task);
    const reason = reasons.get(task.id);
    if (!reason) continue;
    const message = `A sync took its commit off the branch, since ${reason}. Task #${id} does it again.`;
    advance(tx, runId, task.id, { kind: "moved", warning: warning("sync", message) });
    newTasks.push({ id, subject, reason: `#${task.id} again: ${reason}` });
  }
  const successors = new Map(
    move.dropped.map(({ commit, tasks: ids }) => [commit, ids.flatMap((id) => copies.get(id)?.id ?? [])]),
  );
  for (const { commit, subject, reason } of move.dropped.filter(
    ({ tasks: ids }) => !ids.some((id) => tasks.has(id)),
  )) {
    const description = paragraphs(`Make the change of commit ${commit} again.`, AGAIN);
    const task = tx.create({ subject: subject || "Untitled change", description, runId });
    successors.set(commit, [task.id]);
    offerEdits(tx, runId, task, commit);
    newTasks.push({ id: task.id, subject, reason: `commit ${commit.slice(0, 10)} again: ${reason}` });
  }
  for (const { fanOut, batches } of move.newFiles) {
    const task = tasks.get(fanOut);
    if (!task) continue;
    const copy = copyOf(task);
    if (task.forEach?.from) {
      const reason = `#${fanOut} again: the new base may have new findings`;
      if (!newTasks.some(({ id }) => id === copy.id))
        newTasks.push({ id: copy.id, subject: copy.subject, reason });
      continue;
    }
    const parts = batches.map((files) => ({ files }));
    for (const { id, subject, files } of expand(tx, copy, parts)) {
      newTasks.push({ id, subject, reason: `${plural(files.length, "file")} new to the fan-out #${fanOut}` });
    }
  }

  for (const task of tasks.values()) {
    const copy = copies.get(task.id);
    if (!copy && !isOpen(task)) continue;
    const blockers = foundationsOf(tasks, task).flatMap((id) => copies.get(id)?.id ?? []);
    if (copy) {
      // What the original built on stays named, for an agent's brief and for the next sync.
      const finished = foundationsOf(tasks, task).filter(
        (id) => tasks.has(id) && tasks.get(id)?.parent !== task.id,
      );
      tx.update(copy.id, { addBlockedBy: [...blockers, ...finished] });
    } else {
      const grew = dependenciesOf(tx.get(task.id)).length > dependenciesOf(task).length;
      holdBack(tx, runId, task, blockers, grew);
    }
  }
  for (const { commit, after = [] } of move.dropped) {
    const addBlockedBy = after.flatMap((earlier) => successors.get(earlier)?.[0] ?? []);
    if (addBlockedBy.length > 0)
      for (const id of successors.get(commit) ?? []) tx.update(id, { addBlockedBy });
  }
  for (const [id, copy] of copies) originals[copy.id] = originals[id] ?? id;
  updateSync(tx, runId, { originals, superseded: [...superseded] });
  return newTasks;
}
