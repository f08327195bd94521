import { readFileSync } from "node:fs";
import type { Finding, Where } from "./finding.ts";

/** The repository that the tools in fixtures/ were run in. */
export const repository: Where = {
  roots: ["/repo"],
  files: new Set([
    ...["web/src/a.ts", "web/src/b.ts", "web/src/naïve (old).ts", "web/broken.ts", "js/a.js", "js/b c.js"],
    ...["bio/a.js", "bio/b c.js", "bio/format.js", "bio/sort.js", "py/a.py", "py/b.py", "py/broken.py"],
    ...["crates/calc/src/lib.rs", "crates/bad/src/lib.rs", "crates/lint/src/lib.rs"],
    ...["svc/main.go", "svc/store/store.go", "svc/bad/bad.go"],
    ...["c/Makefile", "c/a.c", "c/a.h", "c/b.c", "c/t.cc", "java/B.java", "java/src/main/java/app/A.java"],
  ]),
};

/** A tool's real output. The file's first line is not part of it, and gives the command and the version. */
export function captured(name: string): string {
  const text = readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");
  return text.slice(text.indexOf("\n") + 1);
}

export function show({ path, line, message, syntax }: Finding): string {
  return `${path}${line ? `:${line}` : ""} ${syntax ? "SYNTAX " : ""}${message}`;
}
