import { basename, join } from "node:path";
import { taskFieldsSchema } from "../../model/schemas.ts";
import { readDocument } from "../../parsing/document.ts";
import type { ForeignBoard, ForeignTask } from "../foreign.ts";
import { Entry, tidyId } from "./entry.ts";

const EDGES = ["blockedBy", "blocked_by", "unblockedBy", "dependencies", "dependsOn", "depends_on"];
const musterFields = taskFieldsSchema.omit({ subject: true, description: true, priority: true });

export const isTaskFileName = (name: string): boolean => /^(task[-_ ]?)?\d+\.json$/i.test(name);

const numberIn = (name: string) => Number(name.replace(/\D/g, ""));

function readTask(entry: Entry, name: string, notes: string[]): ForeignTask {
  entry.refuseSlips([...EDGES, "blocks", "status"], "blockedBy");
  const key = tidyId(entry.text("id") ?? name.replace(/\.json$/i, ""));
  if (entry.text("id") === undefined) notes.push(`${name} has no id, so it is taken to be ${key}.`);
  const known = musterFields.safeParse(entry.raw);
  if (!known.success)
    notes.push(
      `${key}: its "${String(known.error.issues[0]?.path[0])}" is not in Muster's form, so its files and commands were left out.`,
    );
  else if (known.data.run || known.data.accept?.length)
    notes.push(`${key}: it brings shell commands, which a run will execute.`);
  const fields = {
    ...known.data,
    subject: entry.required("subject", "title"),
    description: entry.text("description"),
    priority: entry.priority(key, notes),
  };
  return {
    key,
    fields,
    status: entry.text("status") ?? "",
    owner: entry.text("owner", "assignee"),
    waitsFor: EDGES.flatMap((field) => entry.references(field)),
    parent: entry.references("parent")[0],
    original: entry.raw,
  };
}

/** A folder with one JSON file for each task. `names` are the files to read. */
export async function readTaskFolder(folder: string, names: readonly string[]): Promise<ForeignBoard> {
  const notes: string[] = [];
  const read = new Map<string, { task: ForeignTask; entry: Entry; file: string }>();
  for (const name of names.toSorted((a, b) => numberIn(a) - numberIn(b))) {
    const file = join(folder, name);
    const entry = new Entry(file, await readDocument(file, "task file"));
    const task = readTask(entry, name, notes);
    const twin = read.get(task.key);
    if (twin)
      throw entry.fault(
        "id",
        `${basename(twin.file)} has the id ${task.key} too. Change or remove one of them.`,
      );
    read.set(task.key, { task, entry, file });
  }
  for (const { task, entry } of read.values()) {
    for (const other of entry.references("blocks")) {
      const waiter = read.get(other)?.task;
      if (waiter) waiter.waitsFor.push(task.key);
      else
        notes.push(`${task.key}: it blocks ${other}, which is not among the files. That edge was dropped.`);
    }
  }
  return { format: "task-folder", tasks: [...read.values()].map(({ task }) => task), notes };
}
