import type { Task } from "@muster/board";
import { type Author, trailerValues } from "@muster/git";
import type { RunContext } from "../api/session.ts";
import { verifyTree } from "../checks/verifier.ts";
import { readProgress } from "../model/task-state.ts";
import { TASK_TRAILER } from "../store/layout.ts";
import type { CheckResult } from "../workspace/shell.ts";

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
  { board, repo, runId }: Pick<RunContext, "board" | "repo" | "runId">,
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
      .filter((id) => Number.isInteger(id) && readProgress(board, runId, id).landed.includes(commit));
    return { commit, message, author, merged, tasks };
  });
}

export function ancestorsOf(tasks: ReadonlyMap<number, Task>, task: Task): Task[] {
  const above = new Set<Task>();
  for (let up = tasks.get(task.parent ?? 0); up && !above.has(up); up = tasks.get(up.parent ?? 0))
    above.add(up);
  return [...above];
}

/** The tasks whose code this one builds on. A fan-out's pilot is only an example to its siblings. */
export function foundationsOf(tasks: ReadonlyMap<number, Task>, task: Task): number[] {
  const own = (of: Task) =>
    [...of.unblockedBy, ...of.blockedBy].filter(
      (id) => !(tasks.get(of.parent ?? 0)?.forEach && tasks.get(id)?.parent === of.parent),
    );
  const inherited = ancestorsOf(tasks, task).flatMap((parent) =>
    own(parent).filter((id) => tasks.get(id)?.parent !== parent.id),
  );
  return [...new Set([...own(task), ...inherited])];
}

/** Gives, for some tasks, themselves and the completed tasks that build on them at any distance. */
export function dependentsFinder(tasks: ReadonlyMap<number, Task>): (ids: Iterable<number>) => Set<number> {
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

/** Runs `verify` on a commit that was rebuilt on `base`. Undefined if there is no gate. */
export async function verifyRebuilt(
  context: RunContext,
  base: string,
  commit: string,
): Promise<CheckResult | undefined> {
  const { repo, pool, settings, signal } = context;
  const { verify } = settings;
  if (!verify) return undefined;
  const changed = (await repo.changes(base, commit)).map(({ path }) => path);
  const worktree = await pool.acquire({ base: commit, purpose: "verify", prepare: false, signal });
  try {
    const check = await verifyTree(context, verify, { worktree, base, changed, signal });
    signal.throwIfAborted();
    return check;
  } finally {
    worktree.release();
  }
}
