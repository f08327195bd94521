import { extname } from "node:path";
import type { Task } from "@muster/board";
import { globMatcher, isExclusion } from "@muster/host";
import { isTestFile } from "../checks/weakened-tests.ts";

const MOST_TARGETS = 3;
const COMPILED = /\.(go|rs|java|kt|scala|cs|swift|c|cc|cpp|exs?|dart|php)$/;

/** Valid code that fails when it is loaded. A syntax error would fail a linter and prove nothing about the tests. */
const faults: [RegExp, string][] = [
  [/(?<!\.d)\.[cm]?[jt]sx?$/, 'throw new Error("broken by muster doctor");'],
  [/\.py$/, 'raise RuntimeError("broken by muster doctor")'],
  [/\.rb$/, 'raise "broken by muster doctor"'],
];
const faultFor = (path: string) => faults.find(([kind]) => kind.test(path))?.[1];

export function broken(path: string, text: string): string {
  const fault = faultFor(path);
  return fault
    ? `${text.trimEnd()}\n\n${fault}\n`
    : `${extname(path) === ".php" ? "<?php " : ""}}) broken by muster doctor "\n`;
}

const isSource = (path: string) => (faultFor(path) !== undefined || COMPILED.test(path)) && !isTestFile(path);
const isTooling = (path: string) =>
  /(^|\/)(\.|setup\.py$|conftest\.py$|(scripts|docs|examples)\/)|\.config\.\w+$/.test(path);

/** A few of the files that the tasks will change or, if they name none, of the project's sources. */
export function chooseTargets(files: readonly string[], tasks: readonly Task[]): string[] {
  const named = tasks.flatMap((task) =>
    [task.forEach?.files ?? task.files].flat().filter((glob) => !isExclusion(glob)),
  );
  const targeted = files.filter(globMatcher(named));
  const sources = (paths: readonly string[]) => paths.filter((path) => isSource(path) && !isTooling(path));
  const pool = [sources(targeted), targeted, sources(files)].find((paths) => paths.length > 0) ?? [];
  // Spread over the tree, since each package of a workspace is linked on its own.
  const count = Math.min(MOST_TARGETS, pool.length);
  return Array.from(
    { length: count },
    (_, i) => pool[Math.floor(((i + 0.5) * pool.length) / count)] ?? [],
  ).flat();
}
