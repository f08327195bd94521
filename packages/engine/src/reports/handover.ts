// What a person who takes a task is told. It reads as plain text and as Markdown.

import { join } from "node:path";
import type { Board, Task } from "@muster/board";
import { clip, clipStart, oneLine, printable, shellQuote, showRawBytes } from "@muster/host";
import { listFindings } from "../checks/findings.ts";
import { bullets, fenced, paragraphs, section } from "../model/prose.ts";
import { runFolder } from "../store/layout.ts";
import { readState } from "../store/read-state.ts";
import type { Taken } from "../store/taken.ts";
import { commandArguments } from "../workspace/job.ts";

const MOST_FILES = 20;

function files(paths: readonly string[]): string {
  const more = paths.length - MOST_FILES;
  const shown = paths.slice(0, MOST_FILES).map((path) => oneLine(showRawBytes(path)));
  return bullets([...shown, ...(more > 0 ? [`and ${more} more`] : [])]);
}

function lastFailure(board: Board, { id, runId }: Task, { before }: Taken): string {
  const failure = runId && readState(board, runId, id).failures.at(-1);
  if (!failure) return before.status === "failed" ? (before.reason ?? "") : "";
  const detail = clipStart(failure.detail.trimEnd(), 4000);
  const logs = failure.checks.flatMap(({ ok, log }) => (ok ? [] : join(runFolder(board, runId), log)));
  return paragraphs(
    failure.reason,
    detail && fenced(detail, "text"),
    ...logs.map((log) => `Full log: ${log}`),
  );
}

/** The task's checks as a shell runs them, with a child's files for `"$@"`. */
function checksOf(board: Board, task: Task, verify: string | undefined): string {
  const fanOut = task.forEach ? task : board.find(task.parent ?? 0);
  const accept = task.forEach ? [] : task.accept;
  const from = (task.forEach || task.findings) && fanOut?.forEach?.from;
  const line = (command: string, what: string) =>
    `${command.trim()}  # ${what}${task.modelCommands?.includes(command) ? ", written by a model" : ""}`;
  const usesFiles = fanOut?.forEach && accept.some((command) => /\$\{?[@*1-9]/.test(command));
  const args = commandArguments(task.files).map(shellQuote).join(" ");
  const lines = [
    ...(usesFiles ? [`set -- ${clip(args, 4000)}`] : []),
    ...accept.map((command) => line(command, "accept")),
    ...(from ? [line(from, "must not report the task's findings")] : []),
    ...(verify ? [line(verify, "verify")] : []),
  ];
  return lines.length > 0 ? fenced(lines.join("\n"), "sh") : "";
}

export function handoverNotes(
  board: Board,
  task: Task,
  taken: Taken,
  { verify, marked, changed }: { verify?: string; marked: readonly string[]; changed: readonly string[] },
): string {
  const told = task.runId ? readState(board, task.runId, task.id).notes.map(({ text }) => text) : [];
  const asks = taken.before.status === "waiting_confirmation" && task.output?.summary;
  const text = paragraphs(
    `# Task ${task.id}: ${oneLine(task.subject)}`,
    task.description,
    section("Files", files(task.files)),
    section(
      changed.length > 0 ? "Findings, before the edits" : "Findings",
      task.findings && listFindings(task.findings),
    ),
    section("Answers and changes of plan", paragraphs(...told)),
    section("It asked", asks),
    section("Last failure", lastFailure(board, task, taken)),
    section("Edited so far", files(changed)),
    section("Conflicts to resolve", files(marked)),
    section("Checks", checksOf(board, task, verify)),
  );
  return `${printable(text)}\n`;
}
