import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import type { Board } from "@muster/board";
import { Repository } from "@muster/git";
import { MusterError } from "@muster/host";
import type { RunRecord } from "../model/run.ts";
import { branchRef } from "../store/layout.ts";
import { commandEnvironment } from "./environment.ts";
import { takenOrigin } from "./taken-origin.ts";

/** Where a command was given: its board, its folder and its environment. */
export interface Project {
  board: Board;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The repository around the working folder or, failing that, around the board. A taken worktree stands for its checkout. */
export async function openRepository({ board, cwd, env: given }: Project): Promise<Repository> {
  // Git runs the repository's filters, which must not see the API key.
  const env = commandEnvironment(given);
  try {
    return await Repository.open(takenOrigin(cwd)?.checkout ?? cwd, { env });
  } catch (error) {
    if (!existsSync(board.dir)) throw error;
    return Repository.open(dirname(board.dir), { env }).catch(() => Promise.reject(error));
  }
}

/** The repository, where there is one: the board's commands work without. */
export const repositoryIfAny = (project: Project): Promise<Repository | undefined> =>
  openRepository(project).catch((error) =>
    error instanceof MusterError ? undefined : Promise.reject(error),
  );

/** The project's top folder, for commands that also work without git. */
export function projectRoot(project: Project): Promise<string> {
  return openRepository(project).then(
    (repo) => repo.root,
    () => (existsSync(dirname(project.board.dir)) ? dirname(project.board.dir) : project.cwd),
  );
}

/** Boards inside the repository. Edits to them never land. */
export function excludedPaths(board: Board, repo: Repository): string[] {
  const parent = dirname(board.dir);
  const path = relative(
    repo.root,
    join(existsSync(parent) ? realpathSync(parent) : parent, basename(board.dir)),
  );
  const inside = path !== "" && !path.startsWith("../") && path !== ".." && !isAbsolute(path);
  return [...new Set([".tasks", ...(inside ? [path] : [])])];
}

/** Where a run stands in git: its branch or, until it has one, its base. */
export const tipOf = async (repo: Repository, run: RunRecord): Promise<string> =>
  (run.branchCreated && (await repo.resolve(branchRef(run.branch)))) || run.base;
