import { clip, oneLine, showRawBytes } from "@muster/host";

/** A changed file. A side on which it does not exist is undefined. */
export interface ChangedFile {
  path: string;
  before?: string;
  after?: string;
  /** It is too large to read, so its texts are empty. */
  tooLarge?: boolean;
}

export interface Finding {
  file: string;
  line: number;
  message: string;
}

/** Sees a change a file at a time, and keeps only what it needs to tell what moved between files. */
export interface Guard {
  reads(path: string): boolean;
  see(file: ChangedFile): void;
  findings(): Finding[];
}

/** `say` is given the place as `path:line`. */
export const finding = (file: string, line: number, say: (place: string) => string): Finding => ({
  file,
  line,
  message: oneLine(showRawBytes(say(`${file}:${line}`))),
});

export const quoted = (code: string): string => `\`${clip(code.replace(/\s+/g, " ").trim(), 100)}\``;

/** The first line of `after`, counted from 1, that is not as in `before`. Spacing does not count. */
export function firstDifference(before: string, after: string): number | undefined {
  const filled = (text: string) =>
    text.split("\n").flatMap((line, index) => (line.trim() ? { text: line.trim(), line: index + 1 } : []));
  const [was, now] = [filled(before), filled(after)];
  const differing = now.find(({ text }, index) => text !== was[index]?.text);
  return differing?.line ?? (was.length > now.length ? (now.at(-1)?.line ?? 1) : undefined);
}
