// Failures that differ only in their files, ids and numbers have one cause.

import type { CheckRecord } from "../model/check-record.ts";

export interface FailedTask {
  id: number;
  files: readonly string[];
  reason: string;
  detail: string;
  /** The command that failed, if one did. */
  check?: Pick<CheckRecord, "kind" | "command" | "exitCode">;
}

/** So many messages of one command are told apart. More than that, and they are probably its input. */
const MOST_MESSAGES = 5;
const FAULT = /error\b|exception\b|\b(fail(s|ed|ure)?|fatal|panic(ked)?|cannot|not ok|denied|not found)\b/i;

function general(text: string, files: readonly string[]): string {
  // Names with spaces, and a module's name without its extension, do not look like paths.
  const own = files.slice(0, 50);
  const stems = new Set(own.map((path) => path.replace(/^.*\/|\.[^./]*$/g, "")));
  const names = own.flatMap((path) => [path, path.replace(/^.*\//, "")]).filter((name) => /\W/.test(name));
  return names
    .reduce((rest, name) => rest.replaceAll(name, "./_"), text.slice(0, 2000))
    .replace(/\S+/g, (word) => (/\/|\w\.\w/.test(word) ? "_" : word))
    .replace(/(?<!\w)(['"‘“]).*?['"’”](?!\w)/g, "_")
    .replace(/[\p{L}\p{N}_-]+/gu, (word) =>
      /\d/.test(word) || (stems.has(word) && word.length > 2) ? "_" : word,
    )
    .replace(/\Bs\b/g, "")
    .replace(/_(\W*_)*/g, "_")
    .replace(/\s+/g, " ")
    .trim();
}

/** A check often prints the source that it objects to, so only a line that names a fault counts. */
function messageOf({ detail, check }: FailedTask): string {
  const lines = detail.split("\n").filter((line) => line.trim());
  return lines.find((line) => FAULT.test(line)) ?? (check?.kind === "run" ? lines.at(-1) : undefined) ?? "";
}

function split(tasks: readonly FailedTask[], keyOf: (task: FailedTask) => string): FailedTask[][] {
  const groups = new Map<string, FailedTask[]>();
  for (const task of tasks) {
    const key = keyOf(task);
    if (!groups.get(key)?.push(task)) groups.set(key, [task]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function byMessage(tasks: readonly FailedTask[]): FailedTask[][] {
  const groups = split(tasks, (task) => general(messageOf(task), task.files));
  if (groups.length <= MOST_MESSAGES) return groups;
  const common = groups.slice(0, MOST_MESSAGES - 1).filter((group) => group.length > 1);
  return [...common, groups.slice(common.length).flat()];
}

/** The largest group comes first. A group's `reason` is that of its first task. */
export function groupFailures(tasks: readonly FailedTask[]): { reason: string; taskIds: number[] }[] {
  const causeOf = ({ check, reason, files }: FailedTask) =>
    check ? `${check.kind} ${check.exitCode} ${general(check.command, files)}` : general(reason, files);
  return split(tasks, causeOf)
    .flatMap(byMessage)
    .map((group) => group.sort((a, b) => a.id - b.id))
    .sort((a, b) => b.length - a.length || (a[0]?.id ?? 0) - (b[0]?.id ?? 0))
    .map((group) => ({ reason: group[0]?.reason ?? "", taskIds: group.map(({ id }) => id) }));
}
