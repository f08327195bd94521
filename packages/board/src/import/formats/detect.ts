import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { invalid, listFolder } from "@muster/host";
import { readText } from "../../parsing/document.ts";
import { parseJson } from "../../parsing/json-document.ts";
import type { ForeignBoard } from "../foreign.ts";
import { backlogFiles, isBacklogTask, readBacklog } from "./backlog.ts";
import { readBeads } from "./beads.ts";
import { readChecklist } from "./checklist.ts";
import { hasChecklist, parseChecklist } from "./checklist-items.ts";
import { Entry } from "./entry.ts";
import { isKiro, readKiro } from "./kiro.ts";
import { isSpecKit, readSpecKit } from "./spec-kit.ts";
import { isTaskFileName, readTaskFolder } from "./task-folder.ts";
import { isTaskMaster, readTaskMaster } from "./task-master.ts";

const USUAL_PATHS = [
  "tasks.json",
  "tasks/tasks.json",
  ".taskmaster/tasks/tasks.json",
  "issues.jsonl",
  ".beads/issues.jsonl",
];

const unknown = (path: string) =>
  invalid(
    `${path} holds no tasks that Muster can import. Give a folder of task files, Task Master's tasks.json, ` +
      "Beads' issues.jsonl, a Backlog.md folder, Spec Kit's or Kiro's tasks.md, or a Markdown checklist.",
  );

async function readMarkdown(text: string, file: string): Promise<ForeignBoard> {
  if (isBacklogTask(text)) return readBacklog([file]);
  const list = parseChecklist(text, file);
  if (isSpecKit(list)) return readSpecKit(list, file);
  if (isKiro(list, file)) return readKiro(list, file);
  if (/(^|\/)specs\/.+\/tasks\.md$/.test(file))
    list.notes.push(
      "Its items have no task ids, so it is read as a plain checklist, in which order implies no dependency.",
    );
  return readChecklist(list);
}

async function readFile(file: string, tag: string | undefined): Promise<ForeignBoard> {
  const text = await readText(file, "file to import");
  if (/\.(md|markdown)$/i.test(file)) return readMarkdown(text, file);
  const firstLine = text.trimStart().split(/[\r\n]/, 1)[0] ?? "";
  const oneRecordALine = /^\{.*"(_type|title)".*\}\s*$/.test(firstLine) && !/"tasks"\s*:/.test(firstLine);
  if (isTaskFileName(basename(file))) return readTaskFolder(dirname(file), [basename(file)]);
  if (/\.(jsonl|ndjson)$/i.test(file) || oneRecordALine) return readBeads(text, file);
  if (!/\.jsonc?$/i.test(file) && hasChecklist(text)) return readMarkdown(text, file);
  if (!/^\s*([{[]|\/[/*])/.test(text) && !/\.jsonc?$/i.test(file)) throw unknown(file);
  const document = parseJson(text, file);
  if (!isTaskMaster(document.value)) throw unknown(file);
  return readTaskMaster(new Entry(file, document), file, tag);
}

/** Reads whatever is at `path`. Of a folder's task files, only those that `wanted` accepts are read. */
export async function readSource(
  path: string,
  tag: string | undefined,
  wanted: (name: string) => boolean,
): Promise<ForeignBoard & { path: string; files: string[] }> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  const names = isFolder ? listFolder(path).filter((name) => /^[^.].*\.json$/i.test(name)) : [];
  const files = names.filter((name) => isTaskFileName(name) && wanted(name));
  const sources = isFolder ? USUAL_PATHS.map((name) => join(path, name)).filter(existsSync) : [path];
  if (files.length === 0 && sources.length > 1)
    throw invalid(`${path} holds several boards. Name one: ${sources.join(", ")}.`);
  const backlog = files.length + sources.length === 0 ? backlogFiles(path) : [];
  const source = files.length + backlog.length > 0 ? path : (sources[0] ?? join(path, "tasks.md"));
  if (isFolder && !existsSync(source)) throw unknown(path);
  const read = () => {
    if (files.length > 0) return readTaskFolder(path, files);
    return backlog.length > 0 ? readBacklog(backlog) : readFile(source, tag);
  };
  const board = await read();
  const strays = files.length > 0 ? names.filter((name) => !isTaskFileName(name)) : [];
  if (strays.length > 0)
    board.notes.push(`Left out, since they are not named as task files: ${strays.join(", ")}.`);
  if (tag !== undefined && board.format !== "task-master")
    throw invalid("--tag is for Task Master files only. Leave it out.");
  if (board.tasks.length === 0) throw unknown(source);
  return { ...board, path: source, files };
}
