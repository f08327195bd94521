// Blame names whoever touched a line last, often a codemod. This looks for who made the unusual difference.
import type { Repository } from "../repository/repository.ts";
import { editsOf } from "./edits.ts";
import { ExtensionRenames } from "./extension-renames.ts";
import { digest, type Pattern } from "./group.ts";
import { type FilePatch, readPatches } from "./patch.ts";
import { withoutEnding } from "./tokens.ts";

interface Search {
  edit: Pattern;
  evidence: number;
  commits: string[];
}

/** How strongly a commit's patch of the edit's file speaks for that commit. */
function evidenceIn(patch: FilePatch): (edit: Pattern) => number {
  const edits = editsOf(patch);
  const made = new Set(edits.flatMap(({ differences }) => [...differences.keys()].map(digest)));
  const removed = new Set(edits.flatMap(({ before }) => before.map(withoutEnding)));
  const added = new Set(edits.flatMap(({ after }) => after.map(withoutEnding)));
  const shares = (text: string, lines: Set<string>) =>
    text.split("\n").some((line) => line && lines.has(line));
  return ({ differences, example }) =>
    (differences.some((difference) => made.has(difference)) ? 2 : 0) +
    (shares(example.before, removed) || shares(example.after, added) ? 1 : 0);
}

/** For each lone edit, those of `commits` (oldest first) that most likely made it. */
export async function originsOf(
  repo: Repository,
  commits: readonly string[],
  edits: readonly Pattern[],
  { signal }: { signal?: AbortSignal } = {},
): Promise<Map<Pattern, string[]>> {
  const searches = edits.map((edit): Search => ({ edit, evidence: 0, commits: [] }));
  const byFile = new Map<string, Search[]>();
  for (const search of searches) {
    const { file } = search.edit.example;
    byFile.get(file)?.push(search) ?? byFile.set(file, [search]);
  }
  const weigh = (patch: FilePatch) => {
    const inFile = byFile.get((patch.after ?? patch.before)?.path ?? "");
    if (!inFile || !patch.commit) return;
    const evidenceFor = evidenceIn(patch);
    for (const search of inFile) {
      const evidence = evidenceFor(search.edit);
      if (evidence > search.evidence) Object.assign(search, { evidence, commits: [] });
      if (evidence === search.evidence && search.commits[0] !== patch.commit)
        search.commits.unshift(patch.commit);
    }
    // Older commits know the file by its older name.
    const older = patch.before?.path;
    if (older !== undefined) byFile.set(older, [...new Set([...(byFile.get(older) ?? []), ...inFile])]);
  };
  const renames = new ExtensionRenames(weigh);
  let commit: string | undefined;
  const take = (patch: FilePatch) => {
    if (patch.commit !== commit) renames.flush();
    commit = patch.commit;
    renames.add(patch);
  };
  if (edits.length > 0 && commits.length > 0)
    await readPatches(repo.runner, { commits: commits.toReversed() }, take, signal);
  renames.flush();
  return new Map(searches.map(({ edit, commits }) => [edit, commits]));
}
