import type { Task } from "@muster/board";
import { clip, clipStart } from "@muster/host";
import type { Settings } from "../model/settings.ts";
import type { Progress } from "../model/task-state.ts";
import type { RunRecord } from "../store/runs.ts";
import type { Checklist } from "../workspace/job.ts";

const MOST_DEPENDENCIES = 30;

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

export const section = (title: string, body: string | undefined | false): string =>
  body ? `## ${title}\n${body}` : "";

export const paragraphs = (...parts: (string | undefined | false)[]): string =>
  parts.filter(Boolean).join("\n\n");

export const checklistText = (checklist: Checklist): string =>
  section("Your checklist", bullets(checklist.map((step) => `[${step.done ? "x" : " "}] ${step.text}`)));

/** What every agent of a run is told. It holds nothing of any one task, so that all share one cached prefix. */
export function runBrief(
  record: RunRecord,
  settings: Settings,
  guidance: string | undefined,
  red: readonly string[] = [],
): string {
  return paragraphs(
    `# The goal of this run\n${record.goal}`,
    section("Constraints", bullets(record.constraints)),
    section(
      "The gate",
      settings.verify && `Every change must pass this on the merged tree:\n${settings.verify}`,
    ),
    section(
      "Tests that failed before this run",
      red.length > 0 &&
        paragraphs(
          "The gate lets these fail, so leave them unless your task is about them. It refuses any new failure, and any test that is deleted, renamed or skipped.",
          clip(bullets(red), 8000),
        ),
    ),
    section(
      "Installing",
      settings.setup &&
        `To change a dependency, edit its manifest. This then runs by itself, before your next command:\n${settings.setup}`,
    ),
    section(
      "Commands that take turns with other workers (start them by these names)",
      bullets(settings.serial ?? []),
    ),
    section("Paths that must not change", bullets(settings.protect ?? [])),
    section("The repository's own guidance", guidance),
  );
}

/** A finished task as others may see it: a bounded summary with pointers, never its instructions or transcript. */
export function outcomeText(task: Task): string {
  const { summary = "Completed outside this run.", lessons = [], evidence = [] } = task.output ?? {};
  const pointers = evidence.slice(0, 5).map(({ file, line }) => `${file}:${line}`);
  return [
    `#${task.id} ${task.subject}${task.commit ? ` (commit ${task.commit.slice(0, 10)})` : ""}: ${clip(summary, 1500)}`,
    ...(pointers.length > 0 ? [`  See ${clip(pointers.join(", "), 500)}`] : []),
    ...lessons.slice(0, 10).map((lesson) => `  Lesson: ${clip(lesson, 500)}`),
  ].join("\n");
}

export interface TaskFacts {
  task: Task;
  progress: Progress;
  dependencies: readonly Task[];
  args: readonly string[];
  repairsGroup: boolean;
  inGroup: boolean;
  /** Of the folders that hold its files. */
  guidance: string;
  pilot?: { id: number; diff: string };
}

function history({ task, progress, repairsGroup }: TaskFacts): string {
  const last = progress.failures.at(-1);
  if (!last) return "";
  const lead = repairsGroup
    ? "The children of this task are done, but their work fails as a whole. Repair it."
    : task.run
      ? `This command was meant to do the task:\n${task.run}\nYou take over from it.`
      : "An earlier attempt failed. Find the cause before you repeat what it did.";
  return paragraphs(
    lead,
    progress.work && "The edits so far are in the working files: see `git diff HEAD` and `git status`.",
    bullets(progress.failures.slice(-3).map(({ attempt, reason }) => `Attempt ${attempt}: ${reason}`)),
    clipStart(last.detail, 6000),
  );
}

export function taskBrief(facts: TaskFacts): string {
  const { task, dependencies, args, pilot } = facts;
  const more = dependencies.length - MOST_DEPENDENCIES;
  return paragraphs(
    `# Your task: #${task.id} ${task.subject}`,
    task.description,
    section(
      args.length > 0 ? "Your files (other workers have the rest)" : "Files you are expected to change",
      bullets(task.files),
    ),
    section(
      `Checks that must exit 0${args.length > 0 ? ', with your files as "$@"' : ""}`,
      bullets(task.accept),
    ),
    section("The repository's guidance for the folders of your files", facts.guidance),
    facts.inGroup &&
      "This task is one part of a change that is verified as a whole, so the project's tests may fail until all parts are done.",
    section(
      "Finished work that yours builds on",
      bullets([
        ...dependencies.slice(0, MOST_DEPENDENCIES).map(outcomeText),
        ...(more > 0 ? [`and ${more} more: see \`git log\``] : []),
      ]),
    ),
    pilot &&
      section(`How the pilot, #${pilot.id}, made the same change`, `Follow it where it fits.\n${pilot.diff}`),
    section("What happened before", history(facts)),
    checklistText(task.checklist ?? []),
    Boolean(task.checklist?.length) &&
      "That checklist is from an earlier attempt. Check it against the files, and keep it true with todo_write.",
  );
}
