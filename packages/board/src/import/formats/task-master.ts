import { invalid } from "@muster/host";
import { isRecord } from "../../parsing/lenient.ts";
import { type ForeignBoard, type ForeignTask, joinSections } from "../foreign.ts";
import { type Entry, tidyId } from "./entry.ts";

const tagsOf = (root: Record<string, unknown>) =>
  Object.entries(root).flatMap(([tag, value]) => (isRecord(value) && Array.isArray(value.tasks) ? tag : []));

export const isTaskMaster = (value: unknown): boolean =>
  isRecord(value) && (Array.isArray(value.tasks) || tagsOf(value).length > 0);

function taskOf(entry: Entry, key: string, notes: string[]): ForeignTask {
  entry.refuseSlips(["dependencies", "subtasks", "status"], "dependencies");
  const { subtasks: _, ...original } = entry.raw;
  const parts = { Details: entry.text("details"), "Test strategy": entry.text("testStrategy") };
  const description = joinSections(entry.text("description"), parts);
  return {
    key,
    fields: { subject: entry.required("title"), description, priority: entry.priority(key, notes) },
    status: entry.text("status") ?? "",
    waitsFor: entry.references("dependencies"),
    original,
  };
}

/** Gives each entry a key of its own, since real files repeat ids. A reference to such an id means them all. */
function keyed(entries: readonly Entry[], prefix: string, twins: Map<string, string[]>, notes: string[]) {
  return entries.map((entry) => {
    const own = tidyId(entry.required("id"));
    const id = own.startsWith(prefix) ? own : prefix + own;
    const keys = twins.get(id) ?? [];
    const key = keys.length === 0 ? id : `${id}~${keys.length + 1}`;
    if (key !== id)
      notes.push(
        `The id ${id} is used again. That task is imported as ${key}, and what waits for ${id} waits for each.`,
      );
    twins.set(id, [...keys, key]);
    return { entry, id, task: taskOf(entry, key, notes) };
  });
}

/** Task Master's `tasks.json`, plain or by tag. */
export function readTaskMaster(root: Entry, file: string, wanted: string | undefined): ForeignBoard {
  const tag = wanted ?? "master";
  const plain = Array.isArray(root.raw.tasks);
  const tags = plain ? ["master"] : tagsOf(root.raw);
  if (!tags.includes(tag))
    throw invalid(`${file} has no tag "${tag}". Choose one with --tag: ${tags.join(", ")}.`);
  const others = tags.filter((name) => name !== tag);
  const notes =
    others.length > 0 ? [`Only the tag "${tag}" was read. --tag imports another: ${others.join(", ")}.`] : [];
  const twins = new Map<string, string[]>();
  const tops = keyed((plain ? root : root.child(tag)).children("tasks"), "", twins, notes);
  const tasks = tops.map(({ task }) => task);
  for (const top of tops) {
    for (const { task } of keyed(top.entry.children("subtasks"), `${top.id}.`, twins, notes)) {
      task.parent = top.task.key;
      task.fields.priority ??= top.task.fields.priority;
      task.waitsFor = task.waitsFor.map((id) => {
        if (id.includes(".")) return id;
        const sibling = `${top.id}.${id}`;
        if (twins.get(sibling)?.some((key) => key !== task.key)) return sibling;
        if (twins.has(id))
          notes.push(
            `${task.key}: no other subtask is numbered ${id}, so it is taken to wait for task ${id}.`,
          );
        return id;
      });
      tasks.push(task);
    }
  }
  for (const task of tasks) {
    // As a JSON number, 5.10 is 5.1. Waiting for both loses no dependency.
    for (const number of [task.original?.dependencies].flat()) {
      const longer = `${number}0`;
      if (typeof number !== "number" || Number.isInteger(number) || !twins.has(longer)) continue;
      if (longer === task.key) continue;
      task.waitsFor.push(longer);
      notes.push(
        `${task.key}: the number ${number} may mean ${longer}, so it waits for that too. Quote the id to choose.`,
      );
    }
    task.waitsFor = task.waitsFor.flatMap((id) => {
      const keys = twins.get(id) ?? [id];
      if (keys.length === 1) return keys;
      // Twins that name their own id would otherwise wait for each other.
      return keys.includes(task.key) ? keys.slice(0, keys.indexOf(task.key)) : keys;
    });
  }
  return { format: "task-master", tag, tasks, notes };
}
