import type { BranchReview, ReviewedPattern, Warning } from "@muster/engine";
import { exampleLines, placeOf, visible } from "@muster/git";
import { clip, oneLine, plural } from "@muster/host";

const WHOLE = { lines: Number.POSITIVE_INFINITY, width: Number.POSITIVE_INFINITY };
const SHORT = { lines: 40, width: 300 };
/** A new or deleted file is better read in an editor. */
const GLIMPSE = { lines: 8, width: 300 };

/** Up to this count, a pattern may be one mistake made several times, so its files are named. */
const RARE = 5;
const MOST_TASKS = 4;

function findingLine({ code, message, file, line }: Warning): string {
  const place = file === undefined ? "" : `${visible(file)}${line === undefined ? "" : `:${line}`}  `;
  return `  ${code}  ${place}${oneLine(message)}`;
}

function madeBy({ tasks = [], commits = [] }: ReviewedPattern): string[] {
  const names =
    tasks.length > 0
      ? tasks.map(({ id, subject }) => `#${id} ${clip(oneLine(subject), 60)}`)
      : commits.map((commit) => `commit ${commit.slice(0, 10)}`);
  const more = names.length > MOST_TASKS ? ` or ${names.length - MOST_TASKS} more` : "";
  return names.length > 0 ? [`by ${names.slice(0, MOST_TASKS).join(" or ")}${more}`] : [];
}

function headingOf(pattern: ReviewedPattern): [title: string, ...details: string[]] {
  const { count, files, summary } = pattern;
  if (count === 1) return [`${placeOf(pattern)}  ${visible(summary)}`, ...madeBy(pattern)];
  const others = files.filter((file) => count <= RARE && file !== pattern.example.file).map(visible);
  return [
    `${count} edits in ${plural(files.length, "file")}  ${visible(summary)}`,
    `such as ${placeOf(pattern)}${others.length > 0 ? `; also in ${others.join(", ")}` : ""}`,
  ];
}

const section = (title: string, entries: string[], between = "\n\n") =>
  entries.length > 0 ? [`${title} (${entries.length})${between}${entries.join(between)}`] : [];

export function reviewView(review: BranchReview, full: boolean): string {
  const { runId, status, branch, base, tip, edits, files, lines, findings, patterns } = review;
  let shortened = false;
  const entries = (least: number, most: number) =>
    patterns
      .filter(({ count }) => count >= least && count <= most)
      .map((pattern) => {
        const example = exampleLines(pattern, full ? WHOLE : pattern.kind === "lines" ? SHORT : GLIMPSE);
        shortened ||= !example.whole;
        return `  ${[...headingOf(pattern), ...example.lines].join("\n    ")}`;
      });
  const lone = entries(1, 1);
  const size = `${plural(edits, "edit")} in ${plural(files, "file")} (+${lines.added} -${lines.removed} lines)`;
  const shapes = `${plural(patterns.length - lone.length, "pattern")} and ${plural(lone.length, "lone edit")}`;
  const body = [
    ...section("Findings", findings.map(findingLine), "\n"),
    ...section("Lone edits, which fit no pattern", lone),
    ...section("Rare patterns", entries(2, RARE)),
    ...section("Common patterns", entries(RARE + 1, Number.POSITIVE_INFINITY)),
  ];
  const advice = [
    ...(shortened && !full ? ["Some examples are shortened. `--full` shows them whole."] : []),
    `The whole diff: git diff ${base.slice(0, 10)} ${tip.slice(0, 10)}`,
    'To have a task\'s work corrected: muster redo <id> "<what is wrong>"',
  ];
  return [
    `Run ${runId} (${status}), on ${visible(branch)}\n${edits > 0 ? `${size}: ${shapes}.` : "The branch changes nothing."}`,
    ...body,
    ...(edits > 0 ? [advice.join("\n")] : []),
  ].join("\n\n");
}
