import type { Where } from "./finding.ts";
import { readFindings } from "./read-findings.ts";

/** The tracked files that a failure's output blames. */
export function namedFiles(output: string, where: Where): string[] {
  const found = readFindings(output, where).findings.map((finding) => finding.path);
  return [
    ...new Set(found.length ? found : output.split(/[\s:'"()]+/).filter((word) => where.files.has(word))),
  ];
}
