// What a file's bytes say, and how to write text back in the same way. Decoding then encoding changes no byte.
import { isUtf8 } from "node:buffer";
import { invalid } from "../basics/errors.ts";
import { decodeName, encodeName } from "./file-names.ts";

/** Of an `unknown` encoding, such as Shift JIS, only the ASCII is understood. The rest passes through as raw bytes. */
export type Encoding = "UTF-8" | WideEncoding | "Windows-1252" | "Latin-1" | "unknown";
type WideEncoding = "UTF-16LE" | "UTF-16BE" | "UTF-32LE" | "UTF-32BE";

export interface TextFormat {
  encoding: Encoding;
  /** It starts with a byte-order mark. */
  marked: boolean;
  binary: boolean;
}

export interface TextFile extends TextFormat {
  /** Without the mark, and with the file's own line endings. */
  text: string;
}

/** How much of a file tells whether it is binary, as in git. */
const SNIFF_BYTES = 8000;
export const SAMPLE_BYTES = 64 * 1024;

const marks: [Encoding, string][] = [
  ["UTF-8", "efbbbf"],
  ["UTF-32LE", "fffe0000"],
  ["UTF-32BE", "0000feff"],
  ["UTF-16LE", "fffe"],
  ["UTF-16BE", "feff"],
];

/** Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const unitOf = (encoding: Encoding) =>
  encoding.startsWith("UTF-32") ? 4 : encoding.startsWith("UTF-16") ? 2 : 1;
const markOf = ({ encoding, marked }: TextFormat) =>
  Buffer.from((marked && marks.find(([name]) => name === encoding)?.[1]) || "", "hex");

function codePoints(bytes: Buffer, encoding: Encoding): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, i) =>
    encoding === "UTF-32LE" ? bytes.readUInt32LE(i * 4) : bytes.readUInt32BE(i * 4),
  );
}

function decodeAs(bytes: Buffer, encoding: Encoding): string {
  switch (encoding) {
    case "UTF-16LE":
      return bytes.toString("utf16le");
    case "UTF-16BE":
      return Buffer.from(bytes.subarray(0, bytes.length & ~1))
        .swap16()
        .toString("utf16le");
    case "UTF-32LE":
    case "UTF-32BE":
      return codePoints(bytes, encoding)
        .map((code) => String.fromCodePoint(Math.min(code, 0x10ffff)))
        .join("");
    case "Latin-1":
      return bytes.toString("latin1");
    case "Windows-1252":
      return bytes
        .toString("latin1")
        .replace(/[\x80-\x9f]/g, (byte) => WINDOWS.charAt(byte.charCodeAt(0) - 0x80));
    default:
      return decodeName(bytes);
  }
}

/** UTF-16 without a mark: free of control characters, and with more ASCII than chance would give. */
function looksLike(encoding: "UTF-16LE" | "UTF-16BE", head: Buffer): boolean {
  const text = decodeAs(head, encoding);
  if (/[^\t-\r -\ufffd]/.test(text)) return false;
  const ascii = text.replace(/[^\t-~]/g, "").length;
  if (ascii > text.length / 2) return true;
  // Text in another script still starts with ASCII or has lines, and has no line ending of single bytes.
  return text.length >= 8 && /^[\t-~]{2}|\n/.test(text) && !head.includes("\r\n");
}

/** No byte says which legacy encoding a file has. Western text is told by its accents, which stand among ASCII. */
function guessEncoding(bytes: Buffer): Encoding {
  const text = decodeName(bytes);
  const stray = text.replace(/[^\udc80-\udcff]+/gu, "").length;
  const valid = text.replace(/[\0-\x7f\udc80-\udcff]+/gu, "").length;
  if (valid > 0 && valid >= stray) return "UTF-8";
  const foreign = /[\x81-\x83\x88\x8d\x8f\x90\x9d]|[\x80-\xff]{4}/.test(bytes.toString("latin1"));
  return foreign || valid * 20 > stray ? "unknown" : "Windows-1252";
}

/** The format of a whole file. */
export function formatOf(bytes: Buffer): TextFormat {
  const head = bytes.subarray(0, SNIFF_BYTES);
  const start = head.toString("hex", 0, 4);
  const [encoding] =
    marks.find(([name, mark]) => start.startsWith(mark) && bytes.length % unitOf(name) === 0) ?? [];
  if (encoding) return { encoding, marked: true, binary: false };
  if (!head.includes(0))
    return { encoding: isUtf8(bytes) ? "UTF-8" : guessEncoding(bytes), marked: false, binary: false };
  const orders = bytes.length % 2 === 0 ? (["UTF-16LE", "UTF-16BE"] as const) : [];
  const wide = orders.find((order) => looksLike(order, head));
  return { encoding: wide ?? (isUtf8(bytes) ? "UTF-8" : "unknown"), marked: false, binary: !wide };
}

/** The start of a huge file, to stand for it in `formatOf`. It does not end within a character. */
export function sampleOf(bytes: Buffer): Buffer {
  const head = bytes.subarray(0, SAMPLE_BYTES);
  return head.includes(0) ? head : head.subarray(0, head.findLastIndex((byte) => byte < 0x80) + 1);
}

/** The format that a name such as git's `working-tree-encoding` stands for. */
export function formatNamed(name: string): TextFormat {
  const plain = name.toUpperCase().replace(/[-_]/g, "");
  const [, bits, order, mark] = /^UTF(16|32)(LE|BE)?(BOM)?$/.exec(plain) ?? [];
  if (bits) {
    const encoding = `UTF-${bits === "16" ? 16 : 32}${order === "BE" ? "BE" : "LE"}` as const;
    return { encoding, marked: !order || Boolean(mark), binary: false };
  }
  const names: [RegExp, Encoding][] = [
    [/^UTF8$/, "UTF-8"],
    [/^(CP|WINDOWS)1252$/, "Windows-1252"],
    [/^(ISO88591|LATIN1)$/, "Latin-1"],
  ];
  return {
    encoding: names.find(([known]) => known.test(plain))?.[1] ?? "unknown",
    marked: false,
    binary: false,
  };
}

export function decodeFile(bytes: Buffer, format: TextFormat = formatOf(bytes)): TextFile {
  return { ...format, text: decodeAs(bytes.subarray(markOf(format).length), format.encoding) };
}

/** A CR by itself ends a line only in a file that has no other ending, as on the classic Mac OS. */
export const endsLinesWithCr = (text: string): boolean => !text.includes("\n") && text.includes("\r");

export const withNewlines = (text: string): string =>
  text.replaceAll(endsLinesWithCr(text) ? "\r" : "\r\n", "\n");

/** Text as an editor shows it: no mark, and every line ending a newline. */
export const editorText = (bytes: Buffer): string => withNewlines(decodeFile(bytes).text);

/** The text to search with `pattern`: an editor's, but with the mark and the CRs if the pattern asks for those. */
export function searchedText({ text, marked }: TextFile, pattern: RegExp): string {
  const mark = marked && /\\ufeff|\ufeff/i.test(pattern.source) ? "\ufeff" : "";
  const asksForCr = /(?<!\\)(\\\\)*\\(r|x0[dD]|u000[dD]|cM)/.test(pattern.source);
  return mark + (asksForCr ? text : withNewlines(text));
}

/** The ending that most lines have. */
export function lineEndingOf(text: string): "\n" | "\r\n" {
  return (text.split("\r\n").length - 1) * 2 > text.split("\n").length - 1 ? "\r\n" : "\n";
}

export const describeFormat = ({ encoding, marked }: TextFormat): string =>
  encoding === "unknown" ? "an unknown encoding" : `${encoding}${marked ? " with a byte-order mark" : ""}`;

/** Throws unless `added` can go into a file of this format. */
export function requireEncodable(added: string, format: TextFormat, name: string): void {
  const fits = (character: string) =>
    format.encoding === "Windows-1252"
      ? /[\xa0-\xff]/.test(character) || WINDOWS.includes(character)
      : format.encoding === "Latin-1"
        ? character <= "\xff"
        : format.encoding !== "unknown" && !/\p{Cs}/u.test(character);
  const misfit = added.match(/[^\0-\x7f]/gu)?.find((character) => !fits(character));
  if (misfit === undefined) return;
  const code = misfit.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  throw invalid(
    `${name} is in ${describeFormat(format)}, in which ${JSON.stringify(misfit)} (U+${code}) cannot be written. ` +
      "Nothing was changed. Use an escape or ASCII in its place, or convert the whole file with iconv.",
  );
}

/** The bytes of a file. What is new in its text must have passed `requireEncodable`. */
export function encodeFile(file: TextFile): Buffer {
  return Buffer.concat([markOf(file), encodeAs(file.text, file.encoding)]);
}

function encodeAs(text: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case "UTF-16LE":
      return Buffer.from(text, "utf16le");
    case "UTF-16BE":
      return Buffer.from(text, "utf16le").swap16();
    case "UTF-32LE":
    case "UTF-32BE": {
      const bytes = Buffer.alloc(text.length * 4);
      let end = 0;
      for (const character of text) end = bytes.writeUInt32LE(character.codePointAt(0) ?? 0, end);
      return encoding === "UTF-32LE" ? bytes.subarray(0, end) : bytes.subarray(0, end).swap32();
    }
    case "Latin-1":
      return Buffer.from(text, "latin1");
    case "Windows-1252":
      return Buffer.from(
        text.replace(/[^\0-\xff]/g, (character) => String.fromCharCode(0x80 + WINDOWS.indexOf(character))),
        "latin1",
      );
    default:
      return encodeName(text);
  }
}
