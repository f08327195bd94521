import { MusterError, plural } from "@muster/host";
import { parseJson } from "../../parsing/json-document.ts";
import { asWord } from "../../parsing/lenient.ts";
import { faultAt, refuseMergeMarkers } from "../../parsing/source-text.ts";
import { type ForeignBoard, type ForeignTask, joinSections } from "../foreign.ts";
import { Entry } from "./entry.ts";

function entryOn(text: string, line: number, file: string): Entry {
  try {
    const { value, locate } = parseJson(text, file);
    return new Entry(file, { value, locate: (path) => ({ line, column: locate(path)?.column ?? 1 }) });
  } catch (error) {
    if (!(error instanceof MusterError)) throw error;
    // The parser saw this line alone, and took it for the first.
    const [, column, cause] = /, line \d+, column (\d+): (.*)/s.exec(error.message) ?? [];
    throw cause ? faultAt(file, { line, column: Number(column) }, cause) : error;
  }
}

function issueOf(entry: Entry, notes: string[]): ForeignTask {
  entry.refuseSlips(["dependencies", "status"], "dependencies");
  const key = entry.required("id");
  const description = joinSections(entry.text("description"), {
    Design: entry.text("design"),
    "Acceptance criteria": entry.text("acceptance_criteria"),
    Notes: entry.text("notes"),
  });
  return {
    key,
    fields: { subject: entry.required("title"), description, priority: entry.priority(key, notes) },
    status: entry.text("status") ?? "",
    owner: entry.text("assignee"),
    waitsFor: [],
    original: entry.raw,
  };
}

function link(task: ForeignTask, target: string, type: string, notes: string[]): void {
  const kind = asWord(type);
  if (kind === "parent_child" && (task.parent ?? target) === target) task.parent = target;
  else if (kind === "blocks") task.waitsFor.push(target);
  else if (kind === "waits_for" || kind === "conditional_blocks") {
    task.waitsFor.push(target);
    notes.push(`${task.key}: its "${type}" link to ${target} is taken as a plain dependency.`);
  } else notes.push(`${task.key}: its "${type}" link to ${target} does not block, so it is not an edge.`);
}

/** Beads' `issues.jsonl`: one record a line. */
export function readBeads(text: string, file: string): ForeignBoard {
  refuseMergeMarkers(text, file);
  if (/^\s*\[/.test(text))
    throw faultAt(
      file,
      { line: 1, column: 1 },
      "this is a JSON list. Give one record a line, as `bd export` writes.",
    );
  const notes: string[] = [];
  const issues = new Map<string, { task: ForeignTask; entry: Entry }>();
  let others = 0;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (/^\s*(\/\/.*|#.*|\/\*.*\*\/\s*)?$/.test(line)) return;
    const entry = entryOn(line.replace(/,\s*$/, ""), index + 1, file);
    if (asWord(entry.text("_type") ?? "issue") !== "issue") {
      others++;
      return;
    }
    const task = issueOf(entry, notes);
    if (issues.has(task.key))
      notes.push(`${task.key} appears again on line ${index + 1}, and that later record is used.`);
    issues.set(task.key, { task, entry });
  });
  if (others > 0) notes.push(`Left out: ${plural(others, "line")} whose _type is not "issue".`);
  for (const { task, entry } of issues.values()) {
    for (const edge of entry.children("dependencies")) {
      const from = edge.text("issue_id")?.trim() ?? task.key;
      const target = edge.required("depends_on_id");
      const waiter = issues.get(from)?.task;
      if (waiter) link(waiter, target, edge.text("type") ?? "blocks", notes);
      else notes.push(`${from} is not in the file, so its link to ${target} was dropped.`);
    }
  }
  return { format: "beads", tasks: [...issues.values()].map(({ task }) => task), notes };
}
