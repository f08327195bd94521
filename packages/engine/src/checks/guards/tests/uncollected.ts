// Ways of keeping a whole file of tests from its runner.

import { posix } from "node:path";
import { languageOf } from "../languages.ts";

const COLLECTED = /[._-](test|spec)s?\.\w+$|^test.*\.(py|rb)$/;
const PARKED = /[._-](disabled?|skip(ped)?|off|bak|old|ignored?|wip|broken|todo)\.\w+$/i;

/** Go and Python collect by name. Other runners may take a whole folder, so there the new name must say it. */
export function isRenamedAway(from: string, to: string): boolean {
  const [was, now] = [posix.basename(from), posix.basename(to)];
  if (languageOf(from) === "go") return was.endsWith("_test.go") && !now.endsWith("_test.go");
  return COLLECTED.test(was) && !COLLECTED.test(now) && (languageOf(from) === "python" || PARKED.test(now));
}

function constraintIn(source: string) {
  const head = source.slice(0, Math.max(0, source.search(/^package /m))).split("\n");
  const at = head.findIndex((line) => /^\/\/(go:build| ?\+build) /.test(line));
  const text = head[at];
  return text === undefined
    ? undefined
    : { text, line: at + 1, never: /(?<![!\w])(ignore|never)\b/.test(text) };
}

/** A Go build constraint on a file that had none, or one that no build meets. */
export function addedConstraint(before: string, after: string): { text: string; line: number } | undefined {
  const [was, now] = [constraintIn(before), constraintIn(after)];
  return !was || (now?.never && !was.never) ? now : undefined;
}
