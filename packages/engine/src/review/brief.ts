import { clip, plural, showRawBytes } from "@muster/host";
import { bullets, fenced, paragraphs, section } from "../model/prose.ts";
import type { Settings } from "../model/settings.ts";
import { messagesOf } from "../model/warnings.ts";
import type { Subject } from "./subject.ts";

const MOST_FINDINGS = 60;

function some(lines: readonly string[]): string {
  const more = lines.length - MOST_FINDINGS;
  return bullets([...lines.slice(0, MOST_FINDINGS), ...(more > 0 ? [`and ${more} more`] : [])]);
}

function claims({ members: [own] }: Subject): string | undefined {
  if (!own || (own.task.run && !own.state.handedOver)) return undefined;
  const { summary, noChanges, warnings = [], followUps } = own.accepted.output;
  const earlier = own.state.remarks.filter(({ kind, text }) => kind === "worker" && !warnings.includes(text));
  const short = (texts: readonly string[] = []) => texts.slice(0, 20).map((text) => clip(text, 1000));
  const report = {
    summary: clip(summary, 4000),
    noChanges,
    warnings: short(warnings),
    followUps: short(followUps),
    warningsOfEarlierReportsThatMayNoLongerHold:
      earlier.length > 0 ? short(earlier.map(({ text }) => text)) : undefined,
  };
  return fenced(JSON.stringify(report, null, 1), "json");
}

function change({ diff, patterns, members }: Subject): string {
  if (!patterns)
    return section(
      "The diff",
      diff ? fenced(diff.trimEnd(), "diff") : "There is none: the worker says that nothing had to change.",
    );
  const batches = members.length > 1 ? ` in ${members.length} batches, which land or wait together` : "";
  return section(
    "The diff, by its patterns",
    paragraphs(
      `It makes ${plural(patterns.edits, "edit")} to ${plural(patterns.files, "file")}${batches}. Edits of one shape are shown once, and differ only in names and literals that they carry over unchanged. ` +
        "Read every edit that stands alone. The code around a pattern's other edits is not shown, and no test may load it: work out where the pattern would be wrong, and search for such places. " +
        "Name in `problems` every file that must change, since those are then mended one by one.",
      fenced(diff.trimEnd(), "diff"),
      `The files:\n${some(members.flatMap(({ accepted }) => accepted.changed))}`,
    ),
  );
}

/** The reviewer's first message. `answers` are the user's words, and `asked` is what earlier reviews found. */
export function reviewBrief(
  subject: Subject,
  { answers, asked }: { answers: readonly string[]; asked: string | undefined },
  settings: Settings,
): string {
  const { brief: task, members } = subject;
  const [own] = members;
  const findings = members.flatMap(({ accepted }) => messagesOf(accepted.warnings));
  const stakes =
    (own?.state.rejections ?? 0) >= settings.reviewRounds ? " If you reject it, it waits for the user." : "";
  const again = `Check that each point is settled, if its file is in this change. Then judge the whole diff. That review may have been wrong.${stakes}`;
  const later = settings.verify
    ? "The gate has not run on it yet, and will if you approve."
    : "No other test will run on it.";
  return showRawBytes(
    paragraphs(
      `# Review the change for task #${task.id}: ${task.subject}`,
      task.description,
      section("Its files", some([task.forEach?.files ?? task.files].flat()) || "The task names none."),
      section(
        own?.state.handedOver ? "An agent took over from this command" : "The command that made it",
        task.run,
      ),
      section(
        "The checks that it passed",
        paragraphs(
          bullets(task.accept) || "The task has none, so only you can tell whether it is done.",
          later,
        ),
      ),
      section(
        "The user's answers, and changes of plan",
        bullets(answers) || "None. An approval that is not listed here was not given.",
      ),
      section("What the guards found", some(findings) || "Nothing."),
      section("What an earlier review asked for", asked && paragraphs(clip(asked, 20_000), again)),
      section("What the worker claims", claims(subject)),
      change(subject),
    ),
  );
}
