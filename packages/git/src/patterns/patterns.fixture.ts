import { Grouping } from "./group.ts";
import type { FilePatch } from "./patch.ts";

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** A whole file as one hunk, which is the hardest case: every line is next to every other. */
export const patchOf = (path: string, before: string, after: string): FilePatch => ({
  before: { path },
  after: { path },
  blobs: "",
  hunks: [{ beforeLine: 1, afterLine: 1, before: linesOf(before), after: linesOf(after) }],
});

/** Groups files that are given as their text before and after. */
export function group(files: [string, string][], extension = "js") {
  const grouping = new Grouping();
  for (const [i, [before, after]] of files.entries())
    grouping.add(patchOf(`${i}.${extension}`, before, after));
  return grouping.finish();
}
