import type { Task, Transaction } from "@muster/board";
import type { Repository } from "@muster/git";
import {
  clip,
  globMatcher,
  invalid,
  literalGlob,
  MusterError,
  messageOf,
  plural,
  showRawBytes,
} from "@muster/host";

type ForEach = NonNullable<Task["forEach"]>;

export function matchingPattern(forEach: ForEach): RegExp | undefined {
  try {
    return forEach.matching === undefined ? undefined : new RegExp(forEach.matching, "m");
  } catch (error) {
    throw invalid(
      `forEach.matching must be a JavaScript regular expression: ${messageOf(error)}. Correct it.`,
    );
  }
}

/** The files of `commit` that a fan-out covers, in batches. */
export async function batchesOf(
  repo: Repository,
  commit: string,
  forEach: ForEach,
  exclude: readonly string[],
  signal?: AbortSignal,
): Promise<string[][]> {
  const wanted = globMatcher([forEach.files].flat());
  const excluded = globMatcher(exclude.map(literalGlob));
  const pattern = matchingPattern(forEach);
  const named = (await repo.listFiles(commit)).filter((path) => wanted(path) && !excluded(path));
  return inBatches(pattern ? await repo.filesMatching(commit, named, pattern, signal) : named, forEach);
}

export const inBatches = (files: readonly string[], { batch = 1 }: ForEach): string[][] =>
  Array.from({ length: Math.ceil(files.length / batch) }, (_, i) => files.slice(i * batch, (i + 1) * batch));

/** No batches, and a word to `warn`, where the fan-out's own pattern is at fault. */
export const batchesOrWarn = (
  warn: (message: string) => unknown,
  ...search: Parameters<typeof batchesOf>
): Promise<string[][] | undefined> =>
  batchesOf(...search).catch(async (error: unknown) => {
    if (!(error instanceof MusterError) || error.kind !== "invalid") throw error;
    await warn(error.message);
    return undefined;
  });

/** Creates a fan-out's children. Among agents the first is a pilot, and the others wait to learn from it. */
export function expand(tx: Transaction, parent: Task, batches: readonly string[][]): Task[] {
  const { description, run, accept, priority, estimate, timeout, fallback, runId, modelCommands } = parent;
  const shared = { description, run, accept, priority, estimate, timeout, fallback, runId, modelCommands };
  tx.requireRoom(batches.length);
  const children: Task[] = [];
  for (const files of batches) {
    const more = files.length > 1 ? ` and ${files.length - 1} more` : "";
    const pilot = run ? undefined : children[0];
    children.push(
      tx.create({
        ...shared,
        subject: `${clip(parent.subject, 200)}: ${clip(showRawBytes(files[0] ?? ""), 200)}${more}`,
        files,
        parent: parent.id,
        blockedBy: pilot ? [pilot.id] : [],
      }),
    );
  }
  tx.update(parent.id, { expanded: true });
  const message = `${plural(batches.flat().length, "file")} in ${plural(batches.length, "task")}`;
  tx.emit({ event: "task.expanded", runId, taskId: parent.id, subject: parent.subject, message });
  return children;
}
