import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { Task } from "@muster/board";
import type { WorktreePool } from "@muster/git";
import { globMatcher, isExclusion, oneLine } from "@muster/host";
import { isTestFile } from "../checks/guards/languages.ts";
import type { Verifier } from "../checks/verifier.ts";
import { note, type Observation } from "./check.ts";

const MOST_TARGETS = 3;
const COMPILED = /\.(go|rs|java|kt|scala|cs|swift|c|cc|cpp|exs?|dart|php)$/;

/** Valid code that fails when it is loaded. A syntax error would fail a linter and prove nothing about the tests. */
const faults: [RegExp, string][] = [
  [/(?<!\.d)\.[cm]?[jt]sx?$/, 'throw new Error("broken by muster doctor");'],
  [/\.py$/, 'raise RuntimeError("broken by muster doctor")'],
  [/\.rb$/, 'raise "broken by muster doctor"'],
];
const faultFor = (path: string) => faults.find(([kind]) => kind.test(path))?.[1];

function broken(path: string, text: string): string {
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

/** A commit on no ref, in which `path` is broken. */
async function breakFile(pool: WorktreePool, base: string, path: string): Promise<string | undefined> {
  const worktree = await pool.acquire({ base, purpose: "verify", prepare: false });
  try {
    const file = join(worktree.path, path);
    // Writing through a link could reach a file outside the worktree.
    if (!lstatSync(file).isFile()) return undefined;
    writeFileSync(file, broken(path, readFileSync(file, "latin1")), "latin1");
    return (await worktree.snapshot())?.commit;
  } finally {
    worktree.release();
  }
}

/** Breaks one file in a scratch worktree, to see whether `verify` notices. */
export async function tryFile(
  pool: WorktreePool,
  verifier: Verifier,
  base: string,
  path: string,
): Promise<Observation> {
  const name = oneLine(path);
  const commit = await breakFile(pool, base, path);
  if (!commit) return note(`${name} is no plain source file, so it was not tried.`);
  const { kind, ok } = (await verifier.verifyCommit(base, commit))?.record ?? {};
  if (kind === "setup") return note(`With ${name} broken, setup fails, so verify was not tried.`);
  if (!ok) return { level: "ok", message: `verify fails when ${name} is broken, as it should.` };
  return {
    level: "warning",
    message: `verify still passes when ${name} is broken.`,
    remedy:
      "Either no test loads that file, or the tests load another copy: your checkout's, an installed one or an old build. Install or build in the worktree, with --setup or in --verify.",
  };
}
