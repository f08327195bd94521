// Checks a task's fields by hand: loading and running zod would double the time of every board command.
import { clip } from "@muster/host";
import { ALL_FILES } from "../model/for-each.ts";
import type { TaskOutput } from "../model/schemas.ts";
import { outputStatuses, statuses } from "../model/status.ts";
import { DEFAULT_PRIORITY, type Task } from "../model/task.ts";
import {
  asBoolean,
  asId,
  asIds,
  asList,
  asNumber,
  asStatus,
  asText,
  asWord,
  isId,
  isRecord,
} from "../parsing/lenient.ts";
import { describePath, type ValuePath } from "../parsing/source-text.ts";
import { didYouMean } from "../parsing/spelling.ts";

export class FieldFault extends Error {
  readonly path: ValuePath;

  constructor(path: ValuePath, cause: string) {
    super(cause);
    this.path = path;
  }
}

type Reader<T> = (value: unknown, key: string) => T;

function wrong(value: unknown, key: string, expected: string): never {
  const path = key.split(".");
  const found = value === undefined ? "is missing" : `is ${clip(JSON.stringify(value), 60)}`;
  throw new FieldFault(path, `"${describePath(path)}" ${found}, but must be ${expected}.`);
}

const optional = <T>(read: Reader<T>, value: unknown, key: string): T | undefined =>
  value === undefined || value === null || value === "" ? undefined : read(value, key);

const text: Reader<string> = (value, key) => {
  const read = asText(value);
  return typeof read === "string" ? read : wrong(value, key, "text");
};

const flag: Reader<boolean> = (value, key) => {
  const read = asBoolean(value);
  return typeof read === "boolean" ? read : wrong(value, key, "true or false");
};

const record: Reader<Record<string, unknown>> = (value, key) =>
  isRecord(value) ? value : wrong(value, key, "an object");

const number =
  (expected: string, fits: (value: number) => boolean): Reader<number> =>
  (value, key) => {
    const read = asNumber(asId(value));
    return typeof read === "number" && Number.isFinite(read) && fits(read)
      ? read
      : wrong(value, key, expected);
  };

const oneOf =
  <T>(words: readonly T[], tidy: (value: unknown) => unknown): Reader<T> =>
  (value, key) => {
    const find = (wanted: unknown) => words.find((word) => word === wanted);
    return find(value) ?? find(tidy(value)) ?? wrong(value, key, `one of ${words.join(", ")}`);
  };

const listOf =
  <T>(read: Reader<T>): Reader<T[]> =>
  (value, key) => {
    const list = asList(value);
    return Array.isArray(list) ? list.map((item) => read(item, key)) : [];
  };

const ids: Reader<number[]> = (value, key) => {
  const list = Array.isArray(value) && value.every(isId) ? value : (asIds(value) ?? []);
  if (!Array.isArray(list) || !list.every(isId)) return wrong(value, key, "a list of task ids");
  return list.length > 1 ? [...new Set(list)] : list;
};

const isText = (value: unknown) => typeof value === "string";
const looseTexts = listOf(text);
const texts: Reader<string[]> = (value, key) =>
  Array.isArray(value) && value.every(isText) ? value : looseTexts(value, key);
const counting = number("a whole number from 1", isId);
const priority = number("a whole number from 0 to 4", (n) => Number.isInteger(n) && n >= 0 && n <= 4);
const seconds = number("a number of seconds", (n) => n >= 0);
const timeout = number("a number of seconds above 0", (n) => n > 0);
const line = number("a line number", (n) => n >= 0);
const status = oneOf(statuses, asStatus);
const outputStatus = oneOf(outputStatuses, asStatus);
const fallback = oneOf<"agent">(["agent"], asWord);
const order = oneOf<"imports">(["imports"], asWord);
const batch = number('a whole number from 1, or "auto"', isId);

const forEach: Reader<Task["forEach"]> = (value, key) => {
  const raw = record(value, key);
  for (const name of Object.keys(raw)) {
    const meant = didYouMean(name, ["files", "matching", "batch", "from", "order", "edges"]) ?? name;
    if (meant !== name) throw new FieldFault([key, name], `unknown key "${name}". Did you mean "${meant}"?`);
  }
  const from = optional(text, raw.from, "forEach.from");
  return {
    ...raw,
    files: (Array.isArray(raw.files) ? texts : text)(raw.files ?? (from && ALL_FILES), "forEach.files"),
    matching: optional(text, raw.matching, "forEach.matching"),
    from,
    order: optional(order, raw.order, "forEach.order"),
    edges: optional(text, raw.edges, "forEach.edges"),
    batch: asWord(raw.batch) === "auto" ? "auto" : optional(batch, raw.batch, "forEach.batch"),
  };
};

const findings = listOf((value, key) => {
  const raw = record(value, key);
  return {
    path: text(raw.path, "findings.path"),
    line: optional(line, raw.line, "findings.line"),
    message: text(raw.message, "findings.message"),
  };
});

const checklist = listOf((value, key) => {
  const raw = record(value, key);
  const done = optional(flag, raw.done, "checklist.done") ?? false;
  return { ...raw, text: text(raw.text, "checklist.text"), done };
});

const evidence = listOf((value, key) => {
  const raw = record(value, key);
  return {
    ...raw,
    file: text(raw.file, `${key}.file`),
    line: line(raw.line, `${key}.line`),
    text: text(raw.text, `${key}.text`),
  };
});

const output: Reader<TaskOutput> = (value, key) => {
  const raw = record(value, key);
  return {
    ...raw,
    status: outputStatus(raw.status, "output.status"),
    summary: text(raw.summary, "output.summary"),
    evidence: optional(evidence, raw.evidence, "output.evidence"),
    warnings: optional(texts, raw.warnings, "output.warnings"),
    followUps: optional(texts, raw.followUps, "output.followUps"),
    lessons: optional(texts, raw.lessons, "output.lessons"),
    noChanges: optional(flag, raw.noChanges, "output.noChanges"),
    codemod: optional(text, raw.codemod, "output.codemod"),
  };
};

/** The fields that Muster knows, with defaults filled in. Throws `FieldFault`. */
export function knownFields(raw: Record<string, unknown>): Task {
  return {
    id: counting(raw.id, "id"),
    subject: text(raw.subject, "subject"),
    description: optional(text, raw.description, "description") ?? "",
    status: optional(status, raw.status, "status") ?? "pending",
    owner: optional(text, raw.owner, "owner") ?? "",
    blockedBy: ids(raw.blockedBy, "blockedBy"),
    unblockedBy: ids(raw.unblockedBy, "unblockedBy"),
    blocks: ids(raw.blocks, "blocks"),
    files: texts(raw.files, "files"),
    run: optional(text, raw.run, "run"),
    accept: texts(raw.accept, "accept"),
    priority: optional(priority, raw.priority, "priority") ?? DEFAULT_PRIORITY,
    estimate: optional(seconds, raw.estimate, "estimate"),
    timeout: optional(timeout, raw.timeout, "timeout"),
    forEach: optional(forEach, raw.forEach, "forEach"),
    parent: optional(counting, raw.parent, "parent"),
    atomic: optional(flag, raw.atomic, "atomic"),
    fallback: optional(fallback, raw.fallback, "fallback"),
    groupBlockers: optional(ids, raw.groupBlockers, "groupBlockers"),
    modelCommands: optional(texts, raw.modelCommands, "modelCommands"),
    checklist: optional(checklist, raw.checklist, "checklist"),
    expanded: optional(flag, raw.expanded, "expanded"),
    findings: optional(findings, raw.findings, "findings"),
    moreFindings: optional(flag, raw.moreFindings, "moreFindings"),
    codemod: optional(text, raw.codemod, "codemod"),
    completedOutside: optional(flag, raw.completedOutside, "completedOutside"),
    failure: optional(text, raw.failure, "failure"),
    output: optional(output, raw.output, "output"),
    runId: optional(text, raw.runId, "runId"),
    commit: optional(text, raw.commit, "commit"),
    createdAt: optional(text, raw.createdAt, "createdAt"),
    updatedAt: optional(text, raw.updatedAt, "updatedAt"),
    completedAt: optional(text, raw.completedAt, "completedAt"),
  };
}
