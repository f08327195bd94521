import { linesWhile, type TextFormat } from "./format.ts";

const HEADER = /^(\S.*?)(?::(\d+):\d+)? ([a-z][\w/-]*) (?: [A-Z]+ {1,2}){0,4}━/;

/** Biome: `path[:line:col] category ━━━`, an empty line, and the message after a sign for its severity. */
export const readBiome: TextFormat = (cursor) => {
  if (!cursor.line(0).trimEnd().endsWith("━")) return undefined;
  const [, path, line, category] = HEADER.exec(cursor.line(0)) ?? [];
  if (!path) return undefined;
  const said = linesWhile(cursor, 2, (text) => /^\s+\S/.test(text));
  const text = said.join(" ").replace(/^\s*\S\s/, "");
  const length = 2 + said.length;
  // The parse error has a diagnostic of its own.
  if (text.startsWith("Code formatting aborted")) return { diagnostics: [], length };
  // The content that this announces is a diff, which is left out.
  const message = text.startsWith("Formatter would have printed") ? "the file is not formatted" : text;
  return {
    diagnostics: [{ path, line: line ? Number(line) : undefined, message: `${category}: ${message}` }],
    length,
  };
};
