import { stripVTControlCharacters } from "node:util";
import type { Finding, Where } from "./finding.ts";

const LOCATED = /^(.{1,1000}?)(?::(\d+)(?::\d+)?(?::| -)|\((\d+),\d+\):) ?(.+)$/;

/** What a command's output says is wrong: in tracked files, and `elsewhere`. */
export function readFindings(output: string, where: Where): { findings: Finding[]; elsewhere: Finding[] } {
  const findings: Finding[] = [];
  const elsewhere: Finding[] = [];
  for (const text of stripVTControlCharacters(output).split(/\r?\n/)) {
    const [, printed, line, other, message] = LOCATED.exec(text) ?? [];
    if (!printed || !message || /^\s/.test(printed)) continue;
    const root = where.roots.find((root) => printed.startsWith(`${root}/`));
    const path = root ? printed.slice(root.length + 1) : printed.replace(/^\.\//, "");
    (where.files.has(path) ? findings : elsewhere).push({ path, line: Number(line ?? other), message });
  }
  return { findings, elsewhere };
}
