import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { invalid } from "@muster/host";
import type { Transaction } from "../changes/transaction.ts";
import { CycleError } from "../model/cycle-error.ts";
import { describeCycle } from "../model/graph.ts";
import type { Board } from "../operations/board.ts";
import { readText } from "../parsing/document.ts";
import { taskIdOf } from "../storage/layout.ts";
import type { ImportFormat } from "./foreign.ts";
import { readSource } from "./formats/detect.ts";
import { type Placement, placeTasks } from "./place-tasks.ts";

export interface ImportResult {
  format: ImportFormat;
  /** Every task of the source, by its id there. `created` is false for one that an earlier import brought. */
  tasks: { id: number; originalId: string; subject: string; created: boolean }[];
  /** What was dropped or guessed. */
  warnings: string[];
}

const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** Task files get committed, so the source is named without the user's home folder. */
function nameOf(path: string, board: Board): string {
  const within = (folder: string) => {
    const inner = relative(folder, path);
    return inner.startsWith("..") || isAbsolute(inner) ? undefined : inner;
  };
  const inHome = within(homedir());
  return within(dirname(board.dir)) ?? (inHome === undefined ? path : `~/${inHome}`);
}

/** Files that are imported from the board's own folder make way, and what waited for them follows them. */
function replaceFiles(
  tx: Transaction,
  texts: ReadonlyMap<string, string>,
  ids: ReadonlyMap<string, number>,
  waiters: number[],
) {
  const replaced = [...texts.keys()].flatMap((name) => taskIdOf(name) ?? []);
  for (const id of waiters) {
    const old = tx.get(id).blockedBy.filter((other) => replaced.includes(other));
    if (old.length > 0)
      tx.update(id, {
        removeBlockedBy: old,
        addBlockedBy: old.flatMap((other) => ids.get(String(other)) ?? []),
      });
  }
  for (const [name, text] of texts) {
    tx.writeFile(`imported/${name}`, text);
    tx.removeFile(name);
  }
}

/** Brings another tool's tasks onto the board, all of them or none. Doing it again adds only what is new. */
export async function importTasks(
  board: Board,
  path: string,
  options: { tag?: string } = {},
): Promise<ImportResult> {
  const inPlace = real(resolve(path)) === real(board.dir);
  const own = inPlace ? board.read() : undefined;
  const unreadable = new Set(own?.problems.map(({ file }) => basename(file)));
  const isNative = (name: string) => own?.tasks.has(taskIdOf(name) ?? 0) === true;
  if (own && own.tasks.size > 0 && [...unreadable].every(isNative)) {
    return { format: "task-folder", tasks: [], warnings: ["This board already opens as it is."] };
  }
  const foreign = await readSource(resolve(path), options.tag, (name) => !isNative(name));
  const texts = new Map<string, string>();
  if (inPlace)
    for (const name of foreign.files) texts.set(name, await readText(join(path, name), "task file"));

  const natives = [...(own?.tasks.keys() ?? [])];
  const placement: Placement = {
    ids: new Map(natives.map((id) => [String(id), id])),
    created: [],
    notes: foreign.notes,
  };
  try {
    await board.transact((tx) => {
      placeTasks(tx, foreign, nameOf(foreign.path, board), placement);
      replaceFiles(tx, texts, placement.ids, natives);
    });
  } catch (error) {
    if (!(error instanceof CycleError)) throw error;
    const keys = new Map([...placement.ids].map(([key, id]) => [id, key]));
    const named = error.ids.map((id) => keys.get(id) ?? `#${id}`);
    throw invalid(
      `${foreign.path} has a cycle: ${describeCycle(named)}. Remove one of these dependencies there. Nothing was imported.`,
    );
  }
  if (texts.size > 0) foreign.notes.push(`The original files were moved to ${join(board.dir, "imported")}.`);
  const created = new Set(placement.created);
  return {
    format: foreign.format,
    tasks: foreign.tasks.map((task) => ({
      id: placement.ids.get(task.key) ?? 0,
      originalId: task.key,
      subject: task.fields.subject,
      created: created.has(task),
    })),
    warnings: foreign.notes,
  };
}
