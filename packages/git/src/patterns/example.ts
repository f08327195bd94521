import { clip, clipStart } from "@muster/host";
import type { Edit } from "./edits.ts";
import { withoutEnding } from "./tokens.ts";

export interface Example {
  file: string;
  /** In the new file. Of deleted lines, where they were. */
  line: number;
  /** Lines without their endings, joined by newlines. For a rename the path, and for a mode change the mode. */
  before: string;
  after: string;
  /** It was too long to keep whole. */
  cut?: true;
}

const LEAD = 80;

/** At most `limit` characters of each text, from just before they first differ. */
export function aroundDifference(before: string, after: string, limit: number): [string, string] {
  if (before.length <= limit && after.length <= limit) return [before, after];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const part = (text: string) => clip(clipStart(text, text.length - Math.max(0, same - LEAD)), limit);
  return [part(before), part(after)];
}

export function exampleOf(edit: Edit, limit: number): Example {
  const [old = "", now = ""] = [edit.before, edit.after].map((lines) => lines.map(withoutEnding).join("\n"));
  const place = { file: edit.file, line: edit.afterLine };
  if (old.length <= limit && now.length <= limit) return { ...place, before: old, after: now };
  // A slice would keep the whole text in memory.
  const [before, after] = structuredClone(aroundDifference(old, now, limit));
  return { ...place, before, after, cut: true };
}
