import fs from "node:fs";
import { dirname } from "node:path";
import {
  decodeFile,
  encodeName,
  errorCode,
  formatOf,
  MusterError,
  SAMPLE_BYTES,
  type Searched,
  searchedText,
} from "@muster/host";
import { readSample } from "./file-format.ts";

const MAX_BYTES = 64 * 1024 * 1024;
const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

/** Tells whether a folder under `top` is reached through no link. It looks at each folder once. */
function directTest(top: string): (folder: string) => boolean {
  const known = new Map([[".", true]]);
  return function isDirect(folder): boolean {
    const direct =
      known.get(folder) ??
      (isDirect(dirname(folder)) &&
        fs.lstatSync(encodeName(`${top}/${folder}`), { throwIfNoEntry: false })?.isDirectory() === true);
    known.set(folder, direct);
    return direct;
  };
}

/** A regular file's bytes, which may lie in `spare`. Most files fit there, and so cost no allocation. */
function readBytes(path: Buffer, spare: Buffer): Buffer | "skipped" | "too large" {
  const fd = fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) return "skipped";
    if (stats.size <= spare.length) {
      const length = fs.readSync(fd, spare, 0, spare.length, 0);
      if (length === stats.size) return spare.subarray(0, length);
    } else if (formatOf(readSample(path)).binary) return "skipped";
    return stats.size > MAX_BYTES ? "too large" : fs.readFileSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** The text files among `names`. A link could lead out of the repository, so none is followed. */
export function* textsOf(
  top: string,
  names: readonly string[],
  pattern: RegExp,
  unread: string[],
): Generator<Searched> {
  const isDirect = directTest(top);
  const spare = Buffer.allocUnsafe(SAMPLE_BYTES);
  for (const name of names) {
    try {
      const bytes = isDirect(dirname(name)) ? readBytes(encodeName(`${top}/${name}`), spare) : "skipped";
      if (bytes === "too large") unread.push(name);
      if (typeof bytes === "string") continue;
      const format = formatOf(bytes);
      if (!format.binary) yield { name, text: searchedText(decodeFile(bytes, format), pattern) };
    } catch (error) {
      const code = errorCode(error) ?? "";
      // A deleted file, a link or a socket.
      if (/^(ENOENT|ELOOP|ENXIO|EOPNOTSUPP)$/.test(code)) continue;
      if (!(error instanceof MusterError) && !/^(EACCES|ENOTDIR)$/.test(code)) throw error;
      unread.push(name);
    }
  }
}
