// A change is committed once the journal holds it. Readers lay an unfinished one over the files, and the
// next writer finishes it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import {
  appendLines,
  errorCode,
  ifPresent,
  logLength,
  openInFolder,
  readIfPresent,
  readLines,
  stageFile,
  syncFolder,
  type syncInBackground,
  writeDurably,
} from "@muster/host";
import { dropCopy, keepCopy } from "./kept-copies.ts";
import { EVENTS, JOURNAL } from "./layout.ts";

export interface FileChange {
  path: string;
  /** Null removes the file. */
  text: string | null;
  mode?: number;
  /** False for a file that means nothing after a reboot. */
  sync?: boolean;
  /** For a task file: whether it has a kept copy from now on. */
  kept?: boolean;
}

export interface JournalEntry extends FileChange {
  /** A digest of what the change replaces. */
  before: string | null;
}

export interface Journal {
  files: JournalEntry[];
  events: string[];
  eventsOffset: number;
}

const SYNC_BATCH = 32;

const digest = (data: string | Buffer) => createHash("sha1").update(data).digest("hex");

function fileDigest(path: string): string | null {
  return fs.existsSync(path) ? (ifPresent(() => digest(fs.readFileSync(path))) ?? null) : null;
}

/** False once the file has been replaced, by this change or by a person, whose edit must not be lost. */
export const isUnapplied = (dir: string, entry: JournalEntry): boolean =>
  fileDigest(join(dir, entry.path)) === entry.before;

function encode(journal: Journal): string {
  const body = JSON.stringify(journal);
  return `${digest(body)}\n${body}`;
}

/** The committed but unfinished change, if any. One that was torn was never committed. */
export function readJournal(dir: string): Journal | undefined {
  const [sum, body] = readIfPresent(join(dir, JOURNAL))?.split("\n") ?? [];
  return body && digest(body) === sum ? JSON.parse(body) : undefined;
}

/** Makes a file or a folder durable. */
export type Sync = typeof syncInBackground;

/** Waits for all, so that none is still at work when a failure is dealt with. */
async function together(syncs: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(syncs)) if (result.status === "rejected") throw result.reason;
}

/** The journal is one lasting file, written in place, which spares a sync of its folder. */
async function writeJournal(dir: string, journal: Journal, flush: Sync): Promise<void> {
  const path = join(dir, JOURNAL);
  const isNew = !fs.existsSync(path);
  const fd = openInFolder(path, "w", 0o600);
  try {
    fs.writeFileSync(fd, encode(journal));
    await flush(path, "fdatasync");
    if (isNew) syncFolder(dirname(path));
  } catch (error) {
    fs.ftruncateSync(fd);
    throw error;
  } finally {
    fs.closeSync(fd);
  }
}

/** Writes the new files under temporary names, which it records in `staged`. */
async function stage(
  dir: string,
  files: FileChange[],
  staged: Map<string, string>,
  flush: Sync,
): Promise<void> {
  const unsynced: string[] = [];
  for (const { path, text, mode, sync } of files) {
    if (text === null) continue;
    const temporary = stageFile(join(dir, path), text, { mode, sync: false });
    staged.set(path, temporary);
    if (sync !== false) unsynced.push(temporary);
  }
  while (unsynced.length > 0) await together(unsynced.splice(-SYNC_BATCH).map((path) => flush(path)));
}

function discard(staged: Map<string, string>): void {
  for (const temporary of staged.values()) fs.rmSync(temporary, { force: true });
}

/** Fails now if the log has no room. The padding is a torn line: readers skip it and an append drops it. */
function checkRoomForEvents(dir: string, { events, eventsOffset }: Journal): void {
  const bytes = events.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
  if (bytes === 0) return;
  const fd = openInFolder(join(dir, EVENTS), "a");
  try {
    fs.writeFileSync(fd, Buffer.alloc(bytes, " "));
    if (eventsOffset === 0) syncFolder(dir);
  } finally {
    fs.ftruncateSync(fd, eventsOffset);
    fs.closeSync(fd);
  }
}

function apply(dir: string, files: FileChange[], staged: Map<string, string>): void {
  for (const { path, kept } of files) {
    const temporary = staged.get(path);
    // In this order, a copy is never newer than its file.
    if (kept === false) dropCopy(dir, path);
    if (temporary) fs.renameSync(temporary, join(dir, path));
    else fs.rmSync(join(dir, path), { force: true });
    if (kept) keepCopy(dir, path);
  }
}

async function finish(dir: string, journal: Journal, unwrittenEvents: string[], flush: Sync): Promise<void> {
  const folders = new Set(journal.files.flatMap(({ path, sync }) => (sync === false ? [] : dirname(path))));
  const log = journal.events.length > 0 ? [join(dir, EVENTS)] : [];
  for (const path of log) appendLines(path, unwrittenEvents, { sync: false });
  const present = [...folders].map((folder) => join(dir, folder)).filter((folder) => fs.existsSync(folder));
  await together([...present.map((folder) => flush(folder)), ...log.map((path) => flush(path, "fdatasync"))]);
  fs.truncateSync(join(dir, JOURNAL));
}

/** Makes the whole change durable, or throws and changes nothing. Needs the board lock. */
export async function commit(
  dir: string,
  changes: FileChange[],
  events: string[],
  flush: Sync,
): Promise<void> {
  const files = changes.map((change) => ({ ...change, before: fileDigest(join(dir, change.path)) }));
  const journal = { files, events, eventsOffset: logLength(join(dir, EVENTS)) };
  const staged = new Map<string, string>();
  try {
    await stage(dir, files, staged, flush);
    checkRoomForEvents(dir, journal);
    await writeJournal(dir, journal, flush);
  } catch (error) {
    discard(staged);
    throw error;
  }
  try {
    apply(dir, files, staged);
    await finish(dir, journal, events, flush);
  } catch (error) {
    // The change stands, so it must not be reported as failed. The next write finishes it or says why not.
    if (errorCode(error) === undefined) throw error;
    discard(staged);
  }
}

/** Finishes the change that a crash cut short, if there is one. Needs the board lock. */
export async function recover(dir: string, flush: Sync): Promise<void> {
  const journal = readJournal(dir);
  if (!journal) return;
  const log = join(dir, EVENTS);
  // A power cut may have taken unsynced events off the log's end, and a kill may have left the journal unsynced.
  journal.eventsOffset = Math.min(journal.eventsOffset, logLength(log));
  writeDurably(join(dir, JOURNAL), encode(journal), { mode: 0o600 });
  const files = journal.files.filter((entry) => isUnapplied(dir, entry));
  const staged = new Map<string, string>();
  try {
    await stage(dir, files, staged, flush);
    apply(dir, files, staged);
  } catch (error) {
    discard(staged);
    throw error;
  }
  await finish(dir, journal, journal.events.slice(readLines(log, journal.eventsOffset).lines.length), flush);
}
