// Ways in which a task's own worktree and the tree that `verify` sees can differ without anyone noticing.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { ignoredWrites } from "@muster/agent";
import { isRecord } from "@muster/board";
import type { Snapshot } from "@muster/git";
import { clip, messageOf } from "@muster/host";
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

/** Without `setup`, checks run on the packages that the user's checkout has installed, whatever a task declares. */
export async function staleDependencies(
  { spec, site }: Job,
  snapshot: Snapshot | undefined,
): Promise<string[]> {
  if (!snapshot || site.settings.setup) return [];
  const altered: string[] = [];
  for (const { path } of snapshot.changed.filter((change) =>
    declaresDependencies.test(posix.basename(change.path)),
  )) {
    const [before, after] = await Promise.all(
      [spec.base, snapshot.commit].map((commit) => site.repo.readFile(commit, path)),
    );
    if (dependenciesIn(path, before) !== dependenciesIn(path, after)) altered.push(path);
  }
  if (altered.length === 0) return [];
  return [
    `It changed the dependencies in ${clip(altered.join(", "), 300)}, but its checks ran on the packages installed in the ` +
      "checkout, so that change is unverified. Muster installs them only with --setup, such as --setup 'npm ci'.",
  ];
}

/** Looking costs a scan of the worktree, which a command that worked at its first try is spared. */
export async function ignoredProducts(
  { spec, worktree }: Job,
  snapshot: Snapshot | undefined,
): Promise<string[]> {
  if (spec.worker === "gather" || (spec.worker === "command" && snapshot && spec.round === 1)) return [];
  const paths = await worktree.leftOut();
  if (paths.length === 0) return [];
  return [
    `It created files that git ignores, and those do not land unless added with \`git add -f\`: ${clip(paths.join(", "), 300)}.`,
  ];
}

/** A build's ignored output is usual. An ignored file that an agent wrote by hand was probably meant to land. */
export async function ignoredEdits(
  { spec, port, worktree }: Job,
  snapshot: Snapshot | undefined,
): Promise<string[]> {
  if (spec.worker !== "agent") return [];
  const landing = new Set(snapshot?.changed.map(({ path }) => path));
  const paths = ignoredWrites(await port.transcript.load()).filter(
    (path) => !landing.has(path) && existsSync(join(worktree.path, path)),
  );
  if (paths.length === 0) return [];
  return [
    `It wrote files that git ignores, so they do not land and no check sees them: ${clip(paths.join(", "), 300)}.`,
  ];
}

/** Call it after the checks. Files that they only added are litter, but a rewritten one may be why they passed. */
export async function editsByChecks(
  { spec, site, worktree }: Job,
  snapshot: Snapshot | undefined,
): Promise<string[]> {
  if (spec.task.accept.length === 0) return [];
  const before = snapshot?.commit ?? spec.base;
  let after: string;
  try {
    after = (await worktree.snapshot())?.commit ?? spec.base;
  } catch (error) {
    // Litter that git cannot read must not cost work that has passed.
    return [`Muster could not tell whether its checks changed files: ${clip(messageOf(error), 300)}`];
  }
  if (before === after) return [];
  const paths = (await site.repo.changes(before, after)).flatMap(({ path, status }) =>
    status === "added" ? [] : path,
  );
  if (paths.length === 0) return [];
  return [
    `Its checks changed ${clip(paths.join(", "), 300)}. Those changes do not land, so the checks may have passed on other files than the branch has.`,
  ];
}
