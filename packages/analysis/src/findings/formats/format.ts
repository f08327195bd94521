/** A finding as the tool printed it. */
export interface Diagnostic {
  path: string;
  line?: number;
  message: string;
  /** The message is a line of the file, as from grep, and not a tool's words. */
  quoted?: boolean;
}

/** One task's output, seen from the line that is being read. */
export interface Cursor {
  /** The line at this distance, which is empty beyond either end. */
  line(offset: number): string;
  isTracked(path: string): boolean;
}

/** Reads what starts at the cursor, and says how many lines that took. */
export type TextFormat = (cursor: Cursor) => { diagnostics: Diagnostic[]; length: number } | undefined;

/** Reads a parsed document, and gives nothing if it is of another format. */
export type JsonFormat = (document: unknown) => Diagnostic[];

/** How far a format looks for the rest of one message. */
export const LOOK_AHEAD = 40;

/** The lines from `offset` on, for as long as they belong. */
export function linesWhile(cursor: Cursor, offset: number, belongs: (text: string) => boolean): string[] {
  const lines: string[] = [];
  while (lines.length < LOOK_AHEAD && belongs(cursor.line(offset + lines.length)))
    lines.push(cursor.line(offset + lines.length));
  return lines;
}

/** Whether the line is quoted source: it has a gutter, or the next line underlines it. */
export function isCodeFrame(cursor: Cursor, offset = 0): boolean {
  return /^[\s>\d]*[|│]/.test(cursor.line(offset)) || /^\s*[~^][~^\s]*$/.test(cursor.line(offset + 1));
}
