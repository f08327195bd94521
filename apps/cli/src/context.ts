import { Board, findBoard } from "@muster/board";
import { printable } from "@muster/host";
import type { Command } from "commander";

export interface Context {
  board: Board;
  cwd: string;
  json: boolean;
  /** Prints `value` with `--json`, and otherwise `text`, made safe for a terminal. Either gets a newline. */
  print(value: unknown, text: string | (() => string)): void;
  /** Goes to standard error, so it is safe with `--json`. */
  warn(message: string): void;
}

export function contextOf(command: Command): Context {
  const { dir, json = false } = command.optsWithGlobals<{ dir?: string; json?: boolean }>();
  const cwd = process.cwd();
  return {
    board: new Board(findBoard({ cwd, dir: dir ?? process.env.MUSTER_DIR })),
    cwd,
    json,
    print(value, text) {
      const output = json
        ? JSON.stringify(value, null, 2)
        : printable(typeof text === "string" ? text : text());
      if (output) process.stdout.write(`${output}\n`);
    },
    warn(message) {
      process.stderr.write(`warning: ${printable(message)}\n`);
    },
  };
}
