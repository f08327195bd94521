import { linesWhile, type TextFormat } from "./format.ts";

const ARROW = /^ *--> (.+?)(:cell \d+)?:(\d+):\d+\s*$/;

/** rustc, clippy and ruff: a message, then `--> path:line:col`, then a code frame. */
export const readArrow: TextFormat = (cursor) => {
  if (!/^\S/.test(cursor.line(0)) || !/^[ -]/.test(cursor.line(1))) return undefined;
  const wrapped = linesWhile(cursor, 1, (text) => /^ {2,}[^\s|=-]/.test(text));
  const [, path, cell, line] = ARROW.exec(cursor.line(wrapped.length + 1)) ?? [];
  if (!path) return undefined;
  const header = [cursor.line(0), ...wrapped].join(" ").trimEnd();
  const frame = linesWhile(cursor, wrapped.length + 2, (text) =>
    /^(?:[\s\d]*\||\s+(?:=|:::) |\.\.\.)/.test(text),
  );
  const length = wrapped.length + 2 + frame.length;
  if (/^(?:note|help|info):/.test(header)) return { diagnostics: [], length };

  const label = frame.map((text) => /^ *\|[ |_-]*\^[ ^-]*(.*)/.exec(text)?.[1]).find(Boolean);
  // rustc's own `#[warn(...)]` note comes only with a lint's first finding, so it would move between messages.
  const lint = frame.map((text) => /^ *= help: .*\/index\.html#(\w+)/.exec(text)?.[1]).find(Boolean);
  const message = `${header}${label ? `: ${label}` : ""}${lint ? ` [clippy::${lint}]` : ""}`;
  return { diagnostics: [{ path, line: cell ? undefined : Number(line), message }], length };
};
