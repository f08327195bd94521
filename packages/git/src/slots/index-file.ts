import type { BigIntStats } from "node:fs";
import { hashLike } from "../objects/object-store.ts";
import { type Entry, GITLINK } from "../objects/tree-format.ts";

// See gitformat-index(5). An entry is ten 32-bit numbers, an id, flags and a name, padded to a multiple of 8 bytes.
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const MODE_AT = 24;
const LONGEST_NAME = 0xfff;
const EXTENDED = 0x4000;
const INTENT_TO_ADD = 0x2000;
const BILLION = 1_000_000_000n;

/** Without `stat`, git compares the file's content. */
export interface Indexed extends Entry {
  stat?: BigIntStats;
  intentToAdd?: boolean;
}

/** A raw path with its new entry, or without one to remove it. */
export type IndexEdit = [path: string, entry?: Indexed];

const padded = (length: number) => (length + 8) & ~7;

function statFields(stat: BigIntStats, mode: number): Buffer {
  const { ctimeNs, mtimeNs, dev, ino, uid, gid, size } = stat;
  const times = [ctimeNs / BILLION, ctimeNs % BILLION, mtimeNs / BILLION, mtimeNs % BILLION];
  const bytes = Buffer.alloc(STAT_BYTES);
  for (const [at, value] of [...times, dev, ino, BigInt(mode), uid, gid, size].entries())
    bytes.writeUInt32BE(Number(BigInt.asUintN(32, value)), at * 4);
  return bytes;
}

function formatEntry(path: string, { mode, id, stat, intentToAdd }: Indexed): Buffer {
  const flagsAt = STAT_BYTES + id.length / 2;
  const nameAt = flagsAt + (intentToAdd ? 4 : 2);
  const bytes = Buffer.alloc(padded(nameAt + path.length));
  if (stat) statFields(stat, 0).copy(bytes);
  bytes.writeUInt32BE(Number.parseInt(mode, 8), MODE_AT);
  bytes.write(id, STAT_BYTES, "hex");
  bytes.writeUInt16BE(Math.min(path.length, LONGEST_NAME) | (intentToAdd ? EXTENDED : 0), flagsAt);
  if (intentToAdd) bytes.writeUInt16BE(INTENT_TO_ADD, flagsAt + 2);
  bytes.write(path, nameAt, "latin1");
  return bytes;
}

/** A git index, searched and edited as bytes, so that no entry costs anything until it is asked for. Paths are raw. */
export class IndexFile {
  readonly #bytes: Buffer;
  /** Where each entry starts, and where the last one ends. */
  readonly #offsets: Uint32Array;
  readonly #sibling: string;

  private constructor(bytes: Buffer, offsets: Uint32Array, sibling: string) {
    this.#bytes = bytes;
    this.#offsets = offsets;
    this.#sibling = sibling;
  }

  /** Undefined unless it is of version 2, with no flags and no submodules. `sibling` is any id of the repository. */
  static parse(bytes: Buffer, sibling: string): IndexFile | undefined {
    if (bytes.toString("latin1", 0, 8) !== "DIRC\0\0\0\x02" || bytes.length < HEADER_BYTES) return undefined;
    const [count, flagsAt] = [bytes.readUInt32BE(8), STAT_BYTES + sibling.length / 2];
    if (count * flagsAt > bytes.length) return undefined;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const gitlink = Number.parseInt(GITLINK, 8);
    const offsets = new Uint32Array(count + 1);
    let at = HEADER_BYTES;
    for (let entry = 0; entry < count; entry++) {
      if (at + flagsAt + 2 > bytes.length) return undefined;
      const flags = view.getUint16(at + flagsAt);
      if (flags >= LONGEST_NAME || view.getUint32(at + MODE_AT) === gitlink) return undefined;
      offsets[entry] = at;
      at += padded(flagsAt + 2 + flags);
    }
    offsets[count] = at;
    return at < bytes.length ? new IndexFile(bytes, offsets, sibling) : undefined;
  }

  get(path: string): Entry | undefined {
    const at = this.#offsetOf(path);
    if (at === undefined) return undefined;
    const id = this.#bytes.toString("hex", at + STAT_BYTES, at + STAT_BYTES + this.#sibling.length / 2);
    return { mode: this.#bytes.readUInt32BE(at + MODE_AT).toString(8), id };
  }

  /** Whether this is the very file that was checked out, untouched. */
  describes(path: string, stat: BigIntStats): boolean {
    const at = this.#offsetOf(path);
    if (at === undefined) return false;
    const fields = statFields(stat, this.#bytes.readUInt32BE(at + MODE_AT));
    // The device's number may change with a mount.
    this.#bytes.copy(fields, 16, at + 16, at + 20);
    return fields.compare(this.#bytes, at, at + STAT_BYTES) === 0;
  }

  /** The first path inside a folder, at any depth. */
  firstIn(folder: string): string | undefined {
    const path = this.#pathAt(this.#search(`${folder}/`));
    return path?.startsWith(`${folder}/`) ? path : undefined;
  }

  /** The names directly in a folder, each with whether it is a folder itself. The top is "". */
  namesIn(folder: string): Map<string, boolean> {
    const prefix = folder && `${folder}/`;
    const names = new Map<string, boolean>();
    for (let place = this.#search(prefix); ; ) {
      const path = this.#pathAt(place);
      if (!path?.startsWith(prefix)) return names;
      const slash = path.indexOf("/", prefix.length);
      names.set(path.slice(prefix.length, slash < 0 ? undefined : slash), slash >= 0);
      // "0" follows "/".
      place = slash < 0 ? place + 1 : this.#search(`${path.slice(0, slash)}0`);
    }
  }

  /** The whole file with these edits. Extensions, which are only caches, are left out. */
  format(edits: readonly IndexEdit[]): Buffer {
    const header = Buffer.from(this.#bytes.subarray(0, HEADER_BYTES));
    const pieces: Buffer[] = [header];
    let count = this.#offsets.length - 1;
    let next = 0;
    for (const [path, entry] of edits.toSorted((a, b) => (a[0] < b[0] ? -1 : 1))) {
      const place = this.#search(path);
      pieces.push(this.#bytes.subarray(this.#offsets[next], this.#offsets[place]));
      next = this.#pathAt(place) === path ? place + 1 : place;
      count += (entry ? 1 : 0) - (next - place);
      if (entry) pieces.push(formatEntry(path, entry));
      if (entry?.intentToAdd) header.writeUInt32BE(3, 4);
    }
    pieces.push(this.#bytes.subarray(this.#offsets[next], this.#offsets.at(-1)));
    header.writeUInt32BE(count, 8);
    const hash = hashLike(this.#sibling);
    for (const piece of pieces) hash.update(piece);
    return Buffer.concat([...pieces, hash.digest()]);
  }

  #offsetOf(path: string): number | undefined {
    const place = this.#search(path);
    return this.#pathAt(place) === path ? this.#offsets[place] : undefined;
  }

  #pathAt(place: number): string | undefined {
    if (place >= this.#offsets.length - 1) return undefined;
    const at = (this.#offsets[place] ?? 0) + STAT_BYTES + this.#sibling.length / 2;
    return this.#bytes.toString("latin1", at + 2, at + 2 + this.#bytes.readUInt16BE(at));
  }

  /** The place of the first entry that does not sort before `path`. */
  #search(path: string): number {
    let [low, high] = [0, this.#offsets.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#pathAt(middle) ?? "") < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
