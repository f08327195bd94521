import { isOrdered, type Task } from "@muster/board";
import { type Author, type Repository, trailerValues } from "@muster/git";
import { ancestorsOf, type Tasks } from "../model/tasks.ts";
import { TASK_TRAILER } from "../store/layout.ts";
import type { RunStore } from "../store/run-store.ts";

export interface Landed {
  commit: string;
  message: string;
  /** Absent if it has no name, which git would refuse to write. */
  author?: Author;
  /** The tasks whose work it carries. None for a person's commit. */
  tasks: number[];
  /** What it merged, if it is a merge. */
  merged: string | undefined;
}

/** The first-parent line that leads to `tip` and is not in `outside`, oldest first. */
export async function historyOf(
  run: RunStore,
  repo: Repository,
  tip: string,
  outside: readonly string[],
): Promise<Landed[]> {
  const format = [
    "--first-parent",
    "--reverse",
    "--no-commit-header",
    "--format=%x00%H %P%n%an%n%ae%n%aI%n%B",
  ];
  const rows = await repo.runner.fields(["rev-list", ...format, tip, ...outside.map((id) => `^${id}`), "--"]);
  return rows.map((row) => {
    const [ids = "", name = "", email = "", date = "", ...lines] = row.split("\n");
    const [commit = "", , merged] = ids.split(" ");
    const message = `${lines.join("\n").trimEnd()}\n`;
    const author = name ? { name, email, date } : undefined;
    // Another run's commit has such trailers too.
    const tasks = trailerValues(message, TASK_TRAILER)
      .map(Number)
      .filter((id) => Number.isInteger(id) && run.state(id).landed.includes(commit));
    return { commit, message, author, merged, tasks };
  });
}

/** The tasks whose code this one builds on. Unless imports order them, a fan-out's first child is only an example to the others. */
export function foundationsOf(tasks: Tasks, task: Task): number[] {
  const own = (of: Task) => {
    const forEach = tasks.get(of.parent ?? 0)?.forEach;
    const isExample = (id: number) => forEach && !isOrdered(forEach) && tasks.get(id)?.parent === of.parent;
    return [...of.unblockedBy, ...of.blockedBy].filter((id) => !isExample(id));
  };
  const inherited = ancestorsOf(tasks, task).flatMap((parent) =>
    own(parent).filter((id) => tasks.get(id)?.parent !== parent.id),
  );
  return [...new Set([...own(task), ...inherited])];
}

/** Gives, for some tasks, themselves and the completed tasks that build on them at any distance. */
export function dependentsFinder(tasks: Tasks): (ids: Iterable<number>) => Set<number> {
  const above = new Map<number, number[]>();
  for (const task of tasks.values()) {
    if (task.status !== "completed") continue;
    for (const id of foundationsOf(tasks, task)) above.set(id, [...(above.get(id) ?? []), task.id]);
  }
  return (ids) => {
    const found = new Set(ids);
    for (const id of found) for (const dependent of above.get(id) ?? []) found.add(dependent);
    return found;
  };
}
