import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { afterAwake, awakeNow } from "../basics/awake-clock.ts";
import { listFolder, readIfPresent, writeDurably } from "../files/durable-file.ts";
import { isAlive, isLocal, isProcessIdentity, ownIdentity } from "../processes/identity.ts";

/** Where and when a command that takes long tells other processes how it is doing. */
export interface NoteOptions {
  folder: string;
  /** What to call the command. */
  label: string;
  afterMs: number;
}

export interface CommandNote {
  id: string;
  /** The process that runs the command. */
  pid: number;
  label: string;
  elapsedMs: number;
  /** Empty while the command has printed nothing. */
  lastLine: string;
}

const REFRESH_MS = 1000;
/** A writer on another machine cannot be seen, so it counts as gone once it stops writing. */
const FOREIGN_STALE_MS = 30_000;

function readNote(folder: string, id: string): CommandNote | undefined {
  try {
    const { writer, time, label, elapsedMs, lastLine } = JSON.parse(readIfPresent(join(folder, id)) ?? "");
    if (!isProcessIdentity(writer) || !isAlive(writer)) return undefined;
    if (!isLocal(writer) && Date.now() - Number(time) > FOREIGN_STALE_MS) return undefined;
    return {
      id,
      pid: writer.pid,
      label: String(label),
      elapsedMs: Number(elapsedMs),
      lastLine: String(lastLine),
    };
  } catch {
    return undefined;
  }
}

const noteIds = (folder: string) => listFolder(folder).filter((name) => !name.startsWith("."));

/** The notes of commands that are still running, longest first. */
export const readCommandNotes = (folder: string): CommandNote[] =>
  noteIds(folder)
    .flatMap((id) => readNote(folder, id) ?? [])
    .sort((a, b) => b.elapsedMs - a.elapsedMs);

function quietly(write: () => void): void {
  try {
    write();
  } catch {
    // A note is no reason to fail a command. The next durable write reports a full disk.
  }
}

/** Keeps a running command's note current. Returns what removes it. */
export function keepNote({ folder, label, afterMs }: NoteOptions, lastLine: () => string): () => void {
  const began = awakeNow();
  let path: string | undefined;
  const write = () => {
    if (!path) {
      for (const id of noteIds(folder))
        if (!readNote(folder, id)) fs.rmSync(join(folder, id), { force: true });
    }
    path ??= join(folder, randomUUID());
    const note = { label, elapsedMs: Math.round(awakeNow() - began), lastLine: lastLine() };
    const text = JSON.stringify({ writer: ownIdentity(), time: Date.now(), ...note });
    writeDurably(path, text, { sync: false, mode: 0o600 });
  };
  const refresh = () => {
    quietly(write);
    cancel = afterAwake(REFRESH_MS, refresh);
  };
  let cancel = afterAwake(afterMs, refresh);
  return () => {
    cancel();
    quietly(() => path && fs.rmSync(path, { force: true }));
  };
}
