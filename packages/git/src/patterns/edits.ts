// Turns one file's patch into edits, each with its differences.
import { type Language, languageOf } from "./language.ts";
import type { FilePatch, Hunk } from "./patch.ts";
import { type Differences, lineDifferences, tokenDifferences } from "./shape.ts";
import { splitHunk } from "./split-hunk.ts";
import { type Line, lex, pathTokens } from "./tokens.ts";

export type EditKind = "lines" | "added" | "deleted" | "renamed" | "mode" | "binary" | "huge";

export interface Edit extends Hunk {
  kind: EditKind;
  file: string;
  differences: Differences;
}

const MODES: Record<string, string> = {
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

function lineEdits(file: string, language: Language, hunk: Hunk): Edit[] {
  const lexed = (lines: string[]) => lines.map((line) => lex(line, language.regexes));
  const [before, after] = [lexed(hunk.before), lexed(hunk.after)];
  // Inside Python's brackets, indentation only lines things up.
  const continues = (line: Line | undefined) =>
    file.endsWith(".py") && /^[,([{]$/.test(line?.tokens.at(-1)?.text ?? "") && !line?.text.includes("#");
  return splitHunk(before, after).flatMap(({ b, bEnd, a, aEnd }): Edit[] => {
    const [old, now] = [hunk.before.slice(b, bEnd), hunk.after.slice(a, aEnd)];
    if (old.length === now.length && old.every((line, i) => line === now[i])) return [];
    const indentMatters = !language.freeForm && !(continues(before[b - 1]) && continues(after[a - 1]));
    const differences = lineDifferences(before.slice(b, bEnd), after.slice(a, aEnd), indentMatters, language);
    const place = { beforeLine: hunk.beforeLine + b, afterLine: hunk.afterLine + a };
    return [{ kind: "lines", file, ...place, before: old, after: now, differences }];
  });
}

export function editsOf({ before, after, blobs, hunks, unread }: FilePatch): Edit[] {
  const file = after?.path ?? before?.path ?? "";
  const ofFile = (
    kind: EditKind,
    differences: Differences,
    old: string[] = [],
    now: string[] = [],
  ): Edit => ({
    ...{ kind, file, differences },
    ...{ beforeLine: 1, afterLine: 1, before: old, after: now },
  });
  /** Only the very same content is the same shape. */
  const exactly = (wording: string): Differences => new Map([[`${wording} ${blobs}`, wording]]);
  if (!before || !after) {
    const what = [unread, MODES[(before ?? after)?.mode ?? ""] ?? "file"].filter(Boolean).join(" ");
    const differences = exactly(`${after ? "new" : "deleted"} ${what}`);
    return [ofFile(unread ?? (after ? "added" : "deleted"), differences, hunks[0]?.before, hunks[0]?.after)];
  }
  const edits: Edit[] = [];
  if (before.path !== after.path) {
    const found = [...tokenDifferences(pathTokens(before.path), pathTokens(after.path))];
    const differences = new Map(found.map(([key, wording]) => [`renamed ${key}`, `renamed: ${wording}`]));
    edits.push(ofFile("renamed", differences, [before.path], [after.path]));
  }
  if (before.mode && after.mode && before.mode !== after.mode) {
    const wording = `mode: ${before.mode} → ${after.mode}`;
    edits.push(ofFile("mode", new Map([[wording, wording]]), [before.mode], [after.mode]));
  }
  if (unread) edits.push(ofFile(unread, exactly(`changed ${unread} file`)));
  const language = languageOf(file);
  return edits.concat(hunks.flatMap((hunk) => lineEdits(file, language, hunk)));
}

/** Whether its `before` and `after` are lines of the file, and not its name or mode. */
export const hasLines = ({ kind }: { kind: EditKind }): boolean => kind !== "renamed" && kind !== "mode";
