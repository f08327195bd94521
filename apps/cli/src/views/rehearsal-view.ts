import type { PlanPreview, Rehearsed } from "@muster/engine";
import { clip, oneLine, plural } from "@muster/host";

const MOST_SAMPLES = 3;
const DIFF_LINES = 30;
const OUTPUT_LINES = 8;
const labels = { ok: "ok", doubt: "doubt", problem: "problem", "not-rehearsed": "not rehearsed" };

/** The bar keeps what a command wrote from passing for Muster's own lines. */
const quoted = (lines: readonly string[]) => lines.map((line) => `      | ${clip(line, 200)}`);

function diffLines(diff: string): string[] {
  const lines = diff
    .trimEnd()
    .replace(/^(diff --git .*\n)index .*\n--- .*\n\+\+\+ .*\n/gm, "$1")
    .split("\n");
  const more = lines.length - DIFF_LINES;
  return [
    ...quoted(lines.slice(0, DIFF_LINES)),
    ...(more > 0 ? [`      … ${plural(more, "more line")}`] : []),
  ];
}

function linesOf({ notes, samples }: Rehearsed): string[] {
  return [
    ...notes.flatMap(({ level, text, output }) => [
      `    ${labels[level]}: ${oneLine(text)}`,
      ...quoted(output?.split("\n").slice(-OUTPUT_LINES) ?? []),
    ]),
    ...samples.slice(0, MOST_SAMPLES).flatMap(({ diff }) => ["    sample:", ...diffLines(diff)]),
  ];
}

export function rehearsalLines({ rehearsal = [], tasks }: PlanPreview): string[] {
  const subjects = new Map(tasks.map(({ id, subject }) => [id, oneLine(subject)]));
  return rehearsal.flatMap((result) => [
    result.taskId === undefined ? "  The whole run" : `  #${result.taskId} ${subjects.get(result.taskId)}`,
    ...linesOf(result),
  ]);
}
