// A file's name is bytes. In a string, a byte that is no part of valid UTF-8 is the lone surrogate U+DC00 + byte.
// No real text holds one, and JSON keeps it, so such a name can be stored, matched and turned back exactly.
import { isUtf8 } from "node:buffer";

const RAW_BYTE = /[\udc80-\udcff]/gu;
const SEQUENCE =
  /((?:[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}){1,1000})|[\x80-\xff]/g;

const byteOf = (raw: string) => raw.charCodeAt(0) - 0xdc00;
const rawByte = (byte: number) => String.fromCharCode(0xdc00 + byte);

export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString("latin1")
    .replace(SEQUENCE, (stray, valid?: string) =>
      valid ? Buffer.from(valid, "latin1").toString() : rawByte(stray.charCodeAt(0)),
    );
}

/** Whether Node would alter this name on its way to the file system or to a program. */
export const hasRawBytes = (name: string): boolean => name.search(RAW_BYTE) >= 0;

/** The bytes that `decodeName` read. Every `fs` function takes them as a path. */
export function encodeName(name: string): Buffer {
  if (!hasRawBytes(name)) return Buffer.from(name);
  const pieces = name.split(/([\udc80-\udcff])/u);
  const bytes = pieces.map((piece, i) =>
    i % 2 ? String.fromCharCode(byteOf(piece)) : Buffer.from(piece).toString("latin1"),
  );
  return Buffer.from(bytes.join(""), "latin1");
}

/** For people and models: each raw byte as `\xE9`. */
export const showRawBytes = (text: string): string =>
  text.replace(RAW_BYTE, (raw) => `\\x${byteOf(raw).toString(16).toUpperCase()}`);

/** Undoes `showRawBytes`. */
export const readRawBytes = (shown: string): string =>
  shown.replace(/\\x([89A-F][0-9A-F])/g, (_all, hex: string) => rawByte(Number.parseInt(hex, 16)));

/** A shell command whose `"$@"` is exactly `args`. Node passes only UTF-8, so the shell makes the other bytes. */
export function withExactArguments(
  command: string,
  args: readonly string[],
): { command: string; args: readonly string[] } {
  if (!args.some(hasRawBytes)) return { command, args };
  const words = args.map((name) =>
    `'${name.replaceAll("'", "'\\''")}'`.replace(
      RAW_BYTE,
      (raw) => `'"$(printf '\\${byteOf(raw).toString(8)}')"'`,
    ),
  );
  return { command: `set -- ${words.join(" ")}; ${command}`, args: [] };
}
