import { isUtf8 } from "node:buffer";
import { invalid, type MusterError } from "@muster/host";

export interface Position {
  line: number;
  column: number;
}
export type ValuePath = (string | number)[];

export interface ParsedDocument {
  value: unknown;
  /** Where the value at `path` is written or, when it is absent, the nearest value around it. */
  locate(path: ValuePath): Position | undefined;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1) ?? "").length + 1 };
}

export const placeOf = (file: string, at: Position | undefined): string =>
  at ? `${file}, line ${at.line}, column ${at.column}` : file;

export const faultAt = (file: string, at: Position | undefined, cause: string): MusterError =>
  invalid(`${placeOf(file, at)}: ${cause}`);

export const describePath = (path: ValuePath): string =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step}`)).join("");

function utf16Order(bytes: Buffer): "le" | "be" | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "be" : undefined;
}

/** UTF-8 or UTF-16, with or without a BOM. Other encodings cannot be told apart, so they are refused. */
export function decodeText(bytes: Buffer, file: string): string {
  const order = bytes.length % 2 === 0 ? utf16Order(bytes) : undefined;
  const text = order
    ? (order === "be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le")
    : bytes.toString();
  if (!order && text.includes("\ufffd") && !isUtf8(bytes)) {
    throw faultAt(
      file,
      positionAt(text, text.indexOf("\ufffd")),
      "this is not UTF-8. Save the file as UTF-8.",
    );
  }
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

export function refuseMergeMarkers(text: string, file: string): void {
  const at = text.search(/^(<{7}|>{7})( |$)/m);
  if (at >= 0) throw faultAt(file, positionAt(text, at), "git merge markers. Resolve the conflict.");
}
