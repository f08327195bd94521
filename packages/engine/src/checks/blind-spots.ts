// Ways in which a task's own worktree and the tree that `verify` sees can differ without anyone noticing.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isRecord } from "@muster/board";
import type { Snapshot } from "@muster/git";
import { clip, messageOf } from "@muster/host";
import { type Warning, warning } from "../model/warnings.ts";
import type { Job } from "../workspace/job.ts";

const declaresDependencies =
  /^(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|Pipfile|Gemfile|composer\.json)$/;

/** Of a package.json only the dependencies count, since it changes for many other reasons. */
function dependenciesIn(path: string, text = ""): string {
  if (!path.endsWith("package.json")) return text;
  try {
    const manifest: unknown = JSON.parse(text || "{}");
    const fields = Object.entries(isRecord(manifest) ? manifest : {});
    return JSON.stringify(fields.filter(([key]) => /dependencies$|^overrides$|^resolutions$/i.test(key)));
  } catch {
    return text;
  }
}

/** A warning that names paths, unless there are none. */
const about = (code: Warning["code"], paths: readonly string[], text: (list: string) => string): Warning[] =>
  paths.length > 0 ? [warning(code, text(clip(paths.join(", "), 300)))] : [];

/** Without `setup`, checks run on the packages that the user's checkout has installed, whatever a task declares. */
export async function staleDependencies(
  { spec, workspace }: Job,
  snapshot: Snapshot | undefined,
): Promise<Warning[]> {
  if (!snapshot || workspace.settings.setup) return [];
  const altered: string[] = [];
  for (const { path } of snapshot.changed) {
    if (!declaresDependencies.test(posix.basename(path))) continue;
    const declared = async (commit: string) =>
      dependenciesIn(path, await workspace.repo.readFile(commit, path));
    if ((await declared(spec.base)) !== (await declared(snapshot.commit))) altered.push(path);
  }
  const text = (list: string) =>
    `It changed the dependencies in ${list}, but its checks ran on the packages installed in the ` +
    "checkout, so that change is unverified. Muster installs them only with --setup, such as --setup 'npm ci'.";
  return about("dependencies", altered, text);
}

/** Looking costs a scan of the worktree, which a command that worked at its first try is spared. */
export async function ignoredProducts(
  { spec, can, worktree }: Job,
  snapshot: Snapshot | undefined,
): Promise<Warning[]> {
  if (spec.output || (!can.beTold && snapshot && spec.round === 1)) return [];
  const text = (list: string) =>
    `It created files that git ignores, and those do not land unless added with \`git add -f\`: ${list}.`;
  return about("ignored-files", await worktree.leftOut(), text);
}

/** A build's ignored output is usual. An ignored file that an agent wrote by hand was probably meant to land. */
export function ignoredEdits(
  { worktree }: Job,
  written: readonly string[],
  changed: readonly string[],
): Warning[] {
  const paths = written.filter((path) => !changed.includes(path) && existsSync(join(worktree.path, path)));
  const text = (list: string) =>
    `It wrote files that git ignores, so they do not land and no check sees them: ${list}.`;
  return about("ignored-files", paths, text);
}

/** Call it after the checks. Files that they only added are litter, but a rewritten one may be why they passed. */
export async function editsByChecks(
  { spec, workspace, worktree }: Job,
  before = spec.base,
): Promise<Warning[]> {
  try {
    const after = (await worktree.snapshot({ last: true }))?.commit ?? spec.base;
    const changes = before === after ? [] : await workspace.repo.changes(before, after);
    const paths = changes.flatMap(({ path, status }) => (status === "added" ? [] : path));
    const text = (list: string) =>
      `Its checks changed ${list}. Those changes do not land, so the checks may have passed on other files than the branch has.`;
    return about("checks-changed-files", paths, text);
  } catch (error) {
    // Litter that git cannot read must not cost work that has passed.
    const text = `Muster could not tell whether its checks changed files: ${clip(messageOf(error), 300)}`;
    return [warning("checks-changed-files", text)];
  }
}
