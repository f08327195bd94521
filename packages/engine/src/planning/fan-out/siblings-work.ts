// What a fan-out's child is shown of the work that its siblings have landed.

import { isOrdered, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { listFindings } from "../../checks/findings.ts";
import { paragraphs, section } from "../../model/prose.ts";
import type { TaskIndex } from "../../store/task-index.ts";

const DIFF_BYTES = 16_000;
const MOST_DIFFS = 8;

async function diffsOf(repo: Repository, tasks: readonly Task[], paths?: string[]): Promise<string> {
  const shown = tasks.slice(-MOST_DIFFS).flatMap(({ commit }) => commit ?? []);
  const options = { maxBytes: Math.floor(DIFF_BYTES / shown.length), context: 1, paths };
  const diffs = await Promise.all(shown.map((commit) => repo.diff(`${commit}^`, commit, options)));
  return paragraphs(diffs.join("").trimEnd(), tasks.length > MOST_DIFFS && "There are more: see `git log`.");
}

export async function siblingsWork(
  repo: Repository,
  index: TaskIndex,
  task: Task,
): Promise<string | undefined> {
  const parent = index.parentOf(task);
  if (!parent?.forEach) return undefined;
  const hasLanded = (other: Task) => other.parent === parent.id && other.commit !== undefined;
  const imported = isOrdered(parent.forEach) ? index.pick(task.unblockedBy).filter(hasLanded) : [];
  const own = new Set(task.files);
  const siblings = task.findings ? index.childrenOf(parent.id) : [];
  const earlier = siblings.filter((other) => hasLanded(other) && other.files.some((path) => own.has(path)));
  const mended = earlier.flatMap(({ findings = [] }) => findings.filter(({ path }) => own.has(path)));
  return paragraphs(
    section("What changed in the files that yours import", await diffsOf(repo, imported)),
    section(
      "What earlier waves did in your files",
      earlier.length > 0 &&
        paragraphs(
          `This may have revealed or caused your findings. Improve on it if need be, but do not bring back what it mended:\n${listFindings(mended, 20)}`,
          await diffsOf(repo, earlier, task.files),
        ),
    ),
  );
}
