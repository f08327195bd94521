import { Board, locateBoard } from "@muster/board";
import { takenOrigin } from "@muster/engine/tasks";
import { printable } from "@muster/host";
import type { Command } from "commander";

export interface Context {
  board: Board;
  cwd: string;
  env: NodeJS.ProcessEnv;
  json: boolean;
  /** Prints `value` with `--json`, and otherwise `text`, made safe for a terminal. Either gets a newline. */
  print(value: unknown, text: string | (() => string)): void;
  /** Goes to standard error, so it is safe with `--json`. */
  warn(message: string): void;
}

function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}

export function contextOf(command: Command): Context {
  const { dir, json = false } = command.optsWithGlobals<{ dir?: string; json?: boolean }>();
  const cwd = process.cwd();
  const location = locateBoard({ cwd, dir: dir ?? (process.env.MUSTER_DIR || takenOrigin(cwd)?.boardDir) });
  if (location.notice) warn(location.notice);
  return {
    board: new Board(location.dir),
    cwd,
    env: process.env,
    json,
    print(value, text) {
      const output = json
        ? JSON.stringify(value, null, 2)
        : printable(typeof text === "string" ? text : text());
      if (output) process.stdout.write(`${output}\n`);
    },
    warn,
  };
}
