import fs from "node:fs";
import { relative } from "node:path";
import { MusterError } from "@muster/host";
import type { TranscriptEntry } from "../conversation/transcript.ts";
import { gitPaths } from "./git-lines.ts";

const NOTE = "is ignored by git, so it will not land. If it should, change .gitignore or use another path.]";

/** What to add to the result of a write to `path`: nothing, unless git ignores that file. */
export async function ignoredNote(root: string, path: string, signal: AbortSignal): Promise<string> {
  const name = relative(fs.realpathSync(root), path);
  const ignored = await gitPaths(root, ["check-ignore", `./${name}`], signal).catch((error: unknown) => {
    // The write has succeeded, also where git has no answer, as in a submodule.
    if (error instanceof MusterError) return [];
    throw error;
  });
  return ignored.length > 0 ? `\n[${name} ${NOTE}` : "";
}

/** The ignored files that a conversation wrote with its file tools. */
export function ignoredWrites(entries: readonly TranscriptEntry[]): string[] {
  const names = entries.flatMap((entry) =>
    entry.kind === "result" && entry.text.endsWith(NOTE)
      ? entry.text.slice(entry.text.lastIndexOf("\n[") + 2, -NOTE.length - 1)
      : [],
  );
  return [...new Set(names)];
}
