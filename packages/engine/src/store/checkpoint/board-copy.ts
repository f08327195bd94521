import fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip, gzipSync } from "node:zlib";
import type { Board } from "@muster/board";
import { ifPresent, listFolder, logLength, readSlice } from "@muster/host";
import { ledgerPath } from "../layout.ts";
import { type Entry, entryOf, type Manifest } from "./archive.ts";

const LOG_TAIL_BYTES = 64 * 1024;
const MARK_BYTES = 512;
const SMALL_BYTES = 64 * 1024;
/** The process that writes a checkpoint may have no key to compare with. */
const API_KEY = /sk-ant-[\w-]{20,}/g;

/** Whether a path names a file inside the board that means something on another machine. */
export const travels = (path: string): boolean =>
  !/^state(\/|$)|\.lock(\.|$)|\.tmp$|[\0\\]/i.test(path) &&
  path.split("/").every((name) => !/^(\.{0,2}|\.git)$/i.test(name));

function tailOf(board: Board, end: number): string {
  const tail = ifPresent(() =>
    readSlice(join(board.dir, "events.jsonl"), Math.max(0, end - MARK_BYTES), end),
  );
  return entryOf(tail ?? Buffer.alloc(0)).digest;
}

export function markOf(board: Board, runId: string): Manifest["mark"] {
  const events = board.eventsEnd();
  return { events, ledger: logLength(ledgerPath(board, runId)), tail: tailOf(board, events) };
}

/** Whether the board has passed through the checkpoint's state, and so knows all that it does. */
export const hasReached = (board: Board, { runId, mark }: Manifest): boolean =>
  logLength(ledgerPath(board, runId)) >= mark.ledger && tailOf(board, mark.events) === mark.tail;

interface Copy {
  stamp: string;
  /** The file as it was read, until `entryFor` compresses it. */
  content: Buffer | Entry;
  /** Whatever in it looks like the id of a commit. */
  ids: string[];
}

/** Ask for one at a time: a compressor holds about 250 kB while it lives, and a board has thousands of files. */
export async function entryFor(copy: Copy): Promise<Entry> {
  const { content } = copy;
  if (!Buffer.isBuffer(content)) return content;
  // A result keeps the whole of zlib's output chunk alive, and by default that is 16 kB.
  copy.content = entryOf(
    content.length > SMALL_BYTES
      ? await promisify(gzip)(content, { level: 3 })
      : gzipSync(content, { level: 3, chunkSize: content.length + 64 }),
  );
  return copy.content;
}

/** The board's files. Each is read again only when it has changed. */
export class BoardCopy {
  readonly #dir: string;
  readonly #secrets: readonly string[];
  #copies = new Map<string, Copy>();

  constructor(dir: string, secrets: readonly string[]) {
    this.#dir = dir;
    this.#secrets = secrets;
  }

  /** Synchronous, so that nothing in this process can write between two of the files. */
  take(): ReadonlyMap<string, Copy> {
    const copies = new Map<string, Copy>();
    const paths = new Set(listFolder(this.#dir));
    for (const path of paths) {
      const stat = travels(path) && fs.lstatSync(join(this.#dir, path), { throwIfNoEntry: false });
      if (!stat) continue;
      if (stat.isDirectory())
        for (const name of listFolder(join(this.#dir, path))) paths.add(`${path}/${name}`);
      const copy = stat.isFile() && ifPresent(() => this.#copy(path, stat));
      if (copy) copies.set(path, copy);
    }
    this.#copies = copies;
    return copies;
  }

  #copy(path: string, { ino, size, mtimeMs, ctimeMs }: fs.Stats): Copy {
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    const known = this.#copies.get(path);
    if (known?.stamp === stamp) return known;
    const start = path.includes("/logs/") ? Math.max(0, size - LOG_TAIL_BYTES) : 0;
    const data = readSlice(join(this.#dir, path), start, size);
    const keys = data.includes("sk-ant-") ? (data.toString("latin1").match(API_KEY) ?? []) : [];
    for (const secret of new Set([...keys, ...this.#secrets])) {
      // At the same length, since records point into the event log by offset.
      for (let at = data.indexOf(secret); at >= 0; at = data.indexOf(secret, at + 1))
        data.fill("*", at, at + Buffer.byteLength(secret));
    }
    const ids = path.endsWith(".json") ? (data.toString().match(/(?<=")[0-9a-f]{40,64}(?=")/g) ?? []) : [];
    return { stamp, ids, content: data };
  }
}
