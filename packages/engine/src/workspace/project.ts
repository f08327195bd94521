import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import type { Board } from "@muster/board";
import { Repository } from "@muster/git";
import { commandEnvironment } from "./environment.ts";
import type { Worker } from "./job.ts";

/** Where a command was given: its board, its folder and its environment. */
export interface Place {
  board: Board;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Replaces the built-in agent, so that tasks need no API key. */
  worker?: Worker;
}

/** The repository around the working folder or, failing that, around the board. */
export async function openRepository({ board, cwd, env: given }: Place): Promise<Repository> {
  // Git runs the repository's filters, which must not see the API key.
  const env = commandEnvironment(given);
  try {
    return await Repository.open(cwd, { env });
  } catch (error) {
    if (!existsSync(board.dir)) throw error;
    return Repository.open(dirname(board.dir), { env }).catch(() => Promise.reject(error));
  }
}

/** The project's top folder, for commands that also work without git. */
export function projectRoot(place: Place): Promise<string> {
  return openRepository(place).then(
    (repo) => repo.root,
    () => (existsSync(dirname(place.board.dir)) ? dirname(place.board.dir) : place.cwd),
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
