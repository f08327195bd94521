import type { Repository } from "../repository/repository.ts";
import { ExtensionRenames } from "./extension-renames.ts";
import { type EditPatterns, Grouping } from "./group.ts";
import { readPatches } from "./patch.ts";

/** The edits from one commit or tree to another, grouped by shape. Each changed line is in exactly one group. */
export async function editPatterns(
  repo: Repository,
  from: string,
  to: string,
  { signal }: { signal?: AbortSignal } = {},
): Promise<EditPatterns> {
  const grouping = new Grouping();
  const renames = new ExtensionRenames(grouping.add);
  await readPatches(repo.runner, { from, to }, renames.add, signal);
  renames.flush();
  return grouping.finish();
}
