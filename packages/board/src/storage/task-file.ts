import { invalid } from "@muster/host";
import type { Task } from "../model/task.ts";
import { parseJson } from "../parsing/json-document.ts";
import { isRecord } from "../parsing/lenient.ts";
import { limits, megabytes } from "../parsing/limits.ts";
import { faultAt } from "../parsing/source-text.ts";
import { foldKey, namesDependencies, oneSlipApart } from "../parsing/spelling.ts";
import { checkVersion } from "./layout.ts";
import { FieldFault, knownFields } from "./task-fields.ts";

export const IMPORT_HINT = "If it comes from another tool, bring it in with `muster import`.";

/** Ignoring a misspelling of one of these would change what runs, or when. */
const weightyKeys = "blockedBy status description files run accept forEach parent atomic fallback".split(" ");
const slipProneKeys = ["blockedBy", "accept", "forEach", "description"];

const knownKeys = new Set(Object.keys(knownFields({ id: 1, subject: "" })));

function keyMeantBy(key: string, value: unknown): string | undefined {
  if (namesDependencies(key)) return /^(null|""|\[\])$/.test(JSON.stringify(value)) ? undefined : "blockedBy";
  const folded = foldKey(key);
  if (folded === "lockedby") return undefined;
  return (
    weightyKeys.find((name) => foldKey(name) === folded) ??
    slipProneKeys.find((name) => oneSlipApart(foldKey(name), folded))
  );
}

function toTask(raw: Record<string, unknown>): Task {
  let task = knownFields(raw);
  for (const key in raw) {
    if (knownKeys.has(key)) continue;
    const meant = keyMeantBy(key, raw[key]);
    if (meant) throw new FieldFault([key], `unknown key "${key}". Did you mean "${meant}"? Rename it.`);
    task = { ...task, [key]: raw[key] };
  }
  return task;
}

export function parseTask(text: string, file: string, id: number): Task {
  const { value, locate } = parseJson(text, file);
  if (!isRecord(value)) throw faultAt(file, locate([]), `a task must be a JSON object. ${IMPORT_HINT}`);
  if (value.version !== undefined) checkVersion(value.version, file);
  try {
    const task = toTask(value);
    if (task.id === id) return task;
    throw new FieldFault(["id"], `the id is ${task.id}, but the file's name says ${id}. Make them agree.`);
  } catch (error) {
    if (!(error instanceof FieldFault)) throw error;
    const [key] = error.path;
    const foreign = key === "id" || key === "subject" || namesDependencies(String(key));
    throw faultAt(file, locate(error.path), foreign ? `${error.message} ${IMPORT_HINT}` : error.message);
  }
}

/** Checks fields given by a caller as a file's would be, so that whatever is written can be read. */
export function checkedTask(fields: Record<string, unknown>): Task {
  try {
    return toTask(fields);
  } catch (error) {
    throw error instanceof FieldFault ? invalid(`The task is not valid: ${error.message}`) : error;
  }
}

export function formatTask(task: Task): string {
  const text = `${JSON.stringify(task, null, 2)}\n`;
  if (Buffer.byteLength(text) <= limits.taskFileBytes) return text;
  throw invalid(
    `Task #${task.id} would be over the limit of ${megabytes(limits.taskFileBytes)}. ` +
      "Keep long text in a file of the repository and name that file in the task.",
  );
}
