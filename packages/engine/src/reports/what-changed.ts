import type { Task } from "@muster/board";
import { ancestorsOf, isGroup } from "../model/tasks.ts";
import type { Summary } from "./summary-schema.ts";

const MOST_AREAS = 8;

/** The completed tasks whose commits are on the branch. Those of a group that is still open are not. */
export function landedTasks(tasks: readonly Task[]): Task[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const waits = (task: Task) =>
    ancestorsOf(byId, task).some((up) => isGroup(up) && up.status !== "completed");
  return tasks.filter((task) => task.status === "completed" && task.commit !== undefined && !waits(task));
}

/** The folders that hold the files, most files first, as deep as a short list allows. "" is the top. */
export function areasOf(files: readonly string[]): [folder: string, files: number][] {
  const at = (depth: number) => {
    const counts = new Map<string, number>();
    for (const file of files) {
      const folder = file.split("/").slice(0, -1).slice(0, depth).join("/");
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  };
  const [top = [], ...deeper] = [1, 2, 3].map(at);
  // One folder that holds everything says nothing.
  const crowded = top.length === 1 ? deeper.find((areas) => areas.length > 1) : undefined;
  return (deeper.findLast((areas) => areas.length <= MOST_AREAS && areas.length > 1) ?? crowded ?? top).slice(
    0,
    MOST_AREAS,
  );
}

export function changesOf(
  { evidence }: Summary,
  landed: readonly Task[],
): { commits: number; files: string[] } {
  const ids = new Set(landed.map(({ id }) => id));
  const commits = evidence.flatMap((item) =>
    item.type === "commit" && ids.has(item.taskId ?? 0) ? item : [],
  );
  return {
    commits: new Set(commits.map(({ commit }) => commit)).size,
    files: [...new Set(commits.flatMap(({ files }) => files))],
  };
}
