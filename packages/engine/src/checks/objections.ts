import type { TaskOutput } from "@muster/board";
import { globMatcher, literalGlob, showRawBytes } from "@muster/host";
import type { Job } from "../workspace/job.ts";
import { faultsOfEvidence } from "./evidence.ts";
import { isTestFile, mayHoldTests, weakenedTests } from "./weakened-tests.ts";

export type Snapshot = Awaited<ReturnType<Job["save"]>>;

const listed = (paths: readonly string[]) =>
  showRawBytes(paths.slice(0, 10).join(", ")) + (paths.length > 10 ? ` and ${paths.length - 10} more` : "");

/** Compares a claim of success with the change itself. An objection keeps it from landing. */
export async function review(
  { spec, site, conflicts }: Job,
  output: TaskOutput,
  snapshot: Snapshot,
): Promise<{ objections: string[]; warnings: string[] }> {
  const { repo, settings } = site;
  const commit = snapshot?.commit ?? spec.base;
  const changed = snapshot?.changed ?? [];
  const paths = changed.map(({ path }) => path);
  const objections = await faultsOfEvidence(output, (path) => repo.readFile(commit, path));
  const warnings: string[] = [];

  if (!snapshot && spec.worker === "agent") {
    if (!output.noChanges) {
      objections.push(
        "No file has changed. Do the task or, if it truly needs no change, say why and set noChanges.",
      );
    } else if (spec.task.accept.length === 0)
      warnings.push("It changed nothing, and no check confirms that none was needed.");
  }

  const guarded = paths.filter(globMatcher(settings.protect ?? []));
  if (guarded.length > 0)
    objections.push(`These paths are protected and must stay as they were: ${listed(guarded)}.`);

  const inScope = globMatcher(spec.args.length > 0 ? spec.args.map(literalGlob) : spec.task.files);
  // An atomic parent carries its children's changes, which were each reviewed against their own files.
  const strays =
    spec.task.files.length > 0 && !spec.task.atomic ? paths.filter((path) => !inScope(path)) : [];
  if (strays.length > 0 && settings.outsideFiles === "refuse") {
    objections.push(`These changes are outside the task's files and must be undone: ${listed(strays)}.`);
  } else if (strays.length > 0) warnings.push(`It changed files outside its \`files\`: ${listed(strays)}.`);

  if (snapshot && (spec.mayHoldMarkers || conflicts.length > 0)) {
    const marker = /^<{7} [\s\S]*^>{7} /m;
    const kept = changed.filter(({ status }) => status !== "deleted").map(({ path }) => path);
    const marked = await repo.filesMatching(commit, kept, marker);
    const modified = marked.filter((path) => changed.some((c) => c.path === path && c.status === "modified"));
    const before = await repo.filesMatching(spec.base, modified, marker);
    const left = marked.filter((path) => !before.includes(path));
    if (left.length > 0) objections.push(`Conflict markers are left in ${listed(left)}. Resolve them.`);
  }

  for (const { path, status } of changed.filter((change) => mayHoldTests(change.path))) {
    if (status === "deleted" && isTestFile(path)) warnings.push(`It deleted the test file ${path}.`);
    else
      warnings.push(
        ...weakenedTests(path, await repo.readFile(spec.base, path), await repo.readFile(commit, path)),
      );
  }
  return { objections, warnings: warnings.map(showRawBytes) };
}
