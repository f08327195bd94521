// What in a plan is rehearsed, and what cannot be.
import { commandsOf, isOpen, listIds, type Task } from "@muster/board";
import type { Settings } from "../../model/settings.ts";
import { ancestorsOf, isGroup, type Tasks } from "../../model/tasks.ts";
import type { Edit } from "../../store/drafts.ts";

export interface Subject {
  task: Task;
  /** A model has a hand in its commands. */
  byModel: boolean;
}

function changesCommands(edit: Edit): edit is Extract<Edit, { kind: "create" | "update" }> {
  if (edit.kind !== "update") return edit.kind === "create";
  const { run, accept, forEach } = edit.fields;
  return Boolean(run || accept || forEach || edit.removeBlockedBy?.length);
}

/** The tasks that a model's `edits` made or changed. Of a first plan, also the others: a person's only on request. */
export function subjectsOf(
  tasks: readonly Task[],
  edits: readonly Edit[],
  isFirst: boolean,
  { rehearse }: Settings,
) {
  const edited = new Set(
    edits.filter(changesCommands).flatMap(({ author, id }) => (author === "model" ? id : [])),
  );
  return tasks.flatMap((task): Subject | [] => {
    if (!isOpen(task) || task.expanded || (commandsOf(task).length === 0 && !task.forEach)) return [];
    const byModel = edited.has(task.id) || task.modelCommands !== undefined;
    return edited.has(task.id) || (isFirst && (byModel || rehearse)) ? { task, byModel } : [];
  });
}

/** Why today's files are not those that the task will start from, if they are not. */
export function whyNotYet(tasks: Tasks, task: Task): string | undefined {
  const above = ancestorsOf(tasks, task);
  const inherited = above.flatMap((up) => up.blockedBy.filter((id) => tasks.get(id)?.parent !== up.id));
  const blockers = [...new Set([...task.blockedBy, ...inherited])];
  if (blockers.length > 0)
    return `It waits for #${listIds(blockers).replaceAll(", ", ", #")}, which ${blockers.length > 1 ? "have" : "has"} not landed.`;
  // A group's finished parts are on a ref of its own until it lands as a whole.
  const group = above.find(
    (up) => isGroup(up) && up.unblockedBy.some((id) => tasks.get(id)?.parent === up.id),
  );
  return group && `It builds on parts of #${group.id}, which has not landed.`;
}

/** The lead's checks of the whole run and, for a written plan that is rehearsed on request, the user's. */
export const runChecksOf = (leadChecks: readonly string[], isWritten: boolean, settings: Settings) => [
  ...((isWritten && settings.rehearse && settings.accept) || []).map((command) => ({
    command,
    byModel: false,
  })),
  ...leadChecks.map((command) => ({ command, byModel: true })),
];
