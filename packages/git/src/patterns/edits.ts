// Turns one file's patch into edits, each with its differences.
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

/** Languages in which indentation means nothing. In any other file it may. */
const FREE_FORM =
  /\.([cm]?[jt]sx?|json[c5]?|css|s?css|less|html?|xml|svg|vue|svelte|java|kts?|go|rs|c|h|cc|[ch]pp|cs|php|rb|swift|dart|lua|sql|proto|tf)$/i;

const MODES: Record<string, string> = {
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

function lineEdits(file: string, hunk: Hunk): Edit[] {
  const [before, after] = [hunk.before.map(lex), hunk.after.map(lex)];
  const freeForm = FREE_FORM.test(file);
  // Inside Python's brackets, indentation only lines things up.
  const continues = (line: Line | undefined) =>
    file.endsWith(".py") && /^[,([{]$/.test(line?.tokens.at(-1)?.text ?? "") && !line?.text.includes("#");
  return splitHunk(before, after).flatMap(({ b, bEnd, a, aEnd }): Edit[] => {
    const [old, now] = [hunk.before.slice(b, bEnd), hunk.after.slice(a, aEnd)];
    if (old.length === now.length && old.every((line, i) => line === now[i])) return [];
    const indentMatters = !freeForm && !(continues(before[b - 1]) && continues(after[a - 1]));
    const differences = lineDifferences(before.slice(b, bEnd), after.slice(a, aEnd), indentMatters);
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
  return edits.concat(hunks.flatMap((hunk) => lineEdits(file, hunk)));
}

/** Whether its `before` and `after` are lines of the file, and not its name or mode. */
export const hasLines = ({ kind }: { kind: EditKind }): boolean => kind !== "renamed" && kind !== "mode";
