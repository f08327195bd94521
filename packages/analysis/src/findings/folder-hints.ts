import { posix } from "node:path";
import type { Hint, Line } from "./lines.ts";

const MAKE = /^(?:g?make(?:\[\d+\])?|ninja): (Entering|Leaving) directory [`'‘"](.*)['’"]$/;
const SCRIPT_START = /^> (@?[^\s@]+)@\S* \S+(?: (\/.*))?$/;
const NPM_FAILURE = /^npm (?:error|ERR!) +(?:path|at location:) (\/.*)$/;
const CRATE_START = /^ +(?:Checking|Compiling|Documenting) (\S+) v\S+ \((\/.*)\)$/;
const CRATE_END = /^(?:error: could not compile `([^`]+)`|warning: `([^`]+)` \([^)]*\) generated)/;
const GO_PACKAGE = /^# \[?([\w.~/-]{1,200})(?:\]| \[\S+\])?$/;

/** Gives each of one task's lines the folder that make, npm, pnpm, cargo or go said it was working in. */
export function addFolderHints(lines: readonly Line[]): void {
  const entered: (Hint | undefined)[] = [];
  const crates = new Map<string, Hint>();
  let current: Hint | undefined;
  // npm and cargo say where they were only afterwards, which settles the lines from this one on.
  let unsettled = 0;
  const settle = (end: number, hint: Hint) => {
    for (const line of lines.slice(unsettled, end)) line.hint = hint;
    unsettled = end;
  };

  for (const [at, line] of lines.entries()) {
    const { text } = line;
    if (/^(?:[>#]|g?make|ninja|npm|error: c|warning: `| +[CD])/.test(text)) {
      const [, move, directory] = MAKE.exec(text) ?? [];
      const [, name, folder] = SCRIPT_START.exec(text) ?? [];
      const [, failedIn] = NPM_FAILURE.exec(text) ?? [];
      const [, crate, crateFolder] = CRATE_START.exec(text) ?? [];
      const [, failed, ended = failed] = CRATE_END.exec(text) ?? [];
      const [, goPackage] = GO_PACKAGE.exec(text) ?? [];

      if (move || name) unsettled = at;
      if (move === "Entering") {
        entered.push(current);
        current = { folder: directory };
      } else if (move) current = entered.pop();
      else if (name) current = { folder: folder ?? line.hint?.folder, names: [posix.basename(name)] };
      else if (failedIn) settle(at, { folder: failedIn });
      else if (crate) {
        if (!crates.size) unsettled = at;
        crates.set(crate, { folder: crateFolder, orParent: true });
      } else if (ended) settle(at, crates.get(ended) ?? { folder: current?.folder, names: [ended] });
      else if (goPackage) current = { folder: current?.folder, names: goPackage.split("/").reverse() };
    }
    line.hint = current ?? line.hint;
  }
}

/** The folder of a command that starts with its only `cd`. */
export function commandFolder(command = ""): string | undefined {
  if (command.match(/(?:^|[\s(;&])cd\s/g)?.length !== 1) return undefined;
  const match = /^[\s(]*cd +(?:"([^"$]+)"|'([^']+)'|([^\s"'$;&]+)) *(?:&&|;)/.exec(command);
  return match?.[1] ?? match?.[2] ?? match?.[3];
}
