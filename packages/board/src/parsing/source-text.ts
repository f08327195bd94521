import { decodeFile, formatOf, invalid, type MusterError } from "@muster/host";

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

export const describeLocation = (file: string, at: Position | undefined): string =>
  at ? `${file}, line ${at.line}, column ${at.column}` : file;

export const faultAt = (file: string, at: Position | undefined, cause: string): MusterError =>
  invalid(`${describeLocation(file, at)}: ${cause}`);

export const describePath = (path: ValuePath): string =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step}`)).join("");

/** Unicode, with or without a BOM. Other encodings can only be guessed at, so they are refused. */
export function decodeText(bytes: Buffer, file: string): string {
  const format = formatOf(bytes);
  const { text } = decodeFile(
    bytes,
    format.encoding.startsWith("UTF") ? format : { ...format, encoding: "UTF-8" },
  );
  const stray = text.search(/\p{Cs}/u);
  if (stray >= 0) throw faultAt(file, positionAt(text, stray), "this is not UTF-8. Save the file as UTF-8.");
  return text;
}

export function refuseMergeMarkers(text: string, file: string): void {
  const at = text.search(/^(<{7}|>{7})( |$)/m);
  if (at >= 0) throw faultAt(file, positionAt(text, at), "git merge markers. Resolve the conflict.");
}
