import type { Task } from "@muster/board";
import { globMatcher, isExclusion, isPattern, oneLine, overlapTest } from "@muster/host";
import { leavesOf, strandedTasks } from "../model/tasks.ts";

const MOST_OF_A_KIND = 10;
/** Comparing every pair is quadratic, and the scheduler keeps overlapping tasks apart in any case. */
const MOST_TO_COMPARE = 400;

function upstreamOf(task: Task, byId: ReadonlyMap<number, Task>): Set<number> {
  const found = new Set(task.blockedBy);
  for (const id of found) for (const next of byId.get(id)?.blockedBy ?? []) found.add(next);
  return found;
}

const capped = (findings: string[]) =>
  findings.length > MOST_OF_A_KIND
    ? [...findings.slice(0, MOST_OF_A_KIND), `… and ${findings.length - MOST_OF_A_KIND} more of that kind.`]
    : findings;

export const lintStranded = (tasks: readonly Task[]): string[] =>
  capped(
    strandedTasks(tasks).map(
      ({ id, blocker }) =>
        `#${id} waits for #${blocker}, which is cancelled, so it can never start. Remove that dependency, or cancel #${id} too.`,
    ),
  );

/** A mistyped `protect` guards nothing, and nothing else would ever show that. */
export const lintProtect = (protect: readonly string[], files: readonly string[]): string[] =>
  protect
    .filter((glob) => !isExclusion(glob) && !files.some(globMatcher([glob])))
    .map(
      (glob) =>
        `The \`protect\` glob ${oneLine(glob)} matches no committed file, so it only keeps such files from being added. Globs start at the top of the repository, and \`/**\` covers a folder.`,
    );

/** Weak spots of a plan. They are warnings: a glob may name files that the task will create. */
export function lintPlan(
  tasks: readonly Task[],
  files: readonly string[],
  fanOutSizes: ReadonlyMap<number, number>,
): string[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const workers = leavesOf(tasks);

  const unmatched = tasks.flatMap((task) => [
    ...task.files
      .filter((glob) => isPattern(glob) && !isExclusion(glob) && !files.some(globMatcher([glob])))
      .map((glob) => `#${task.id}: the glob ${glob} matches no file.`),
    ...(fanOutSizes.get(task.id) === 0 ? [`#${task.id}: its forEach matches no file yet.`] : []),
  ]);

  const overlapping: string[] = [];
  const overlaps = overlapTest(files);
  const scoped = workers.filter((task) => task.files.length > 0).slice(0, MOST_TO_COMPARE);
  const upstream = new Map(scoped.map((task) => [task.id, upstreamOf(task, byId)]));
  scoped.forEach((a, i) => {
    for (const b of scoped.slice(i + 1)) {
      if (upstream.get(a.id)?.has(b.id) || upstream.get(b.id)?.has(a.id) || !overlaps(a.files, b.files))
        continue;
      overlapping.push(`#${a.id} and #${b.id} overlap in their files, and neither waits for the other.`);
    }
  });

  const unchecked = workers
    .filter((task) => task.accept.length === 0 && !task.forEach?.from)
    .map((task) => `#${task.id}`);
  const listed = unchecked.slice(0, MOST_OF_A_KIND).join(", ");
  const more = unchecked.length > MOST_OF_A_KIND ? ` and ${unchecked.length - MOST_OF_A_KIND} more` : "";
  return [
    ...capped(unmatched),
    ...capped(overlapping),
    ...(unchecked.length > 0
      ? [`No acceptance check (\`accept\`) proves the work of ${listed}${more}.`]
      : []),
  ];
}
