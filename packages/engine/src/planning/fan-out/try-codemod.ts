// A pilot's codemod is worth adopting only if it makes, from the files as they were, exactly what the pilot made.

import { posix } from "node:path";
import type { Task } from "@muster/board";
import type { Change } from "@muster/git";
import { clip, showRawBytes, withExactArguments } from "@muster/host";
import { checksByPerson } from "../../model/tasks.ts";
import { commandArguments } from "../../workspace/job.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const stemOf = (path: string) => posix.basename(path).replace(/(?<=.)\..*/, "");

/**
 * The changes that a codemod must make again. The pilot's others, such as a shared helper or the codemod's own script,
 * were made once for all. A file that is named after one of its own, or took its place, is needed for each.
 */
export function changesToRepeat(
  files: readonly string[],
  changes: readonly Change[],
  codemod: string,
): string[] {
  const [own, stems] = [new Set(files), new Set(files.map(stemOf))];
  const moved = changes.some(({ path, status }) => status === "deleted" && own.has(path));
  const follows = (path: string) =>
    !codemod.includes(path) && (moved || stems.has(stemOf(path).replace(/^test_|_test$/, "")));
  return changes.map(({ path }) => path).filter((path) => own.has(path) || follows(path));
}

/** `leaders` are the pilot and the tasks that corrected it, all landed. Returns why their codemod will not do. */
export async function tryCodemod(
  { repo, pool, shell, settings, confinesChecks }: Workspace,
  leaders: readonly Task[],
  codemod: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const commits = leaders.flatMap(({ commit }) => commit ?? []);
  const [pilot, first, last] = [leaders[0], commits[0], commits.at(-1)];
  if (!pilot || !first || !last) return "the pilot changed nothing";
  if (codemod.includes("\0")) return "it holds a NUL character";
  const changes = (await Promise.all(commits.map((commit) => repo.changes(`${commit}^`, commit)))).flat();
  const repeated = changesToRepeat(pilot.files, changes, codemod);
  if (repeated.length === 0) return "the pilot changed none of its own files";
  const worktree = await pool.acquire({ base: await repo.restore(last, `${first}^`, repeated), signal });
  try {
    const commandFor = (text: string) => ({
      ...withExactArguments(text, commandArguments(pilot.files)),
      cwd: worktree.path,
      variables: { MUSTER_TASK_ID: String(pilot.id), MUSTER_OWNER: pilot.owner, MUSTER_ATTEMPT: "1" },
      confined: confinesChecks || text === codemod || !checksByPerson(pilot).includes(text),
      name: `task-${pilot.id}.codemod`,
      signal,
    });
    const timeoutMs = (pilot.timeout ?? settings.taskTimeout) * 1000;
    const ran = await shell.check("run", { ...commandFor(codemod), timeoutMs });
    if (!ran.record.ok) return `${ran.reason}: ${clip(ran.output.trim().split("\n").at(-1) ?? "", 300)}`;
    const made = await worktree.snapshot();
    if (!made) return "it changed nothing in the pilot's files";
    const differing = (await repo.changes(made.commit, last)).map(({ path }) => path);
    if (differing.length > 0)
      return `its result differs from the pilot's in ${clip(showRawBytes(differing.slice(0, 10).join(", ")), 300)}`;
    await worktree.freshen(signal);
    for (const text of pilot.accept) {
      const check = await shell.check("accept", commandFor(text));
      if (!check.record.ok) return `on its result, ${check.reason}`;
    }
    return undefined;
  } finally {
    worktree.release();
  }
}
