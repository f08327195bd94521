import { addFolderHints } from "./folder-hints.ts";
import { type Cursor, type Diagnostic, isCodeFrame, type TextFormat } from "./formats/format.ts";
import { jsonFormats, textFormats } from "./formats/table.ts";
import { jsonDocuments } from "./json-documents.ts";
import { type Line, splitByTask } from "./lines.ts";
import type { TrackedPaths } from "./tracked-paths.ts";

/** A text format sees no more of a line, which bounds what any of its patterns can cost. */
const LONGEST_LINE = 4096;

export interface Scan {
  /** In the order of the output, each with the line that its block or document starts on. */
  found: { diagnostic: Diagnostic; from: Line }[];
  /** The lines that no text format took, without code frames. */
  unread: Line[];
}

/** Runs every format over a command's output. */
export function scanOutput(output: string, paths: TrackedPaths): Scan {
  const scan: Scan = { found: [], unread: [] };
  for (const lines of splitByTask(output)) {
    addFolderHints(lines);
    scanText(lines, paths, scan);
    for (const { line, document } of jsonDocuments(lines))
      for (const diagnostic of jsonFormats.flatMap((read) => read(document)))
        scan.found.push({ diagnostic, from: line });
  }
  scan.found.sort((a, b) => a.from.index - b.from.index);
  scan.unread.sort((a, b) => a.index - b.index);
  return scan;
}

function scanText(lines: readonly Line[], paths: TrackedPaths, scan: Scan): void {
  let at = 0;
  const cursor: Cursor = {
    line: (offset) => lines[at + offset]?.text.slice(0, LONGEST_LINE) ?? "",
    isTracked: (path) => paths.find(path, lines[at]?.hint) !== undefined,
  };
  for (let from = lines[at]; from; from = lines[at]) {
    let block: ReturnType<TextFormat>;
    if (from.text) for (const read of textFormats) block ??= read(cursor);
    for (const diagnostic of block?.diagnostics ?? []) scan.found.push({ diagnostic, from });
    if (from.text && !block && !isCodeFrame(cursor)) scan.unread.push(from);
    at += block?.length ?? 1;
  }
}
