// Ways in which a task's own worktree and the tree that `verify` sees can differ without anyone noticing.
import { posix } from "node:path";
import { isRecord } from "@muster/board";
import type { Snapshot } from "@muster/git";
import { clip } from "@muster/host";
import type { Job } from "./spec.ts";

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
