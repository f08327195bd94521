import type { Score } from "./harness.ts";

const HEAD = ["refactor", "by", "files done", "cost", "time", "said", "false completion"];
const FAULTS_SHOWN = 5;

const rowOf = (score: Score): string[] => [
  score.refactor,
  score.contender,
  `${score.done}/${score.files} (${Math.floor((100 * score.done) / score.files)}%)`,
  score.costUsd === undefined ? "unknown" : `$${score.costUsd.toFixed(2)}`,
  `${Math.round(score.seconds)} s`,
  score.said,
  score.falseCompletion ? "YES" : "no",
];

/** File names and output come from agents, and must not steer the terminal. */
const plain = (text: string) => text.replace(/\p{Cc}+/gu, " ");

function faultsOf({ refactor, contender, faults }: Score): string[] {
  const all = Object.entries(faults).map(([path, fault]) => plain(`  ${path} ${fault}`));
  const more = all.length > FAULTS_SHOWN ? [`  and ${all.length - FAULTS_SHOWN} more`] : [];
  return all.length === 0 ? [] : ["", `${refactor}, ${contender}:`, ...all.slice(0, FAULTS_SHOWN), ...more];
}

export function renderScores(scores: readonly Score[]): string {
  const rows = [HEAD, ...scores.map(rowOf)];
  const widths = HEAD.map((_, i) => Math.max(...rows.map((row) => row[i]?.length ?? 0)));
  const table = rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [...table, ...scores.flatMap(faultsOf)].join("\n");
}
