import { clip, plural, showRawBytes } from "@muster/host";
import { bullets, paragraphs, section } from "../model/prose.ts";
import type { Remark } from "../model/task-state.ts";
import { messagesOf } from "../model/warnings.ts";
import type { Subject } from "./subject.ts";

const MOST_FINDINGS = 60;

function some(lines: readonly string[]): string {
  const more = lines.length - MOST_FINDINGS;
  return bullets([...lines.slice(0, MOST_FINDINGS), ...(more > 0 ? [`and ${more} more`] : [])]);
}

/** No line of `text` can end the block, so none can pass for a part of the brief. */
function fenced(text: string, language: string): string {
  const fence = "`".repeat(
    (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
  );
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function claims({ members: [own] }: Subject): string | undefined {
  if (!own || (own.task.run && !own.state.handedOver)) return undefined;
  const { summary, noChanges } = own.accepted.output;
  const said = (kind: Remark["kind"]) =>
    own.state.remarks.flatMap((remark) => (remark.kind === kind ? clip(remark.text, 1000) : []));
  const report = {
    summary: clip(summary, 4000),
    noChanges,
    warnings: said("worker"),
    followUps: said("follow-up"),
  };
  return fenced(JSON.stringify(report, null, 1), "json");
}

function change({ diff, patterns, members }: Subject): string {
  if (!patterns)
    return section(
      "The diff",
      diff ? fenced(diff, "diff") : "There is none: the worker says that nothing had to change.",
    );
  const batches = members.length > 1 ? ` in ${members.length} batches, which land or wait together` : "";
  return section(
    "The diff, by its patterns",
    paragraphs(
      `It makes ${plural(patterns.edits, "edit")} to ${plural(patterns.files, "file")}${batches}. Edits of one shape are shown once, and differ only in names and literals that they carry over unchanged. ` +
        "Read every edit that stands alone. Then ask of each pattern whether it is right wherever it could match, and look at the places where it might not be. Name in `problems` every file that must change.",
      fenced(diff, "diff"),
    ),
  );
}

/** The reviewer's first message. `answers` are the user's words, and changes of plan. */
export function reviewBrief(subject: Subject, answers: readonly string[]): string {
  const { brief: task, members } = subject;
  const [own] = members;
  const findings = members.flatMap(({ accepted }) => messagesOf(accepted.warnings));
  const last = own?.state.rejections
    ? own.state.failures.findLast(({ byReviewer }) => byReviewer)
    : undefined;
  return showRawBytes(
    paragraphs(
      `# Review the change for task #${task.id}: ${task.subject}`,
      task.description,
      section("Its files", some([task.forEach?.files ?? task.files].flat())),
      section(
        own?.state.handedOver ? "An agent took over from this command" : "The command that made it",
        task.run,
      ),
      section(
        "The checks that it passed",
        bullets(task.accept) || "It has none of its own, so nothing shows yet that the task is done.",
      ),
      section("The user's answers, and changes of plan", bullets(answers)),
      section("What the guards found", some(findings) || "Nothing."),
      section("What an earlier review asked for", last?.detail),
      section("What the worker claims", claims(subject)),
      change(subject),
    ),
  );
}
